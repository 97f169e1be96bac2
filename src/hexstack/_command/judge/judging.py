"""One judging: run the cases, and have the first failure explained."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic

from hexstack._command.dice import Dice
from hexstack._command.run.build import build
from hexstack._command.run.languages import logging_line
from hexstack._command.run.process import kill_strays
from hexstack._command.run.program import Program, Runner, ShellCommand
from hexstack._command.run.recipe import CompileError
from hexstack._command.run.source import read_source
from hexstack._common.checks import InputError, counted

from .diagnosis import Diagnosis, patience
from .problem import Problem, not_among
from .report import Report
from .source_notes import memory_notes, supply_files
from .trials import Budget, Progress, Tester
from .verdict import Case, Trial, Verdict

_MOST_FRESH_CASES = 1000
_FAR_PAST = 3  # times the original limit
_MOST_HANGS_AT_FIRST = 4  # with no case passed
_MOST_HANGING_SECONDS = 60


@dataclass(frozen=True)
class JudgeOptions:
    time_limit: float
    jobs: int
    seed: int
    fresh_seconds: float
    shrink_seconds: float
    clue_seconds: float = 15  # a bound for slow solutions; the search stops by itself


def listed_cases(problem: Problem[Case], own_cases: dict[Case, str]) -> dict[Case, str]:
    return own_cases | problem.suite() | own_cases  # first, and by their own names


class Judge(Generic[Case]):
    def __init__(
        self, problem: Problem[Case], runner: Runner, settings: JudgeOptions, progress: Progress
    ) -> None:
        self._problem, self._runner, self._settings = problem, runner, settings
        self._progress = progress
        self._tester = Tester(
            runner, problem.text, problem.answers, settings.time_limit, settings.jobs
        )
        self._report: Report[Case] = Report()

    def judge(self, own_cases: dict[Case, str]) -> Report[Case]:
        """The user's cases, the suite and fresh cases, up to the first failure."""
        with self._session(self._settings.shrink_seconds):
            listed = listed_cases(self._problem, own_cases)
            if self._passes_listed(listed):
                budget = Budget(self._settings.fresh_seconds, self._progress, "Running fresh cases")
                drawn = not_among(listed, self._problem.fresh(Dice(self._settings.seed)))
                names = map("fresh-{}".format, count(1))
                self._passes(budget.in_time(islice(drawn, _MOST_FRESH_CASES)), names.__next__)
        return self._report

    def replay(self, cases: dict[Case, str]) -> Report[Case]:
        """These cases alone. A failure is explained, and not shrunk."""
        with self._session(shrink_seconds=0):
            self._passes_listed(cases)
        self._report.repeats = None
        return self._report

    def grade(self, cases: dict[Case, str]) -> Report[Case]:
        """All of these cases, past any failure, so that the count of passes is a score."""
        with self._session(self._settings.shrink_seconds):
            if (done := self._run_past_failures(cases)) < len(cases):
                self._report.notes.append(
                    f"It kept running past the time limit, so {counted(len(cases) - done, 'case')} "
                    "did not run, and did not count as passed."
                )
        return self._report

    @contextmanager
    def _session(self, shrink_seconds: float) -> Iterator[None]:
        """What comes before and after the cases, whichever they are."""
        problem, runner, tester, report = self._problem, self._runner, self._tester, self._report
        if isinstance(runner, Program):
            notes, report.blames_set_up = supply_files(runner, tester, problem.samples())
            report.notes += notes + runner.recipe.notes
        yield
        if report.failure:
            seed, clue_seconds = self._settings.seed, self._settings.clue_seconds
            diagnosis = Diagnosis(
                problem, tester, report, self._progress, seed, shrink_seconds, clue_seconds
            )
            diagnosis.explain(report.failure)
            self._add_hint()
        crashed = report.failure and not 0 <= report.failure.run.status < 256
        if isinstance(runner, Program) and (crashed or not report.blames_set_up):
            self._add_memory_notes(runner)
        self._note_slowness()

    def _names(self, cases: dict[Case, str]) -> Callable[[], str]:
        numbered = enumerate(cases.values(), 1)

        def next_name() -> str:
            done, name = next(numbered)
            self._progress(done / len(cases), "Running the suite")
            return name

        return next_name

    def _passes_listed(self, cases: dict[Case, str]) -> bool:
        return self._passes(cases, self._names(cases))

    def _passes(self, cases: Iterable[Case], next_name: Callable[[], str]) -> bool:
        with closing(self._tester.trials(cases)) as trials:
            return all(self._record(trial, next_name()) for trial in trials)

    def _run_past_failures(self, cases: dict[Case, str]) -> int:
        """How many ran. After a first timeout, the others are cut short, and in the end all."""
        tester, next_name, limit = self._tester, self._names(cases), self._settings.time_limit
        done = hangs = 0
        hung = slowest_end = 0.0
        with closing(tester.trials(cases)) as trials:
            for trial in trials:
                self._record(trial, next_name())
                done += 1
                if trial.verdict is Verdict.TLE:
                    hangs, hung = hangs + 1, hung + trial.run.seconds / tester.jobs
                else:
                    slowest_end = max(slowest_end, trial.run.seconds)
                if hangs:
                    tester.time_limit = min(limit, patience(slowest_end))
                if done == hangs >= _MOST_HANGS_AT_FIRST or hung > limit + _MOST_HANGING_SECONDS:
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
        if not words or report.mistake or report.blames_set_up or report.remarks:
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

    def _add_memory_notes(self, program: Program) -> None:
        report = self._report
        self._progress(0, "Checking memory")
        # An overrun often passes by luck, or shows only on a larger case than the one that failed.
        failed = [trial.case for trial in (report.failure, report.first_failure) if trial]
        cases = failed if report.verdict is Verdict.TLE else failed + self._problem.extremes()
        report.notes += memory_notes(
            program, self._tester, list(dict.fromkeys(cases)), bool(failed)
        )

    def _note_slowness(self) -> None:
        slowest, original = self._report.slowest, self._problem.original_seconds
        if (
            not (slowest and original)
            or slowest.run.stopped
            or slowest.run.seconds < _FAR_PAST * original
        ):
            return
        # Timed again, since a busy machine slows any one run.
        if (seconds := self._tester.afresh(slowest.case).run.seconds) >= _FAR_PAST * original:
            self._report.notes.append(
                f"The slowest case took {seconds:.1f} s, far past the original judge's limit of "
                f"{original:g} s."
            )


def judge_file_or_command(
    problem: Problem[Case],
    solution: Path | str,
    settings: JudgeOptions,
    progress: Progress,
    how: Callable[[Judge[Case]], Report[Case]],
) -> Report[Case]:
    """A file is built in a temporary folder. A str is a command for the shell."""
    progress(0, "Compiling")
    with TemporaryDirectory(prefix="hexstack-", ignore_cleanup_errors=True) as folder:
        try:
            runner: Runner
            if isinstance(solution, Path):
                runner = build(read_source(solution), Path(folder))
            else:
                runner = ShellCommand(solution)
            return how(Judge(problem, runner, settings, progress))
        except CompileError as error:
            return Report(Verdict.CE, str(error))
        finally:
            kill_strays()
