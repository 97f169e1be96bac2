"""Faults in how a solution gets its input and gives its answer, as opposed to faults of logic."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Generic

from hexstack._command.run.named_files import may_open_files, missed_file
from hexstack._command.run.program import Program

from .habits import TO_STDERR, find_habits
from .problem import Problem, quick_cases
from .trials import Progress, Tester
from .verdict import Case, Trial, Verdict

_MOST_FILES = 6
_SECONDS_WITHOUT_A_FILE = 4.0  # a solution that lacks its file may loop on numbers it never read
UNREADABLE = f"The output has other text, and the judge could not find an answer in it. {TO_STDERR}"


@dataclass(frozen=True)
class InputFiles:
    """What was found before any test case ran."""

    notes: list[str] = field(default_factory=list)
    is_out_of_reach: bool = False  # the solution reads a file that the judge cannot write


@dataclass(frozen=True)
class SetUp(Generic[Case]):
    """What the form of the output shows, once a case has failed."""

    tester: Tester[Case]  # which overlooks the solution's habits, if it has any
    wrong_logic: Trial[Case] | None  # a failure that is left when the habits are overlooked
    notes: list[str] = field(default_factory=list)
    has_habits: bool = False
    explains_failure: bool = False  # and so the failure says nothing about the logic


def supply_input_files(tester: Tester[Case], samples: Sequence[Case]) -> InputFiles:
    """Find the files that a program reads, so that each later run finds its case in them."""
    program = tester.runner
    if not (isinstance(program, Program) and may_open_files(program.source)):
        return InputFiles()
    tester = tester.with_time_limit(min(tester.time_limit, _SECONDS_WITHOUT_A_FILE))
    for _ in range(_MOST_FILES):
        (trial,) = tester.restarted().sure_trials(samples[:1])
        missed = missed_file(program.source, trial.run.stderr)
        if not missed or not missed.is_inside or missed in program.named_files:
            break
        program.named_files.append(missed)

    def is_needed(name: str) -> bool:
        others = [file for file in program.named_files if file.name != name]
        without = tester.restarted(runner=replace(program, named_files=others))
        return _outcome(without.run(samples[0])) != _outcome(trial)

    lines = {file.name: file.line for file in reversed(program.named_files) if file.is_inside}
    # A solution that asks for the platform reads standard input on the original judge.
    asks_for_the_platform = (
        "process.platform" in program.source.code or "sys.platform" in program.source.code
    )
    needed = [] if asks_for_the_platform else filter(is_needed, list(lines)[-_MOST_FILES:])
    notes = [
        f"line {lines[name]} reads {name}, so each case was put in that file. "
        "Before you submit, remove that line and read standard input."
        for name in needed
    ]
    outside = [file for file in (missed, *program.named_files) if file and not file.is_inside]
    if notes or not outside or _outcome(tester.run(samples[1])) != _outcome(trial):
        return InputFiles(notes)
    note = (
        f"line {outside[0].line} reads {outside[0].name}, which is outside the folder where the "
        "solution runs. The judge writes nothing there, so the solution never saw the case. "
        "Remove that line, and read standard input."
    )
    return InputFiles([note], is_out_of_reach=True)


def _outcome(trial: Trial[Case]) -> tuple[object, ...]:
    return trial.run.stdout, trial.run.status, trial.run.written


def examine_output(
    problem: Problem[Case],
    tester: Tester[Case],
    failure: Trial[Case],
    cases: Iterable[Case],
    progress: Progress,
) -> SetUp[Case]:
    """If a habit caused the failure, `cases` are run again to look for a wrong answer behind it."""
    if habits := find_habits(tester, failure, problem.samples(), quick_cases(problem)):
        progress(0, "Judging only the answers")
        cases = [] if failure.run.stopped else [failure.case, *cases]
        with closing(habits.tester.trials(cases)) as trials:
            wrong = next((t for t in trials if not t.passed and not t.run.stopped), None)
        notes = list(habits.notes(still_fails=bool(wrong)))
        return SetUp(habits.tester, wrong, notes, has_habits=True, explains_failure=not wrong)
    if failure.verdict is Verdict.WA and failure.is_noisy:
        return SetUp(tester, None, [UNREADABLE])
    if failure.ended_well and not failure.tokens:
        if any(trial.tokens for trial in tester.trials(problem.samples())):
            return SetUp(tester, failure, ["It printed nothing on this case."])
        note = "It printed nothing, on this case or on the sample cases. Print the answer."
        return SetUp(tester, None, [note], explains_failure=True)
    return SetUp(tester, failure)
