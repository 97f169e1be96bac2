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
# By default a search gets the first seconds, or the time for so many runs if that is longer.
_SHRINKING, _CLUES = (2.0, 300), (4.5, 300)
_MOST_SECONDS = 15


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
        self, failure: Trial[Case], cases: Iterable[Case], seconds: float | None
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
        if (
            seconds != 0
            and not report.lesson
            and (smallest := self._shrink(found, seconds)) is not found
        ):
            again = replace(self.tester, time_limit=time_limit).afresh(smallest.case)
            report.failure = again if again.fails_like(found) else found
        report.remarks = self.problem.remarks(report.failure)

    def _past_habits(self, failure: Trial[Case], cases: Iterable[Case]) -> Trial[Case] | None:
        report = self.report
        habits = find_habits(self.tester, failure, self.problem.samples(), self._first_probes())
        if not habits:
            return self._if_readable(failure)
        self.tester, wrong = habits.tester, None
        self.progress(0, "Judging the answers alone")
        with closing(
            self.tester.trials([] if failure.run.stopped else [failure.case, *cases])
        ) as trials:
            wrong = next((t for t in trials if not t.passed and not t.run.stopped), None)
        report.notes += habits.notes(still_fails=bool(wrong))
        report.blames_set_up, report.lesson = not wrong, None
        if wrong:
            self.find_lesson(wrong, "By its answers alone, it")
        return wrong

    def _if_readable(self, failure: Trial[Case]) -> Trial[Case] | None:
        report = self.report
        if failure.verdict is Verdict.WA and failure.is_noisy:
            report.notes.append(UNREADABLE)
            return None
        if failure.ended_well and not failure.tokens:
            if not any(trial.tokens for trial in self.tester.trials(self.problem.samples())):
                report.notes.append("It printed nothing, here or on the samples. Print the answer.")
                report.blames_set_up = True
                return None
            report.notes.append("It printed nothing on this case.")
        self.find_lesson(failure)
        return failure

    def find_lesson(self, failure: Trial[Case], who: str = "It") -> None:
        tried = self.tester.tried
        if lesson := self.problem.lesson(failure.case, lambda c: c in tried and tried[c].passed):
            self.report.lesson = replace(lesson, sentence=f"{who} {lesson.sentence}.")

    def _budget(self, seconds: float | None, default: tuple[float, int], activity: str) -> Budget:
        a_run = median([t.run.seconds for t in self.tester.tried.values()]) / self.tester.jobs
        by_speed = min(max(default[0], default[1] * a_run), _MOST_SECONDS)
        return Budget(seconds or by_speed, self.progress, activity)

    def _note_if_ran_out(self, budget: Budget, search: str, option: str) -> None:
        if budget.ran_out:
            self.report.notes.append(
                f"The search for {search} ran out of time, after {budget.seconds:.3g} s. "
                f"{option} {max(60, round(4 * budget.seconds))} gives it more."
            )

    def _shrink(self, failure: Trial[Case], seconds: float | None) -> Trial[Case]:
        budget = self._budget(seconds, _SHRINKING, "Shrinking the failure")
        search = Search(self.tester, failure, budget)
        try:
            self.problem.shrink(search, Dice(self.seed))
        finally:  # also on Ctrl-C; but a timeout under the shorter limit proves nothing yet
            if failure.verdict is not Verdict.TLE:
                self.report.failure = search.best
        self._note_if_ran_out(budget, "a smaller case", "--shrink")
        return search.best

    def find_cause(self, seconds: float | None) -> None:
        report, tester = self.report, self.tester
        if not (self.can_go_on and report.failure) or report.failure.run.stopped or seconds == 0:
            return
        budget = self._budget(seconds, _CLUES, "Comparing with known mistakes")
        if report.failure.answers:
            singles, pairs = self.problem.mistakes(), self.problem.mistake_pairs()
            report.mistake = self._name(singles, budget) or self._name(pairs, budget)
        if report.mistake:
            return
        lab = Lab(tester, self._budget(seconds, _CLUES, "Looking for clues"))
        clues = self.problem.clues(lab, Dice(f"clues {self.seed}"))
        # A later experiment may have spoken against an earlier clue.
        report.clues = [c for c in clues if all(map(c.holds, lab.failures()))][:_MOST_CLUES]
        if not report.clues:
            report.notes.append("No known mistake fits it, and no clue was found.")
        self._note_if_ran_out(lab.budget, "clues", "--clues")

    def _first_probes(self) -> list[Case]:
        """From all over the suite's first half, where the cases are quick."""
        suite = list(self.problem.suite())
        return suite[:: max(len(suite) // (2 * _FIRST_PROBES), 1)][:_FIRST_PROBES]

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
        """The one habit whose model gives the solution's answer on the whole suite."""
        named: dict[str, Mistake[Case]] = {}
        for mistake in self._fitting(mistakes, budget):
            if mistake.habit not in named and self._holds_on_the_suite(mistake):
                named[mistake.habit] = mistake
        return named.popitem()[1] if len(named) == 1 else None

    def _holds_on_the_suite(self, mistake: Mistake[Case]) -> bool:
        """Whatever time is left: a model that has come this far is nearly always the right one."""
        suite = self.problem.suite()
        with closing(self.tester.trials(suite)) as trials:
            for done, trial in enumerate(trials, 1):
                self.progress(done / len(suite), "Comparing with known mistakes")
                if not _matches(mistake, trial):
                    return False
        return True
