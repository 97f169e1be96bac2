"""Experiments on a solution, within a budget of time. Each search has a lab of its own."""

import math
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Generic

from .trials import Progress, Tester
from .verdict import Case, Trial


class Budget:
    """The time that a search may take. Asking for the time also moves the progress bar."""

    def __init__(self, seconds: float, progress: Progress, activity: str) -> None:
        self.seconds, self._progress, self.activity = seconds, progress, activity
        self.ran_out = False
        self._deadline = time.monotonic() + seconds

    def has_time(self) -> bool:
        if (left := self._deadline - time.monotonic()) > 0:
            self._progress(1 - left / self.seconds, self.activity)
        self.ran_out = left <= 0
        return not self.ran_out

    def in_time(self, cases: Iterable[Case]) -> Iterator[Case]:
        return takewhile(lambda _: self.has_time(), cases)

    def time_note(self, goal: str, option: str) -> str | None:
        if not self.ran_out:
            return None
        return (
            f"The search for {goal} ran out of time after {self.seconds:.3g} s. "
            f"To search for longer, add {option} {max(60, round(4 * self.seconds))}."
        )


@dataclass
class Lab(Generic[Case]):
    tester: Tester[Case]
    tried: dict[Case, Trial[Case]]  # a copy of what earlier stages found, which experiments add to
    budget: Budget

    def trials(self) -> list[Trial[Case]]:
        """Without the runs that were stopped: experiments have a shorter time limit than -t."""
        return [trial for trial in self.tried.values() if not trial.run.stopped]

    def failures(self) -> list[Trial[Case]]:
        return [trial for trial in self.trials() if not trial.passed]

    def is_new(self, case: Case) -> bool:
        return case not in self.tried

    def running(self, cases: Iterable[Case]) -> closing[Generator[Trial[Case], None, None]]:
        """The trials in order, whatever the time. Leaving the `with` block stops the runs."""

        def remembered() -> Generator[Trial[Case], None, None]:
            with closing(self.tester.trials(cases, self.tried)) as trials:
                for trial in trials:
                    self.tried[trial.case] = trial.condensed()
                    yield trial

        return closing(remembered())

    def test(self, cases: Iterable[Case]) -> list[Trial[Case]]:
        with self.running(self.budget.in_time(cases)) as trials:
            return list(trials)

    def first_failure(self, cases: Iterable[Case]) -> Trial[Case] | None:
        """For a short list of cases, which all run whatever the time."""
        with self.running(cases) as trials:
            return next((trial for trial in trials if not trial.passed), None)

    def failure_rate(self, cases: Iterable[Case], count: int) -> float:
        """The share of `count` new cases that fail. A case not run in time counts as passed."""
        return sum(not trial.passed for trial in self.test(self._new(cases, count))) / count

    def passes(self, cases: Iterable[Case], count: int) -> bool:
        """Whether `count` new cases ran in time, and all passed. The first failure ends it."""
        with self.running(self._new(cases, count)) as trials:
            return len(list(takewhile(lambda trial: trial.passed, trials))) == count

    def _new(self, cases: Iterable[Case], count: int) -> Iterator[Case]:
        return islice(filter(self.is_new, self.budget.in_time(cases)), count)


@dataclass
class Search(Lab[Case]):
    best: Trial[Case]  # the smallest failure so far

    def find(self, cases: Iterable[Case], most_runs: float = math.inf) -> Trial[Case] | None:
        """The first of `cases` that fails in the same way as `best`."""
        with self.running(self.budget.in_time(cases)) as trials:
            for runs, trial in enumerate(trials, 1):
                if trial.fails_like(self.best):
                    return trial
                if runs >= most_runs:
                    break
        return None

    def improve(self, smaller: Iterable[Case], most_runs: float = math.inf) -> bool:
        found = self.find(smaller, most_runs)
        self.best = found or self.best
        return found is not None
