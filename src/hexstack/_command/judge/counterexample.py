"""The stage that turns a failure into a counterexample that a student can follow by hand."""

from dataclasses import dataclass, replace
from typing import Generic

from hexstack._command.dice import Dice

from .lab import Search
from .problem import Problem
from .trials import Tried
from .verdict import Case, Trial, Verdict


@dataclass(frozen=True)
class Counterexample(Generic[Case]):
    trial: Trial[Case]
    tried: Tried[Case]
    time_note: str | None = None  # if the shrinking ran out of time
    was_interrupted: bool = False  # by Ctrl-C; `trial` is then the smallest failure so far


def shrunk(
    problem: Problem[Case], search: Search[Case], time_limit: float, seed: int
) -> Counterexample[Case]:
    """The first lesson's game that fails, or else the smallest failure that the search finds.

    It is reported only if it fails again in the same way under the whole `time_limit`.
    """
    failure = search.best
    try:
        if in_a_lesson := search.first_failure(problem.lessons()):
            search.best = in_a_lesson
        elif search.budget.seconds:
            problem.shrink(search, Dice(seed))
        if search.best.case != failure.case:
            again = replace(search.tester, time_limit=time_limit).run(search.best.case)
            if again.fails_like(search.best):
                failure = again
    except KeyboardInterrupt:
        # A timeout under the search's shorter limit proves nothing.
        best = failure if search.best.verdict is Verdict.TLE else search.best
        return Counterexample(best, search.tried, was_interrupted=True)
    time_note = search.budget.time_note("a smaller case", "--shrink")
    return Counterexample(failure, search.tried, time_note)
