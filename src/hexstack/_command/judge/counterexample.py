"""The stage that turns a failure into a counterexample that a student can follow by hand."""

from dataclasses import dataclass, field
from typing import Generic

from hexstack._command.dice import Dice

from .findings import LogNote
from .problem import Problem
from .trials import Budget, Search, Tester
from .verdict import Case, Trial, Verdict


@dataclass(frozen=True)
class Counterexample(Generic[Case]):
    trial: Trial[Case]
    log_notes: list[LogNote] = field(default_factory=list)
    time_note: str | None = None  # if the shrinking ran out of time
    was_interrupted: bool = False  # by Ctrl-C; `trial` is then the smallest failure so far


def fails_again(tester: Tester[Case], failure: Trial[Case]) -> bool:
    is_confirmed = failure.verdict is Verdict.TLE  # a timeout has already been run twice
    return is_confirmed or not tester.run(failure.case).passed


def unshrunk(problem: Problem[Case], failure: Trial[Case]) -> Counterexample[Case]:
    return Counterexample(failure, problem.log_notes(failure))


def shrunk(
    problem: Problem[Case],
    tester: Tester[Case],
    failure: Trial[Case],
    budget: Budget,
    full_time_limit: float,
    seed: int,
) -> Counterexample[Case]:
    """A smaller case is reported only if it fails again in the same way, under the full limit."""
    search = Search(tester, failure, budget)
    try:
        problem.shrink(search, Dice(seed))
        if search.best is not failure:
            again = tester.with_time_limit(full_time_limit).run(search.best.case)
            if again.fails_like(failure):
                failure = again
    except KeyboardInterrupt:
        # A timeout under the search's shorter limit proves nothing.
        best = failure if failure.verdict is Verdict.TLE else search.best
        return Counterexample(best, was_interrupted=True)
    time_note = budget.time_note("a smaller case", "--shrink")
    return Counterexample(failure, problem.log_notes(failure), time_note)
