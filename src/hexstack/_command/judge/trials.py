"""Tries a solution on cases, several at a time, and within a budget."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Generic

from hexstack._command.run.program import Runner
from hexstack._common.threads import Poll, available_cores, map_in_order

from .verdict import PLAIN, Case, Reading, Trial, Verdict

Progress = Callable[[float, str], None]


@dataclass
class Tester(Generic[Case]):
    runner: Runner
    text: Callable[[Case], str]
    answers: Callable[[Case], Sequence[int]]
    time_limit: float
    jobs: int
    tried: dict[Case, Trial[Case]] = field(default_factory=dict)
    reading: Reading = PLAIN

    def afresh(self, case: Case, poll: Poll = None) -> Trial[Case]:
        run = self.runner.run(self.text(case), self.time_limit, poll)
        return Trial(case, self.answers(case), run, self.reading)

    def trials(self, cases: Iterable[Case]) -> Generator[Trial[Case], None, None]:
        """In order, and no case twice. Closing the generator stops what still runs."""

        def attempt(case: Case, poll: Poll) -> Trial[Case]:
            return self.tried.get(case) or self.afresh(case, poll)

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
            trial = self.afresh(trial.case)
            self.tried[trial.case] = trial.condensed()
            if trial.verdict is not Verdict.TLE:  # the runs may have been crowding each other
                self.jobs = max(1, min(self.jobs // 2, available_cores()))
            yield trial

    def patience(self) -> float:
        """A time limit for experiments, so that no one of them eats a whole budget."""
        ended = (trial.run.seconds for trial in self.tried.values() if not trial.run.stopped)
        return min(self.time_limit, 1 + 4 * max(ended, default=0))


class Budget:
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


@dataclass
class Search(Generic[Case]):
    """A shrinker's view: the smallest failure so far, and a way to look for a smaller one."""

    tester: Tester[Case]
    best: Trial[Case]
    budget: Budget

    def find(self, cases: Iterable[Case], most_runs: float = math.inf) -> Trial[Case] | None:
        """The first of `cases` that fails in the same way."""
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
