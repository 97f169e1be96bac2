"""Clues: what all the failures of a solution have in common, tested on new cases."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Generic

from .trials import Budget, Tester
from .verdict import Case, Trial

Marks = dict[tuple[int, int], str]  # places in a case, in the problem's own terms, with remarks


@dataclass(frozen=True)
class Clue(Generic[Case]):
    sentence: str
    holds: Callable[[Trial[Case]], bool] = lambda _: True  # for every failure, if the clue is true
    marks: Callable[[Case], Marks] = lambda _: {}


@dataclass
class Lab(Generic[Case]):
    """The evidence so far, and experiments that add to it."""

    tester: Tester[Case]
    budget: Budget

    def trials(self) -> list[Trial[Case]]:
        """A run that was stopped proves nothing here: experiments have a shorter time limit."""
        return [trial for trial in self.tester.tried.values() if not trial.run.stopped]

    def failures(self) -> list[Trial[Case]]:
        return [trial for trial in self.trials() if not trial.passed]

    def is_new(self, case: Case) -> bool:
        return case not in self.tester.tried

    def test(self, cases: Iterable[Case]) -> list[Trial[Case]]:
        return list(self.tester.trials(self.budget.in_time(cases)))

    def failure_rate(self, cases: Iterable[Case], count: int) -> float:
        """Over that many new cases. Those that there was no time for count as passed."""
        trials = self.test(islice(filter(self.is_new, self.budget.in_time(cases)), count))
        return sum(not trial.passed for trial in trials) / count

    def passes(self, cases: Iterable[Case], count: int) -> bool:
        """Whether that many new cases were run, and passed. It stops at the first failure."""
        passed = 0
        new = islice(filter(self.is_new, self.budget.in_time(cases)), count)
        with closing(self.tester.trials(new)) as trials:
            for trial in trials:
                if not trial.passed:
                    return False
                passed += 1
        return passed == count
