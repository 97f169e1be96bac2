"""The first stage: run the test cases, and reach the verdict."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import count, islice
from typing import Generic

from hexstack._command.dice import Dice
from hexstack._command.run.starting import check_that_it_started
from hexstack._common.checks import counted

from .problem import Problem, not_among
from .trials import Budget, Progress, Tester
from .verdict import Case, Trial, Verdict

_MOST_RANDOM_CASES = 1000
_MOST_TIMEOUTS_AT_FIRST = 4  # with no other result between them
_MOST_SECONDS_IN_TIMEOUTS = 60  # after the first timeout


@dataclass(frozen=True)
class NamedTrial(Generic[Case]):
    name: str
    trial: Trial[Case]


@dataclass(frozen=True)
class Score(Generic[Case]):
    passed: int
    slowest: NamedTrial[Case]
    first_failure: NamedTrial[Case] | None
    not_run: int = 0  # cases that grading gave up on

    @property
    def verdict(self) -> Verdict:
        return self.first_failure.trial.verdict if self.first_failure else Verdict.AC

    @property
    def notes(self) -> list[str]:
        if not self.not_run:
            return []
        return [
            f"It ran past the time limit so often that the last {counted(self.not_run, 'case')} "
            "did not run, and did not count as passed."
        ]


def up_to_the_first_failure(
    tester: Tester[Case], cases: dict[Case, str], progress: Progress
) -> Score[Case]:
    return _score(_until_failure(_listed_trials(tester, cases, progress)))


def with_random_cases(
    tester: Tester[Case],
    cases: dict[Case, str],
    progress: Progress,
    problem: Problem[Case],
    seed: int,
    seconds: float,
) -> Score[Case]:
    """Up to the first failure. If all of `cases` pass, random cases follow for `seconds`."""

    def all_trials() -> Generator[NamedTrial[Case], None, None]:
        yield from _listed_trials(tester, cases, progress)
        budget = Budget(seconds, progress, "Running random cases")
        drawn = islice(not_among(cases, problem.fresh(Dice(seed))), _MOST_RANDOM_CASES)
        names = (f"fresh-{number}" for number in count(1))
        yield from _named_trials(tester, budget.in_time(drawn), names)

    return _score(_until_failure(all_trials()))


def without_stopping(
    tester: Tester[Case], cases: dict[Case, str], progress: Progress
) -> Score[Case]:
    """For grading. After a timeout the limit is shortened, and after many the rest are left out."""
    full_limit = tester.time_limit
    tester = tester.with_time_limit(full_limit)  # a copy, since its limit changes below
    results: list[NamedTrial[Case]] = []
    timeouts, seconds_lost = 0, 0.0
    with closing(_listed_trials(tester, cases, progress)) as trials:
        for result in trials:
            results.append(result)
            if result.trial.verdict is Verdict.TLE:
                timeouts += 1
                seconds_lost += 2 * result.trial.run.seconds  # a timeout is run twice
            if timeouts:
                tester.time_limit = min(full_limit, tester.ample_seconds())
            always_times_out = len(results) == timeouts >= _MOST_TIMEOUTS_AT_FIRST
            if always_times_out or seconds_lost > 2 * full_limit + _MOST_SECONDS_IN_TIMEOUTS:
                break
    return _score(results, not_run=len(cases) - len(results))


def _listed_trials(
    tester: Tester[Case], cases: dict[Case, str], progress: Progress
) -> Generator[NamedTrial[Case], None, None]:
    with closing(_named_trials(tester, cases, cases.values())) as trials:
        for done, result in enumerate(trials, 1):
            progress(done / len(cases), "Running the test cases")
            yield result


def _named_trials(
    tester: Tester[Case], cases: Iterable[Case], names: Iterable[str]
) -> Generator[NamedTrial[Case], None, None]:
    """A run that the machine could not start raises InputError, and so never becomes a verdict."""
    has_failed = False
    with closing(tester.sure_trials(cases)) as trials:
        for trial, name in zip(trials, names, strict=False):
            if trial.is_noisy or not trial.ended_well:
                is_first_case = len(tester.tried) == 1
                check_that_it_started(tester.runner, trial.run, is_first_case)
            # Only the first failure's output is shown, so the others are kept condensed.
            is_shown = not (trial.passed or has_failed)
            has_failed = has_failed or is_shown
            yield NamedTrial(name, trial if is_shown else tester.tried[trial.case])


def _until_failure(trials: Generator[NamedTrial[Case], None, None]) -> list[NamedTrial[Case]]:
    results = []
    with closing(trials):
        for result in trials:
            results.append(result)
            if not result.trial.passed:
                break
    return results


def _score(results: list[NamedTrial[Case]], not_run: int = 0) -> Score[Case]:
    failures = [result for result in results if not result.trial.passed]
    return Score(
        passed=len(results) - len(failures),
        slowest=max(results, key=lambda result: result.trial.run.seconds),
        first_failure=failures[0] if failures else None,
        not_run=not_run,
    )
