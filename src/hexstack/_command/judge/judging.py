"""One judging from start to end: build the solution, reach the verdict, and explain a failure."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Generic

from hexstack._command.run.languages import BY_ENDING, refusal
from hexstack._command.run.process import kill_strays
from hexstack._command.run.program import Runner, ShellCommand
from hexstack._command.run.recipe import CompileError
from hexstack._command.run.source import read_source
from hexstack._command.run.starting import compiled
from hexstack._command.run.temporary import new_build_folder
from hexstack._common.checks import InputError

from . import scoring
from .cause import Cause, find_cause
from .counterexample import Counterexample, shrunk
from .diagnosis import Evidence, Purpose, diagnose
from .lab import Budget, Lab, Search
from .memory import Memory, check_memory
from .problem import Problem
from .report import NotRun, Report, Stage
from .set_up import SetUp, examine_output, find_needed_files
from .trials import Progress, Tester, Tried, ample_seconds
from .verdict import Case, Trial, Verdict

# By default a search gets the time for so many runs, within these bounds in seconds.
_RUNS, _LEAST_TO_SHRINK, _LEAST_FOR_A_CAUSE, _MOST = 300, 2.0, 8.0, 15.0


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
        tester = Tester(runner, problem.text, problem.answers, options.time_limit, options.jobs)
        self._input_files = find_needed_files(tester, problem)
        self._tester = replace(tester, runner=self._input_files.runner)

    def judge(self, own_cases: dict[Case, str]) -> Report[Case]:
        """The user's cases, the suite and random cases, up to the first failure."""
        cases, options = listed_cases(self._problem, own_cases), self._options
        fresh = scoring.random_cases(
            self._problem, cases, options.seed, options.fresh_seconds, self._progress
        )
        score = scoring.score(self._tester, chain(scoring.listed(cases, self._progress), fresh))
        return self._explained(Purpose.JUDGE, score, cases)

    def replay(self, cases: dict[Case, str]) -> Report[Case]:
        """Only these cases. A failure is explained, and not replaced by a smaller one."""
        score = scoring.score(self._tester, scoring.listed(cases, self._progress))
        return self._explained(Purpose.REPLAY, score, cases)

    def grade(self, cases: dict[Case, str]) -> Report[Case]:
        """All of these cases, also after a failure, so that the number of passes is a score."""
        score = scoring.score(self._tester, scoring.listed(cases, self._progress), is_graded=True)
        return self._explained(Purpose.GRADE, score, cases)

    def _explained(
        self, purpose: Purpose, score: scoring.Score[Case], cases: dict[Case, str]
    ) -> Report[Case]:
        """The stages after the verdict, in order. Ctrl-C keeps what they have found so far."""
        found = Evidence(purpose, self._input_files, score)

        def announce(stage: Stage) -> None:
            self._announce(stage, diagnose(self._problem, found))

        try:
            announce(Stage.VERDICT)
            if failure := score.first_failure:
                found = replace(found, repeats=self._fails_again(failure))
                if found.repeats and not found.blames_set_up:
                    found = replace(found, set_up=self._set_up(failure, score.tried, cases))
                if found.set_up and (wrong := found.set_up.wrong_logic):
                    smallest = Counterexample(wrong, found.set_up.tried)
                    if purpose is not Purpose.REPLAY:
                        smallest = self._shrunk(wrong, found.set_up)
                    found = replace(found, counterexample=smallest)
                    if smallest.was_interrupted:
                        raise KeyboardInterrupt
                announce(Stage.COUNTEREXAMPLE)
            if found.failure and found.failure.crashed:  # most likely by a memory error
                found = replace(found, memory=self._memory(found))
            if found.set_up and found.counterexample and not found.blames_memory:
                found = replace(found, cause=self._cause(found.set_up.tester, found.counterexample))
                announce(Stage.COUNTEREXAMPLE)  # now, since the memory check has to compile again
            if not (found.memory or found.blames_set_up):
                found = replace(found, memory=self._memory(found))
        except KeyboardInterrupt:
            found = replace(found, was_interrupted=True)
        return diagnose(self._problem, found)

    def _fails_again(self, failure: Trial[Case]) -> bool:
        self._progress(0, "Running the failed case again")
        is_confirmed = failure.verdict is Verdict.TLE  # a timeout has already been run twice
        return is_confirmed or not self._tester.run(failure.case).passed

    def _set_up(
        self, failure: Trial[Case], tried: Tried[Case], cases: Iterable[Case]
    ) -> SetUp[Case]:
        # From here on, runs are experiments, and none of them may use up a whole search's time.
        tester = self._tester.within(ample_seconds(tried))
        return examine_output(self._problem, tester, failure, tried, cases, self._progress)

    def _shrunk(self, failure: Trial[Case], set_up: SetUp[Case]) -> Counterexample[Case]:
        seconds = self._seconds(self._options.shrink_seconds, set_up.tried, _LEAST_TO_SHRINK)
        budget = Budget(seconds, self._progress, "Looking for a smaller case")
        search = Search(set_up.tester, dict(set_up.tried), budget, failure)
        return shrunk(self._problem, search, self._options.time_limit, self._options.seed)

    def _cause(self, tester: Tester[Case], found: Counterexample[Case]) -> Cause[Case]:
        seconds = self._seconds(self._options.clue_seconds, found.tried, _LEAST_FOR_A_CAUSE)
        lab = Lab(
            tester, dict(found.tried), Budget(seconds, self._progress, "Looking for the cause")
        )
        return find_cause(self._problem, lab, found.trial, self._options.seed)

    def _seconds(self, chosen: float | None, tried: Tried[Case], least: float) -> float:
        per_run = median([trial.run.seconds for trial in tried.values()]) / self._options.jobs
        return min(max(least, _RUNS * per_run), _MOST) if chosen is None else chosen

    def _memory(self, found: Evidence[Case]) -> Memory:
        return check_memory(self._problem, self._tester, found.score, found.failure, self._progress)


def judge_file_or_command(
    problem: Problem[Case],
    solution: Path | str,
    progress: Progress,
    judge: Callable[[Runner], Report[Case]],
    is_kept_apart: bool = False,
) -> Report[Case] | NotRun:
    """A Path is a source file, which is built in a temporary folder. A str is a shell command."""
    progress(0, "Compiling")
    with new_build_folder() as folder:
        try:
            if isinstance(solution, str):
                return judge(ShellCommand(solution))
            if solution.suffix.lower() not in BY_ENDING:
                raise InputError(refusal(solution, problem.name))
            source = read_source(solution)
            if is_kept_apart:  # so that it finds no file beside it
                source = replace(source, path=Path(folder, "apart", solution.name))
            return judge(compiled(source, Path(folder)))
        except CompileError as error:
            return NotRun(Verdict.CE, str(error), error.first_error, error.notes)
        finally:
            kill_strays()
