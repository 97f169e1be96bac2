"""Runs a solution on test cases, several at a time, and within a budget of time."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import takewhile
from statistics import median
from typing import Generic

from hexstack._command.run.program import Runner
from hexstack._common.threads import Poll, available_cores, map_in_order

from .verdict import PLAIN, Case, Reading, Trial, Verdict

Progress = Callable[[float, str], None]  # takes the share that is done, and words for the activity

_RUNS_PER_SEARCH = 300  # by default
_MOST_SECONDS_PER_SEARCH = 15


@dataclass
class Tester(Generic[Case]):
    """Runs one solution, and remembers in `tried` how each case went."""

    runner: Runner
    text: Callable[[Case], str]
    answers: Callable[[Case], Sequence[int]]
    time_limit: float
    jobs: int
    tried: dict[Case, Trial[Case]] = field(default_factory=dict)
    reading: Reading = PLAIN

    def with_time_limit(self, seconds: float) -> "Tester[Case]":
        """A tester of the same solution, which shares this tester's `tried`."""
        return replace(self, time_limit=seconds)

    def restarted(
        self,
        runner: Runner | None = None,
        text: Callable[[Case], str] | None = None,
        reading: Reading | None = None,
    ) -> "Tester[Case]":
        """A tester with an empty `tried`, since each of these changes can change the results."""
        return replace(
            self,
            tried={},
            runner=runner or self.runner,
            text=text or self.text,
            reading=reading or self.reading,
        )

    def has_passed(self, case: Case) -> bool:
        return case in self.tried and self.tried[case].passed

    def run(self, case: Case, poll: Poll = None) -> Trial[Case]:
        """One new run, which neither uses nor changes `tried`."""
        run = self.runner.run(self.text(case), self.time_limit, poll)
        return Trial(case, self.answers(case), run, self.reading)

    def trials(self, cases: Iterable[Case]) -> Generator[Trial[Case], None, None]:
        """In order. No case runs twice, and closing the generator stops the runs under way."""

        def attempt(case: Case, poll: Poll) -> Trial[Case]:
            return self.tried.get(case) or self.run(case, poll)

        with closing(map_in_order(attempt, cases, self.jobs)) as trials:
            for trial in trials:
                self.tried[trial.case] = trial.condensed()
                yield trial

    def sure_trials(self, cases: Iterable[Case]) -> Generator[Trial[Case], None, None]:
        """As `trials`, but a timeout stands only if the case times out again, running alone."""
        cases, started = iter(cases), deque[Case]()

        def remaining() -> Iterator[Case]:
            yield from list(started)
            for case in cases:
                started.append(case)
                yield case

        while True:
            with closing(self.trials(remaining())) as trials:
                for trial in trials:
                    started.popleft()
                    if trial.verdict is Verdict.TLE:
                        break
                    yield trial
                else:
                    return
            trial = self.run(trial.case)
            self.tried[trial.case] = trial.condensed()
            if trial.verdict is not Verdict.TLE:  # the runs may have been crowding each other
                self.jobs = max(1, min(self.jobs // 2, available_cores()))
            yield trial

    def ample_seconds(self) -> float:
        """Far more than any finished run has taken. A run that takes longer probably hangs."""
        ended = (trial.run.seconds for trial in self.tried.values() if not trial.run.stopped)
        return 1 + 4 * max(ended, default=0)


def default_seconds(tester: Tester[Case], least: float) -> float:
    """The time for a search, which follows the solution's speed within bounds."""
    per_run = median([trial.run.seconds for trial in tester.tried.values()]) / tester.jobs
    return min(max(least, _RUNS_PER_SEARCH * per_run), _MOST_SECONDS_PER_SEARCH)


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
            f"The search for {goal} stopped after {self.seconds:.3g} s. "
            f"To search for longer, add {option} {max(60, round(4 * self.seconds))}."
        )


@dataclass
class Search(Generic[Case]):
    """What a shrinker works with: the smallest failure so far, and ways to try smaller cases."""

    tester: Tester[Case]
    best: Trial[Case]
    budget: Budget

    def find(self, cases: Iterable[Case], most_runs: float = math.inf) -> Trial[Case] | None:
        """The first of `cases` that fails in the same way as `best`."""
        with closing(self.tester.trials(self.budget.in_time(cases))) as trials:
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
