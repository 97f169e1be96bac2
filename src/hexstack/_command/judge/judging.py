"""One judging from start to end: build the solution, reach the verdict, and explain a failure."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic

from hexstack._command.run.languages import BY_ENDING, logging_line, refusal
from hexstack._command.run.process import kill_strays
from hexstack._command.run.program import Program, Runner, ShellCommand
from hexstack._command.run.recipe import CompileError
from hexstack._command.run.source import read_source
from hexstack._command.run.starting import compiled
from hexstack._common.checks import InputError

from . import scoring
from .cause import Cause, find_cause
from .counterexample import Counterexample, fails_again, shrunk, unshrunk
from .findings import Lesson
from .memory import Memory, check_memory
from .problem import Problem
from .report import NotRun, Report, Stage
from .scoring import Score
from .set_up import SetUp, examine_output, supply_input_files
from .trials import Budget, Progress, Tester, default_seconds
from .verdict import Case, Trial, Verdict

_LEAST_SECONDS_TO_SHRINK = 2.0  # by default


@dataclass(frozen=True)
class JudgeOptions:
    time_limit: float
    jobs: int
    seed: int
    fresh_seconds: float  # for random cases
    shrink_seconds: float | None  # with None, the time follows the solution's speed
    clue_seconds: float | None = None  # likewise


def listed_cases(problem: Problem[Case], own_cases: dict[Case, str]) -> dict[Case, str]:
    """The user's own cases, and then the rest of the suite, each with its name."""
    rest = {case: name for case, name in problem.suite().items() if case not in own_cases}
    return own_cases | rest


