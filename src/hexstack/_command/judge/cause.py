"""The stage that looks for a failure's cause: a known mistake, or else clues."""

import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Generic

from hexstack._command.dice import Dice

from .findings import Clue, Mistake
from .lab import Lab
from .problem import Problem, quick_cases
from .trials import Budget, Progress, Tester, default_seconds
from .verdict import Case, Trial

_LEAST_SECONDS = 4.5  # for each of the two searches, by default
_MOST_CLUES = 3
_CHEAPEST_TRIALS = 12  # that a model must match, besides all failures, before it gets the suite
_COMPARING = "Comparing with known mistakes"


@dataclass(frozen=True)
class Cause(Generic[Case]):
    mistake: Mistake[Case] | None = None
    clues: list[Clue[Case]] = field(default_factory=list)
    time_note: str | None = None  # if the search for clues ran out of time

    @property
    def notes(self) -> list[str]:
        if self.mistake or self.clues:
            return []
        return ["The judge could not name the mistake, and found no clue."]


def find_cause(
    problem: Problem[Case],
    tester: Tester[Case],
    failure: Trial[Case],
    seconds: float | None,
    seed: int,
    progress: Progress,
) -> Cause[Case]:
    """Each of the two searches gets `seconds`. With None, the time follows the solution's speed."""

    def budget(activity: str) -> Budget:
        return Budget(seconds or default_seconds(tester, _LEAST_SECONDS), progress, activity)

    if failure.answers:
        for_names = budget(_COMPARING)
        for mistakes in (problem.mistakes, problem.mistake_pairs):
            if mistake := _only_match(problem, tester, mistakes(), for_names, progress):
                return Cause(mistake)
    lab = Lab(tester, budget("Looking for clues"))
    clues = problem.clues(lab, Dice(f"clues {seed}"))
    # A later experiment may have disproved an earlier clue.
    true_clues = [clue for clue in clues if all(map(clue.holds, lab.failures()))]
    return Cause(None, true_clues[:_MOST_CLUES], lab.budget.time_note("clues", "--clues"))


def _only_match(
    problem: Problem[Case],
    tester: Tester[Case],
    mistakes: Iterable[Mistake[Case]],
    budget: Budget,
    progress: Progress,
) -> Mistake[Case] | None:
    """The mistake that gives the solution's answers on the whole suite, unless several do."""
    by_name: dict[str, Mistake[Case]] = {}
    for mistake in _promising(problem, tester, mistakes, budget):
        if mistake.name not in by_name and _matches_suite(problem, tester, mistake, progress):
            by_name[mistake.name] = mistake
    return by_name.popitem()[1] if len(by_name) == 1 else None


def _matches(mistake: Mistake[Case], trial: Trial[Case]) -> bool:
    return trial.answers is not None and mistake.gives(trial.case, trial.answers)


def _promising(
    problem: Problem[Case], tester: Tester[Case], mistakes: Iterable[Mistake[Case]], budget: Budget
) -> Iterator[Mistake[Case]]:
    """The mistakes that give the solution's answers on its failures and on a few other cases."""
    printed = {str(t.answers) for t in tester.trials(budget.in_time(quick_cases(problem)))}
    if len(printed) <= 1:
        return  # it always prints the same, and every model would have to be played to its limit
    evidence: list[Trial[Case]] = []
    trials_seen = 0
    for mistake in budget.in_time(mistakes):
        if trials_seen != len(tester.tried):  # the caller has run more cases
            trials = sorted((t for t in tester.tried.values() if not t.run.stopped), key=_cost)
            evidence = [t for i, t in enumerate(trials) if i < _CHEAPEST_TRIALS or not t.passed]
            trials_seen = len(tester.tried)
        if all(_matches(mistake, trial) for trial in evidence):
            yield mistake


def _cost(trial: Trial[Case]) -> float:
    """A model has to play up to the turn that was printed, and for -1 to its limit."""
    return max((n if n >= 0 else math.inf for n in trial.answers or []), default=0)


def _matches_suite(
    problem: Problem[Case], tester: Tester[Case], mistake: Mistake[Case], progress: Progress
) -> bool:
    """This ignores the budget, since a promising mistake is nearly always the right one."""
    suite = problem.suite()
    with closing(tester.trials(suite)) as trials:
        for done, trial in enumerate(trials, 1):
            progress(done / len(suite), _COMPARING)
            if not _matches(mistake, trial):
                return False
    return True
