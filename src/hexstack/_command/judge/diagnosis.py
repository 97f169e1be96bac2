"""From a failure to its explanation: look past habits, shrink it, and find its cause."""

import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from statistics import median
from typing import Generic

from hexstack._command.dice import Dice

from .clues import Lab
from .habits import UNREADABLE, find_habits
from .problem import Mistake, Problem
from .report import Report
from .trials import Budget, Progress, Search, Tester
from .verdict import Case, Trial, Verdict

_MOST_CLUES = 3
_FIRST_PROBES = 16
_TELLING_PASSES = 12
_CLUE_SECONDS = (4.5, 15)  # by default: for a solution that starts quickly, and at the most
_CLUE_RUNS = 300


def _matches(mistake: Mistake[Case], trial: Trial[Case]) -> bool:
    return trial.answers is not None and mistake.gives(trial.case, trial.answers)


@dataclass
class Diagnosis(Generic[Case]):
    problem: Problem[Case]
    tester: Tester[Case]  # for experiments; it comes to overlook the solution's habits
    report: Report[Case]
    progress: Progress
    seed: int
    can_go_on: bool = False  # the failure is a fault of logic, and its answers can be read

    def find_counterexample(
        self, failure: Trial[Case], cases: Iterable[Case], seconds: float
    ) -> None:
        """`cases` are tried for a wrong answer, if a habit hides the answers."""
        report, time_limit = self.report, self.tester.time_limit
        self.progress(0, "Repeating the failure")
        # A timeout has already been run twice.
        report.repeats = (
            failure.verdict is Verdict.TLE or not self.tester.afresh(failure.case).passed
        )
        self.tester = replace(self.tester, time_limit=self.tester.patience())
        if not report.repeats or report.blames_set_up:
            return
        if not (found := self._past_habits(failure, cases)):
            return
        report.failure, self.can_go_on = found, True
        if seconds and (smallest := self._shrink(found, seconds)) is not found:
            again = replace(self.tester, time_limit=time_limit).afresh(smallest.case)
            report.failure = again if again.fails_like(found) else found
        report.remarks = self.problem.remarks(report.failure)

    def _past_habits(self, failure: Trial[Case], cases: Iterable[Case]) -> Trial[Case] | None:
        report = self.report
        habits = find_habits(self.tester, failure, self.problem.samples(), self._first_probes())
        if not habits:
            is_unreadable = failure.is_noisy and failure.verdict is Verdict.WA
            report.notes += [UNREADABLE] * is_unreadable
            return None if is_unreadable else failure
        self.tester, wrong = habits.tester, None
        self.progress(0, "Judging the answers alone")
        with closing(
            self.tester.trials([] if failure.run.stopped else [failure.case, *cases])
        ) as trials:
            wrong = next((t for t in trials if not t.passed and not t.run.stopped), None)
        report.notes += habits.notes(still_fails=bool(wrong))
        report.blames_set_up = not wrong
        return wrong

    def _shrink(self, failure: Trial[Case], seconds: float) -> Trial[Case]:
        budget = Budget(seconds, self.progress, "Shrinking the failure")
        guesses = list(self._fitting(self.problem.mistakes(), budget)) if failure.answers else []
        model = guesses[0] if len({guess.habit for guess in guesses}) == 1 else None

        def suspect(case: Case) -> bool:
            """A known mistake's model is far quicker to ask than the solution."""
            return not (model and model.gives(case, self.problem.answers(case)))

        search = Search(self.tester, failure, budget, suspect)
        try:
            self.problem.shrink(search, Dice(self.seed))
        finally:  # also on Ctrl-C; but a timeout under the shorter limit proves nothing yet
            if failure.verdict is not Verdict.TLE:
                self.report.failure = search.best
        return search.best

    def find_cause(self, seconds: float | None) -> None:
        report, tester = self.report, self.tester
        if not (self.can_go_on and report.failure) or report.failure.run.stopped or seconds == 0:
            return
        if seconds is None:
            a_run = median([t.run.seconds for t in tester.tried.values()]) / tester.jobs
            seconds = min(max(_CLUE_SECONDS[0], _CLUE_RUNS * a_run), _CLUE_SECONDS[1])
        budget = Budget(seconds, self.progress, "Comparing with known mistakes")
        if report.failure.answers:
            singles, pairs = self.problem.mistakes(), self.problem.mistake_pairs()
            report.mistake = self._name(singles, budget) or self._name(pairs, budget)
        if report.mistake:
            return
        budget.activity, lab = "Looking for clues", Lab(tester, budget)
        clues = self.problem.clues(lab, Dice(f"clues {self.seed}")) if budget.has_time() else []
        # A later experiment may have spoken against an earlier clue.
        report.clues = [c for c in clues if all(map(c.holds, lab.failures()))][:_MOST_CLUES]
        report.spent_clue_seconds = seconds if budget.ran_out else None

    def _first_probes(self) -> list[Case]:
        probes = self.problem.probes()
        return probes[: 6 * _FIRST_PROBES : 6] if len(probes) > _FIRST_PROBES else probes

    def _fitting(
        self, mistakes: Iterable[Mistake[Case]], budget: Budget
    ) -> Iterator[Mistake[Case]]:
        """Those whose models give the solution's answer on its failures and on a few passes."""

        def cost(trial: Trial[Case]) -> float:
            """A model is quickest to ask where a low number was printed."""
            return max((n if n >= 0 else math.inf for n in trial.answers or []), default=0)

        printed = {str(t.answers) for t in self.tester.trials(budget.in_time(self._first_probes()))}
        if len(printed) <= 1:
            return  # every model would have to be played to its limit
        evidence, known = [], 0
        for mistake in budget.in_time(mistakes):
            if known != len(self.tester.tried):
                trials = sorted(
                    (t for t in self.tester.tried.values() if not t.run.stopped), key=cost
                )
                evidence = [t for i, t in enumerate(trials) if i < _TELLING_PASSES or not t.passed]
                known = len(self.tester.tried)
            if all(_matches(mistake, trial) for trial in evidence):
                yield mistake

    def _name(self, mistakes: Iterable[Mistake[Case]], budget: Budget) -> Mistake[Case] | None:
        """The one habit whose model gives the solution's answer on every probe."""
        named: dict[str, Mistake[Case]] = {}
        for mistake in self._fitting(mistakes, budget):
            if mistake.habit not in named and self._holds_on_probes(mistake):
                named[mistake.habit] = mistake
        return named.popitem()[1] if len(named) == 1 else None

    def _holds_on_probes(self, mistake: Mistake[Case]) -> bool:
        """Whatever time is left: a model that has come this far is nearly always the right one."""
        probes = self.problem.probes()
        with closing(self.tester.trials(probes)) as trials:
            for done, trial in enumerate(trials, 1):
                self.progress(done / len(probes), "Comparing with known mistakes")
                if not _matches(mistake, trial):
                    return False
        return True