class Judge(Generic[Case]):
    """Runs the stages. `announce` gets the report so far, whenever there is news to print."""

    def __init__(
        self,
        problem: Problem[Case],
        runner: Runner,
        options: JudgeOptions,
        progress: Progress,
        announce: Callable[[Stage, Report[Case]], None] = lambda *_: None,
    ) -> None:
        self._problem, self._options = problem, options
        self._progress, self._announce = progress, announce
        self._tester = Tester(
            runner, problem.text, problem.answers, options.time_limit, options.jobs
        )

    def judge(self, own_cases: dict[Case, str]) -> Report[Case]:
        """The user's cases, the suite and random cases, up to the first failure."""
        cases, options = listed_cases(self._problem, own_cases), self._options
        report = self._verdict(
            lambda: scoring.with_random_cases(
                self._tester,
                cases,
                self._progress,
                self._problem,
                options.seed,
                options.fresh_seconds,
            )
        )
        return self._explained(report, cases, options.shrink_seconds)

    def replay(self, cases: dict[Case, str]) -> Report[Case]:
        """Only these cases. A failure is explained, and not shrunk."""
        report = self._verdict(
            lambda: scoring.up_to_the_first_failure(self._tester, cases, self._progress)
        )
        return replace(self._explained(report, cases, shrink_seconds=0), repeats=None)

    def grade(self, cases: dict[Case, str]) -> Report[Case]:
        """All of these cases, also after a failure, so that the number of passes is a score."""
        report = self._verdict(
            lambda: scoring.without_stopping(self._tester, cases, self._progress)
        )
        return self._explained(report, cases, self._options.shrink_seconds)

    def _verdict(self, run_cases: Callable[[], Score[Case]]) -> Report[Case]:
        runner = self._tester.runner
        input_files = supply_input_files(self._tester, self._problem.samples())
        build_notes = runner.recipe.notes if isinstance(runner, Program) else []
        score = run_cases()
        # If no case passed, a habit may be the cause, so the lesson waits for the set-up stage.
        lesson = None
        if score.first_failure and score.passed:
            lesson = self._lesson(self._tester, score.first_failure.trial)
        return Report(input_files, build_notes, score, lesson)

    def _explained(
        self, report: Report[Case], cases: dict[Case, str], shrink_seconds: float | None
    ) -> Report[Case]:
        """The stages after the verdict, in order. Ctrl-C keeps what they have found so far."""
        try:
            self._announce(Stage.VERDICT, report)
            if failure := report.failure:
                self._progress(0, "Running the failed case again")
                report = replace(report, repeats=fails_again(self._tester, failure))
                if report.repeats and not report.blames_set_up:
                    report = replace(report, set_up=self._set_up_faults(failure, cases))
                    report = replace(report, lesson=self._final_lesson(report))
                report = replace(report, counterexample=self._shrunk(report, shrink_seconds))
                if report.counterexample and report.counterexample.was_interrupted:
                    raise KeyboardInterrupt
                self._announce(Stage.COUNTEREXAMPLE, report)
            if report.failure and report.failure.crashed:
                report = replace(report, memory=self._memory(report))
                if report.memory and report.memory.is_on_counterexample:
                    return report  # the crash is explained, so clues would add nothing
            report = replace(report, cause=self._cause(report))
            report = replace(report, log_advice=self._log_advice(report))
            if report.memory is None and not report.blames_set_up:
                # The cause is printed first, since the memory check has to compile again.
                self._announce(Stage.COUNTEREXAMPLE, report)
                report = replace(report, memory=self._memory(report))
        except KeyboardInterrupt:
            return replace(report, was_interrupted=True)
        return report

    def _set_up_faults(self, failure: Trial[Case], cases: dict[Case, str]) -> SetUp[Case]:
        """Looks for faults in reading and printing."""
        # From here on, runs are experiments, and none of them may use up a whole search's time.
        limit = min(self._tester.time_limit, self._tester.ample_seconds())
        tester = self._tester.with_time_limit(limit)
        return examine_output(self._problem, tester, failure, cases, self._progress)

    def _lesson(self, tester: Tester[Case], failure: Trial[Case]) -> Lesson | None:
        has_passed_any = any(trial.passed for trial in tester.tried.values())
        if failure.verdict is Verdict.RE and not has_passed_any:
            return None  # it has most likely not got as far as any rule
        return self._problem.lesson(failure.case, tester.has_passed)

    def _final_lesson(self, report: Report[Case]) -> Lesson | None:
        """A failure that a habit caused says nothing about a rule, but a wrong answer does."""
        set_up = report.set_up
        if set_up and set_up.wrong_logic:
            return self._lesson(set_up.tester, set_up.wrong_logic)
        return None if set_up and set_up.has_habits else report.lesson

    def _shrunk(self, report: Report[Case], seconds: float | None) -> Counterexample[Case] | None:
        if not (report.set_up and (failure := report.set_up.wrong_logic)):
            return None
        if seconds == 0 or report.lesson:  # a lesson's game is already small, and has its marks
            return unshrunk(self._problem, failure)
        tester, options = report.set_up.tester, self._options
        seconds = seconds or default_seconds(tester, _LEAST_SECONDS_TO_SHRINK)
        budget = Budget(seconds, self._progress, "Looking for a smaller case")
        return shrunk(self._problem, tester, failure, budget, options.time_limit, options.seed)

    def _cause(self, report: Report[Case]) -> Cause[Case] | None:
        seconds, seed = self._options.clue_seconds, self._options.seed
        if not (report.set_up and report.counterexample) or seconds == 0:
            return None
        tester, failure = report.set_up.tester, report.counterexample.trial
        if failure.run.stopped:  # every experiment could take as long
            return None
        return find_cause(self._problem, tester, failure, seconds, seed, self._progress)

    def _memory(self, report: Report[Case]) -> Memory:
        return check_memory(
            self._problem, self._tester, report.score, report.failure, self._progress
        )

    def _log_advice(self, report: Report[Case]) -> str | None:
        """Only for a failure that nothing else has explained."""
        words, runner = self._problem.log_words, self._tester.runner
        is_explained = report.mistake or report.blames_set_up or report.log_notes
        if is_explained or not (words and report.failure):
            return None
        step, fields = words[0], " ".join(words[1:]).upper()
        advice = (
            f'To find the first wrong {step}, print "{step} {fields}" on standard error '
            f"after each {step}, and run the judge again. Count from 1"
        )
        if isinstance(runner, Program):
            return f"{advice}:\n    {logging_line(runner.source.language, *words)}"
        return f"{advice}."


def judge_file_or_command(
    problem: Problem[Case],
    solution: Path | str,
    progress: Progress,
    judge: Callable[[Runner], Report[Case]],
) -> Report[Case] | NotRun:
    """A Path is a source file, which is built in a temporary folder. A str is a shell command."""
    progress(0, "Compiling")
    with TemporaryDirectory(prefix="hexstack-", ignore_cleanup_errors=True) as folder:
        try:
            if isinstance(solution, str):
                return judge(ShellCommand(solution))
            if solution.suffix.lower() not in BY_ENDING:
                raise InputError(refusal(solution, problem.name))
            return judge(compiled(read_source(solution), Path(folder)))
        except CompileError as error:
            return NotRun(Verdict.CE, str(error), error.first_error, error.notes)
        finally:
            kill_strays()
