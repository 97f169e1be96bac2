"""From a failure to its explanation: repeat it, name its mistake, shrink it, and look for clues."""

import math
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Generic

from hexstack._command.dice import Dice

from .clues import Lab
from .habits import habit_notes
from .problem import Mistake, Problem
from .report import Report
from .trials import Budget, Progress, Search, Tester
from .verdict import Case, Trial, Verdict

_MOST_CLUES = 3
_FIRST_PROBES = 33
_TELLING_PASSES = 12


def patience(seconds: float) -> float:
    """A time limit for experiments, so that no one of them eats a whole budget."""
    return 1 + 4 * seconds


def _matches(mistake: Mistake[Case], trial: Trial[Case]) -> bool:
    return trial.answers is not None and mistake.gives(trial.case, trial.answers)


def _evidence(tester: Tester[Case]) -> list[Trial[Case]]:
    """The failures and a few passes. A model is quickest to ask where a low number was printed."""

    def cost(trial: Trial[Case]) -> float:
        return max((n if n >= 0 else math.inf for n in trial.answers or []), default=0)

    trials = sorted(tester.tried.values(), key=cost)
    return [trial for i, trial in enumerate(trials) if i < _TELLING_PASSES or not trial.passed]


@dataclass
class Diagnosis(Generic[Case]):
    problem: Problem[Case]
    tester: Tester[Case]
    report: Report[Case]
    progress: Progress
    seed: int
    shrink_seconds: float
    clue_seconds: float

    def explain(self, failure: Trial[Case]) -> None:
        report = self.report
        # A timeout is dear to repeat, so there the check of the shrunk case does for both.
        if failure.verdict is not Verdict.TLE:
            report.repeats = self._fails_again(failure)
            if not report.repeats:
                return
        ended = (t.run.seconds for t in self.tester.tried.values() if t.verdict is not Verdict.TLE)
        limit = min(self.tester.time_limit, patience(max(ended, default=0)))
        quick = replace(self.tester, time_limit=limit)
        if not report.blames_set_up and (
            notes := habit_notes(quick, failure, self.problem.samples())
        ):
            report.notes += notes
            report.blames_set_up = True
        if report.blames_set_up:
            report.repeats = report.repeats or self._fails_again(failure)
            return
        if failure.verdict is Verdict.WA:
            singles, pairs = self.problem.mistakes(), self.problem.mistake_pairs()
            report.mistake = self._name(quick, singles) or self._name(quick, pairs)
        smallest = self._shrink(quick, failure) if self.shrink_seconds else failure
        if smallest is not failure and self._fails_again(smallest):
            report.failure, report.repeats = smallest, True
        elif report.repeats is None:
            report.repeats = self._fails_again(failure)
        failure = report.failure or failure
        if report.mistake and not _matches(report.mistake, failure):
            report.mistake = None
        report.remarks = self.problem.remarks(failure)
        if failure.verdict is not Verdict.TLE and not report.mistake:
            lab = Lab(quick, Budget(self.clue_seconds, self.progress, "Looking for clues"))
            clues = self.problem.clues(lab, Dice(f"clues {self.seed}"))
            # A later experiment may have spoken against an earlier clue.
            report.clues = [c for c in clues if all(map(c.holds, lab.failures()))][:_MOST_CLUES]

    def _fails_again(self, trial: Trial[Case]) -> bool:
        self.progress(0, "Repeating the failure")
        return not self.tester.afresh(trial.case).passed

    def _name(
        self, tester: Tester[Case], mistakes: Iterable[Mistake[Case]]
    ) -> Mistake[Case] | None:
        """The one habit whose model gives the solution's answer on every probe."""
        named: dict[str, Mistake[Case]] = {}
        probes = self.problem.probes()
        first = probes[: 3 * _FIRST_PROBES : 3] if len(probes) > _FIRST_PROBES else probes
        if len({trial.run.stdout for trial in tester.trials(first)}) == 1:
            return None  # every model would have to be played to its limit
        budget = Budget(self.clue_seconds, self.progress, "Comparing with known mistakes")
        for mistake in budget.in_time(mistakes):
            if mistake.habit in named or not all(_matches(mistake, t) for t in _evidence(tester)):
                continue
            with closing(tester.trials(probes)) as trials:
                for done, trial in enumerate(trials, 1):
                    self.progress(done / len(probes), "Comparing with known mistakes")
                    if not _matches(mistake, trial):
                        break
                else:
                    named[mistake.habit] = mistake
        return named.popitem()[1] if len(named) == 1 else None

    def _shrink(self, tester: Tester[Case], failure: Trial[Case]) -> Trial[Case]:
        model = self.report.mistake

        def suspect(case: Case) -> bool:
            """A known mistake's model is far quicker to ask than the solution."""
            return not (model and model.gives(case, self.problem.answers(case)))

        budget = Budget(self.shrink_seconds, self.progress, "Shrinking the failure")
        search = Search(tester, failure, budget, suspect)
        self.problem.shrink(search, Dice(self.seed))
        return search.best
