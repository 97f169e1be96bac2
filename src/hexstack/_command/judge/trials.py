"""Tries a solution on cases, several at a time, and within a budget."""

import math
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Generic

from hexstack._command.run.program import Runner
from hexstack._common.threads import Poll, map_in_order

from .verdict import Case, Trial

Progress = Callable[[float, str], None]


@dataclass
class Tester(Generic[Case]):
    runner: Runner
    text: Callable[[Case], str]
    answers: Callable[[Case], Sequence[int]]
    time_limit: float
    jobs: int
    tried: dict[Case, Trial[Case]] = field(default_factory=dict)

    def afresh(self, case: Case, poll: Poll = None) -> Trial[Case]:
        run = self.runner.run(self.text(case), self.time_limit, poll)
        return Trial(case, self.answers(case), run)

    def trials(self, cases: Iterable[Case]) -> Generator[Trial[Case], None, None]:
        """In order, and no case twice. Closing the generator stops what still runs."""

        def attempt(case: Case, poll: Poll) -> Trial[Case]:
            return self.tried.get(case) or self.afresh(case, poll)

        with closing(map_in_order(attempt, cases, self.jobs)) as trials:
            for trial in trials:
                self.tried[trial.case] = trial
                yield trial


class Budget:
    def __init__(self, seconds: float, progress: Progress, activity: str) -> None:
        self._seconds, self._progress, self._activity = seconds, progress, activity
        self._deadline = time.monotonic() + seconds

    def has_time(self) -> bool:
        if (left := self._deadline - time.monotonic()) > 0:
            self._progress(1 - left / self._seconds, self._activity)
        return left > 0

    def in_time(self, cases: Iterable[Case]) -> Iterator[Case]:
        return takewhile(lambda _: self.has_time(), cases)


@dataclass
class Search(Generic[Case]):
    """A shrinker's view: the smallest failure so far, and a way to look for a smaller one."""

    tester: Tester[Case]
    best: Trial[Case]
    budget: Budget
    suspect: Callable[[Case], bool]

    def find(self, cases: Iterable[Case], most_runs: float = math.inf) -> Trial[Case] | None:
        """The first of `cases` that fails in the same way."""
        suspects = filter(self.suspect, self.budget.in_time(cases))
        with closing(self.tester.trials(suspects)) as trials:
            for runs, trial in enumerate(trials, 1):
                if trial.verdict is self.best.verdict:
                    return trial
                if runs >= most_runs:
                    break
        return None

    def improve(self, smaller: Iterable[Case], most_runs: float = math.inf) -> bool:
        found = self.find(smaller, most_runs)
        self.best = found or self.best
        return found is not None
