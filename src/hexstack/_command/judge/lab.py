"""What a search for clues works with: the trials so far, and experiments that add to them."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Generic

from .trials import Budget, Tester
from .verdict import Case, Trial


@dataclass
class Lab(Generic[Case]):
    tester: Tester[Case]
    budget: Budget

    def trials(self) -> list[Trial[Case]]:
        """Without the runs that were stopped: experiments have a shorter time limit than -t."""
        return [trial for trial in self.tester.tried.values() if not trial.run.stopped]

    def failures(self) -> list[Trial[Case]]:
        return [trial for trial in self.trials() if not trial.passed]

    def is_new(self, case: Case) -> bool:
        return case not in self.tester.tried

    def test(self, cases: Iterable[Case]) -> list[Trial[Case]]:
        return list(self.tester.trials(self.budget.in_time(cases)))

    def failure_rate(self, cases: Iterable[Case], count: int) -> float:
        """The share of `count` new cases that fail. A case not run in time counts as passed."""
        return sum(not trial.passed for trial in self.test(self._new(cases, count))) / count

    def passes(self, cases: Iterable[Case], count: int) -> bool:
        """Whether `count` new cases ran in time, and all passed. The first failure ends it."""
        passed = 0
        with closing(self.tester.trials(self._new(cases, count))) as trials:
            for trial in trials:
                if not trial.passed:
                    return False
                passed += 1
        return passed == count

    def _new(self, cases: Iterable[Case], count: int) -> Iterator[Case]:
        return islice(filter(self.is_new, self.budget.in_time(cases)), count)
