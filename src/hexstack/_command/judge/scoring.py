"""The first stage: run the test cases, and reach the verdict."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Generic

from hexstack._command.dice import Dice
from hexstack._command.run.starting import check_that_it_started
from hexstack._command.streams import tell

from .lab import Budget
from .problem import Problem, not_among
from .trials import Progress, Tester, Tried
from .verdict import Case, Trial, Verdict

_MOST_RANDOM_CASES = 1000
_TIMEOUTS_TO_GIVE_UP = 4
_SLOW_GRADING = 20  # seconds, spent in one solution's timeouts


@dataclass(frozen=True)
class Score(Generic[Case]):
    tried: Tried[Case]
    names: dict[Case, str]
    notes: tuple[str, ...] = ()

    @property
    def passed(self) -> int:
        return sum(trial.passed for trial in self.tried.values())

    @property
    def slowest(self) -> Trial[Case]:
        return max(self.tried.values(), key=lambda trial: trial.run.seconds)

    @property
    def first_failure(self) -> Trial[Case] | None:
        return next((trial for trial in self.tried.values() if not trial.passed), None)

    @property
    def errors(self) -> str:
        return "\n".join(trial.run.stderr for trial in self.tried.values() if not trial.passed)

    @property
    def verdict(self) -> Verdict:
        return self.first_failure.verdict if self.first_failure else Verdict.AC


def listed(cases: dict[Case, str], progress: Progress) -> Iterator[tuple[Case, str]]:
    for started, named_case in enumerate(cases.items()):
        progress(started / len(cases), "Running the test cases")
        yield named_case


def random_cases(
    problem: Problem[Case], known: Iterable[Case], seed: int, seconds: float, progress: Progress
) -> Iterator[tuple[Case, str]]:
    budget = Budget(seconds, progress, "Running random cases")
    drawn = islice(not_among(known, problem.fresh(Dice(seed))), _MOST_RANDOM_CASES)
    for number, case in enumerate(budget.in_time(drawn), 1):
        yield case, f"fresh-{number}"


def score(
    tester: Tester[Case], named_cases: Iterable[tuple[Case, str]], is_graded: bool = False
) -> Score[Case]:
    """Runs the cases up to the first failure, or all of them if the solution `is_graded`.

    A run that the machine could not start raises InputError, and so never becomes a verdict.
    """
    names: dict[Case, str] = {}
    tried: dict[Case, Trial[Case]] = {}
    failures = timeouts = 0

    def cases() -> Iterator[Case]:
        for case, name in named_cases:
            names[case] = name
            yield case

    with closing(tester.sure_trials(cases())) as trials:
        for trial in trials:
            if trial.is_noisy or not trial.ended_well:
                check_that_it_started(tester.runner, trial.run, is_first_case=not tried)
            failures += not trial.passed
            is_shown = failures == 1 and not trial.passed
            tried[trial.case] = trial if is_shown else trial.condensed()
            if failures and not is_graded:
                break
            if trial.verdict is Verdict.TLE:
                timeouts += 1
                if timeouts == len(tried) == _TIMEOUTS_TO_GIVE_UP:
                    note = (
                        f"Its first {timeouts} cases all ran past the time limit, so no more ran."
                    )
                    return Score(tried, names, (note,))
                if timeouts == ceil(_SLOW_GRADING / tester.time_limit):
                    tell("note: timeouts are slowing the grading; it is quicker with a lower -t")
    return Score(tried, names)
