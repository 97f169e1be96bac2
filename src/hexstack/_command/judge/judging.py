"""One judging: run the cases, and have the first failure explained."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic

from hexstack._command.dice import Dice
from hexstack._command.run.build import build
from hexstack._command.run.languages import BY_ENDING, logging_line, refusal
from hexstack._command.run.process import kill_strays
from hexstack._command.run.program import Program, Runner, ShellCommand
from hexstack._command.run.recipe import CompileError
from hexstack._command.run.source import read_source
from hexstack._command.run.undefined import warning_notes
from hexstack._common.checks import InputError, counted

from .diagnosis import Diagnosis
from .problem import Problem, not_among
from .report import Report, Stage
from .source_notes import memory_fault, supply_files
from .trials import Budget, Progress, Tester
from .verdict import Case, Trial, Verdict

_MOST_FRESH_CASES = 1000
_MOST_HANGS_AT_FIRST = 4  # with no case passed
_MOST_HANGING_SECONDS = 60


@dataclass(frozen=True)
class JudgeOptions:
    time_limit: float
    jobs: int
    seed: int
    fresh_seconds: float
    shrink_seconds: float | None
    clue_seconds: float | None = None  # with None, either follows the solution's speed


def listed_cases(problem: Problem[Case], own_cases: dict[Case, str]) -> dict[Case, str]:
    return own_cases | problem.suite() | own_cases  # first, and by their own names


class Judge(Generic[Case]):
    """Fills in `report`, and calls `announce` each time that it has reached a new stage."""

    def __init__(
        self,
        problem: Problem[Case],
        runner: Runner,
        options: JudgeOptions,
        progress: Progress,
        announce: Callable[[Report[Case]], None] = lambda _: None,
    ) -> None:
        self._problem, self._runner, self._options = problem, runner, options
        self._progress, self._announce = progress, announce
        self._tester = Tester(
            runner, problem.text, problem.answers, options.time_limit, options.jobs
        )
        self._report: Report[Case] = Report()

    def judge(self, own_cases: dict[Case, str]) -> Report[Case]:
        """The user's cases, the suite and fresh cases, up to the first failure."""
        listed = listed_cases(self._problem, own_cases)
        self._prepare()
        if self._passes(listed, self._names(listed)):
            budget = Budget(self._options.fresh_seconds, self._progress, "Running fresh cases")
            drawn = not_among(listed, self._problem.fresh(Dice(self._options.seed)))
            names = map("fresh-{}".format, count(1))
            self._passes(budget.in_time(islice(drawn, _MOST_FRESH_CASES)), names.__next__)
        return self._explained(listed, self._options.shrink_seconds)

    def replay(self, cases: dict[Case, str]) -> Report[Case]:
        """These cases alone. A failure is explained, and not shrunk."""
        self._prepare()
        self._passes(cases, self._names(cases))
        report = self._explained(cases, shrink_seconds=0)
        report.repeats = None
        return report

    def grade(self, cases: dict[Case, str]) -> Report[Case]:
        """All of these cases, past any failure, so that the count of passes is a score."""
        self._prepare()
        if (done := self._run_past_failures(cases)) < len(cases):
            self._report.notes.append(
                f"It kept running past the time limit, so {counted(len(cases) - done, 'case')} "
                "did not run, and did not count as passed."
            )
        return self._explained(cases, self._options.shrink_seconds)

    def _prepare(self) -> None:
        if isinstance(runner := self._runner, Program):
            notes, self._report.blames_set_up = supply_files(
                runner, self._tester, self._problem.samples()
            )
            self._report.notes += notes + runner.recipe.notes

    def _explained(self, cases: dict[Case, str], shrink_seconds: float | None) -> Report[Case]:
        """Once the verdict is known, Ctrl-C only cuts the explanation short."""
        report = self._report
        diagnosis = Diagnosis(
            self._problem, self._tester, report, self._progress, self._options.seed
        )
        try:
            # A failure of the very first case may be a habit's, so its lesson waits for that test.
            if report.failure and report.passed:
                diagnosis.find_lesson(report.failure)
            self._reach(Stage.VERDICT)
            if report.failure:
                diagnosis.find_counterexample(report.failure, cases, shrink_seconds)
                self._reach(Stage.COUNTEREXAMPLE)
            # Where a sanitizer explains a crash, clues would add nothing.
            crashed = bool(report.failure and not 0 <= report.failure.run.status < 256)
            if not (crashed and self._add_memory_notes()):
                diagnosis.find_cause(self._options.clue_seconds)
                self._add_hint()
            if not (crashed or report.blames_set_up):
                self._reach(report.stage)
                self._add_memory_notes()
        except KeyboardInterrupt:
            report.was_interrupted = True
        report.stage = Stage.ALL
        return report

    def _reach(self, stage: Stage) -> None:
        self._report.stage = stage
        self._announce(self._report)

    def _names(self, cases: dict[Case, str]) -> Callable[[], str]:
        numbered = enumerate(cases.values(), 1)

        def next_name() -> str:
            done, name = next(numbered)
            self._progress(done / len(cases), "Running the suite")
            return name

        return next_name

    def _passes(self, cases: Iterable[Case], next_name: Callable[[], str]) -> bool:
        with closing(self._tester.sure_trials(cases)) as trials:
            return all(self._record(trial, next_name()) for trial in trials)

    def _run_past_failures(self, cases: dict[Case, str]) -> int:
        """How many ran. After a first timeout, the others are cut short, and in the end all."""
        tester, next_name, limit = self._tester, self._names(cases), self._options.time_limit
        done = hangs = 0
        hung = 0.0
        with closing(tester.sure_trials(cases)) as trials:
            for trial in trials:
                self._record(trial, next_name())
                done += 1
                if trial.verdict is Verdict.TLE:
                    hangs, hung = hangs + 1, hung + 2 * trial.run.seconds  # it ran twice
                if hangs:
                    tester.time_limit = replace(tester, time_limit=limit).patience()
                if (
                    done == hangs >= _MOST_HANGS_AT_FIRST
                    or hung > 2 * limit + _MOST_HANGING_SECONDS
                ):
                    break
        tester.time_limit = limit
        return done

    def _record(self, trial: Trial[Case], name: str) -> bool:
        report, runner = self._report, self._runner
        if not report.slowest or trial.run.seconds > report.slowest.run.seconds:
            report.slowest, report.slowest_name = trial, name
        if trial.passed:
            report.passed += 1
        elif not report.failure:
            if (
                isinstance(runner, ShellCommand)
                and not report.passed
                and runner.could_not_start(trial.run)
            ):
                raise InputError(f"-c: the shell could not start it: {trial.run.stderr.strip()}")
            report.verdict, report.failed_name = trial.verdict, name
            report.failure = report.first_failure = trial
        return trial.passed

    def _add_hint(self) -> None:
        report, words = self._report, self._problem.log_words
        if (
            not (words and report.failure)
            or report.mistake
            or report.blames_set_up
            or report.remarks
        ):
            return
        step, fields = words[0], " ".join(words[1:]).upper()
        report.hint = (
            f'To see the first {step} that differs, print "{step} {fields}" on standard error '
            f"after each {step}, counting from 1"
        )
        if isinstance(self._runner, Program):
            report.hint += f":\n    {logging_line(self._runner.source.language, *words)}"
        else:
            report.hint += "."

    def _add_memory_notes(self) -> bool:
        """Whether a sanitizer found a fault on the counterexample."""
        report, program = self._report, self._runner
        if not isinstance(program, Program):
            return False
        self._progress(0, "Checking memory")
        # An overrun often passes by luck, or shows only on a larger case than the one that failed.
        failure, first, places = report.failure, report.first_failure, {}
        names = self._problem.suite() | ({first.case: str(report.failed_name)} if first else {})
        others = [] if report.verdict is Verdict.TLE else self._problem.extremes()
        for case in [trial.case for trial in (failure, first) if trial] + others:
            place = f"{names.get(case, 'a case')} ({self._problem.describe(case)})"
            if failure and case == failure.case:
                place = "the counterexample"
            elif failure:
                place = f"another case, {place}. It showed nothing on the counterexample"
            places[case] = place
        fault = memory_fault(program, self._tester, places)
        if fault:
            report.notes.append(
                f"{fault[1]}, as a build with sanitizers showed on {places[fault[0]]}."
            )
        report.notes += warning_notes(program, bool(failure))
        return bool(fault and failure and fault[0] == failure.case)


def judge_file_or_command(
    problem: Problem[Case],
    solution: Path | str,
    progress: Progress,
    how: Callable[[Runner], Report[Case]],
) -> Report[Case]:
    """A file is built in a temporary folder. A str is a command for the shell."""
    progress(0, "Compiling")
    with TemporaryDirectory(prefix="hexstack-", ignore_cleanup_errors=True) as folder:
        try:
            if isinstance(solution, str):
                return how(ShellCommand(solution))
            if solution.suffix.lower() not in BY_ENDING:
                raise InputError(refusal(solution, problem.name))
            return how(build(read_source(solution), Path(folder)))
        except CompileError as error:
            return Report(Stage.ALL, Verdict.CE, str(error), error.gist, notes=error.notes)
        finally:
            kill_strays()
