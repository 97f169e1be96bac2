"""One judging: run the cases, then repeat, name and shrink the first failure."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Generic

from .._base.checks import InputError
from .dice import Dice
from .mistakes import Case, Mistake
from .problems import Problem
from .runner import Command, kill_strays
from .trials import Search, Tester, Trial

_MOST_FRESH_CASES = 1000
_CANNOT_START = (126, 127, 9009)  # from sh and from cmd


@dataclass(frozen=True)
class Settings:
    time_limit: float
    jobs: int
    seed: int
    fresh_seconds: float
    shrink_seconds: float


@dataclass
class Report(Generic[Case]):
    passed: int = 0
    slowest_seconds: float = 0
    slowest_name: str | None = None
    failed_name: str | None = None
    first_failure: Trial[Case] | None = None
    failure: Trial[Case] | None = None  # the smallest
    repeats: bool | None = None
    mistakes: list[Mistake[Case]] = field(default_factory=list)  # ways to write the same one


class Judging(Generic[Case]):
    def __init__(
        self,
        problem: Problem[Case],
        command: Command,
        settings: Settings,
        progress: Callable[[float, str], None],
    ) -> None:
        self._problem, self._command, self._settings = problem, command, settings
        self._tester = Tester(problem, command, settings.time_limit, settings.jobs)
        self._progress = progress
        self._report: Report[Case] = Report()
        self._slowest_pass = 0.0

    def replay(self, cases: dict[Case, str]) -> Report[Case]:
        try:
            self._run_listed(cases)
        finally:
            kill_strays()
        return self._report

    def judge(self, own_cases: dict[Case, str]) -> Report[Case]:
        try:
            listed = own_cases | self._problem.suite() | own_cases  # first, and by their own names
            self._run_listed(listed)
            if not self._report.failure:
                self._run_fresh(listed)
            if self._report.failure:
                self._investigate(self._report.failure)
        finally:
            kill_strays()
        return self._report

    def _run_listed(self, cases: dict[Case, str]) -> None:
        self._run(cases, cases.__getitem__, lambda done: (done / len(cases), "Running the suite"))

    def _run_fresh(self, listed: dict[Case, str]) -> None:
        start, budget = time.monotonic(), self._settings.fresh_seconds

        def progress(done: int) -> tuple[float, str]:
            spent = (time.monotonic() - start) / budget
            return max(spent, done / _MOST_FRESH_CASES), "Running fresh cases"

        drawn = self._problem.fresh(Dice(self._settings.seed))
        fresh = islice(_not_among(set(listed), drawn), _MOST_FRESH_CASES)
        in_time = takewhile(lambda _: time.monotonic() - start < budget, fresh)
        self._run(in_time, lambda _: f"fresh-{self._report.passed - len(listed) + 1}", progress)

    def _run(
        self,
        cases: Iterable[Case],
        name: Callable[[Case], str],
        progress: Callable[[int], tuple[float, str]],
    ) -> None:
        report = self._report
        with closing(self._tester.trials(cases)) as trials:
            for done, trial in enumerate(trials, 1):
                if trial.run.seconds > report.slowest_seconds:
                    report.slowest_seconds, report.slowest_name = (
                        trial.run.seconds,
                        name(trial.case),
                    )
                if trial.verdict != "AC":
                    self._refuse_a_command_that_cannot_start(trial)
                    report.failed_name = name(trial.case)
                    report.failure = report.first_failure = trial
                    return
                report.passed += 1
                self._slowest_pass = report.slowest_seconds
                self._progress(*progress(done))

    def _refuse_a_command_that_cannot_start(self, trial: Trial[Case]) -> None:
        by_shell = isinstance(self._command.arguments, str)
        if by_shell and not self._report.passed and trial.run.status in _CANNOT_START:
            raise InputError(f"-c: the shell could not start it: {trial.run.stderr.strip()}")

    def _investigate(self, failure: Trial[Case]) -> None:
        report = self._report

        def fails_again(trial: Trial[Case]) -> bool:
            self._progress(0, "Repeating the failure")
            return self._tester.afresh(trial.case).verdict != "AC"

        # A timeout is dear to repeat, so there the check of the shrunk case does for both.
        if failure.verdict != "TLE":
            report.repeats = fails_again(failure)
            if not report.repeats:
                return
        if failure.verdict == "WA":
            report.mistakes = self._matching_mistakes(failure)
        smallest = self._shrink(failure) if self._settings.shrink_seconds else failure
        if smallest is not failure and fails_again(smallest):
            report.failure, report.repeats = smallest, True
            report.mistakes = _matching(report.mistakes, smallest)
        elif report.repeats is None:
            report.repeats = fails_again(failure)

    def _matching_mistakes(self, failure: Trial[Case]) -> list[Mistake[Case]]:
        suspects = _matching(self._problem.mistakes(), failure)
        probes = self._problem.probes() if suspects else []
        with closing(self._tester.trials(probes)) as trials:
            for done, trial in enumerate(trials, 1):
                self._progress(done / len(probes), "Comparing with known mistakes")
                if not (suspects := _matching(suspects, trial)):
                    break
        return suspects if len({suspect.sentence for suspect in suspects}) == 1 else []

    def _shrink(self, failure: Trial[Case]) -> Trial[Case]:
        models, settings = self._report.mistakes, self._settings

        def suspect(case: Case) -> bool:
            """A known mistake's model is far quicker to ask than the solution."""
            return not models or models[0].answers(case) != self._problem.answers(case)

        # No candidate may eat the whole budget; the last check runs at the full limit.
        patience = 0.5 + 4 * max(
            self._slowest_pass, (failure.verdict != "TLE") * failure.run.seconds
        )
        self._tester.time_limit = min(settings.time_limit, patience)
        search = Search(
            self._tester,
            failure,
            settings.shrink_seconds,
            suspect,
            lambda fraction: self._progress(fraction, "Shrinking the failure"),
        )
        self._problem.shrink(search, Dice(settings.seed))
        self._tester.time_limit = settings.time_limit
        return search.best


def _not_among(seen: set[Case], cases: Iterable[Case]) -> Iterator[Case]:
    """A case drawn twice must not count as two passes."""
    for case in cases:
        if case not in seen:
            seen.add(case)
            yield case


def _matching(mistakes: list[Mistake[Case]], trial: Trial[Case]) -> list[Mistake[Case]]:
    return [mistake for mistake in mistakes if trial.printed(mistake.answers(trial.case))]
