"""Faults in how a solution gets its input and gives its answer, as opposed to faults of logic."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Generic

from hexstack._command.run.named_files import may_open_files, missed_file
from hexstack._command.run.process import Run
from hexstack._command.run.program import Program, Runner
from hexstack._command.run.python import with_own_modules_first

from .habits import TO_STDERR, Habits, find_habits
from .problem import Problem, quick_cases
from .trials import Progress, Tester, Tried
from .verdict import Case, Trial, Verdict

_MOST_FILES = 6
_SECONDS_WITHOUT_A_FILE = 4.0  # a solution that lacks its file may loop on numbers it never read
UNREADABLE = f"The output has other text, and the judge could not find an answer in it. {TO_STDERR}"
ALWAYS_THE_SAME = (
    "It printed the same for every case that the judge tried. Check that it reads the case from "
    "standard input, and that what it prints depends on that case."
)


@dataclass(frozen=True)
class InputFiles:
    """What was found before any test case ran."""

    runner: Runner  # which puts each case in the files that the solution reads
    notes: list[str] = field(default_factory=list)  # on those files, and from the build
    is_out_of_reach: bool = False  # the solution reads a file that the judge cannot write


@dataclass(frozen=True)
class SetUp(Generic[Case]):
    """What the form of the output shows, once a case has failed."""

    tester: Tester[Case]  # which overlooks the solution's habits, if it has any
    tried: Tried[Case]  # as that tester reads the output
    wrong_logic: Trial[Case] | None  # a failure that is left when the habits are overlooked
    notes: list[str] = field(default_factory=list)
    explains_failure: bool = False  # and so the failure says nothing about the logic


def find_needed_files(tester: Tester[Case], problem: Problem[Case]) -> InputFiles:
    """Finds the input files, and tries whether a `queue.py` beside the solution is its helper."""
    program, samples = tester.runner, problem.samples()
    usual = _find_input_files(tester, samples)
    if not (isinstance(program, Program) and program.recipe.shadowed_modules):
        return usual
    own_first = replace(program, recipe=with_own_modules_first(program.recipe))
    own = _find_input_files(replace(tester, runner=own_first), samples)
    brief, cases = tester.within(_SECONDS_WITHOUT_A_FILE), [*samples, *quick_cases(problem)]
    before, after = (list(replace(brief, runner=x.runner).sure_trials(cases)) for x in (usual, own))
    best = own if _successes(after) > _successes(before) else usual
    notes = [
        f"{name}.py has the name of a standard module, and Python can import only one of the two. "
        "Rename the file."
        for name in program.recipe.shadowed_modules
        if best is own or any(f"'{name}'" in trial.run.error.lower() for trial in before)
    ]
    return replace(best, notes=best.notes + notes)


def _successes(trials: list[Trial[Case]]) -> tuple[int, int]:
    return sum(trial.passed for trial in trials), sum(trial.ended_well for trial in trials)


def _find_input_files(tester: Tester[Case], samples: Sequence[Case]) -> InputFiles:
    program = tester.runner
    if not isinstance(program, Program):
        return InputFiles(program)
    if not may_open_files(program.source):
        return InputFiles(program, program.recipe.notes)
    tester = tester.within(_SECONDS_WITHOUT_A_FILE)
    for _ in range(_MOST_FILES):
        (trial,) = replace(tester, runner=program).sure_trials(samples[:1])
        missed = missed_file(program.source, trial.run.stderr)
        if not missed or not missed.is_inside or missed in program.named_files:
            break
        program = replace(program, named_files=[*program.named_files, missed])

    def changes_outcome(runner: Program, case: Case) -> bool:
        return _outcome(replace(tester, runner=runner).run(case).run) != _outcome(trial.run)

    def is_needed(name: str) -> bool:
        others = [file for file in program.named_files if file.name != name]
        return changes_outcome(replace(program, named_files=others), samples[0])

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
    if notes or not outside or changes_outcome(program, samples[1]):
        return InputFiles(program, notes + program.recipe.notes)
    note = (
        f"line {outside[0].line} reads {outside[0].name}, which is outside the folder where the "
        "solution runs. The judge writes nothing there, so the solution never saw the case. "
        "Remove that line, and read standard input."
    )
    return InputFiles(program, [note, *program.recipe.notes], is_out_of_reach=True)


def _outcome(run: Run) -> tuple[object, ...]:
    return run.stdout, run.status, run.written


def examine_output(
    problem: Problem[Case],
    tester: Tester[Case],
    failure: Trial[Case],
    tried: Tried[Case],
    cases: Iterable[Case],
    progress: Progress,
) -> SetUp[Case]:
    """`cases` are the cases that gave the verdict."""
    # A few cases may well get the same number, so a number is tried on more cases than text is.
    compared = problem.samples() + (quick_cases(problem) if failure.answers else [])
    is_constant = failure.ended_well and _prints_the_same(tester, failure, tried, compared)
    if is_constant and failure.tokens:  # if it needs no input at all, no rule is to blame
        with_no_input = tester.runner.run("", tester.time_limit)
        if _outcome(with_no_input) == _outcome(failure.run):
            return SetUp(tester, tried, None, [ALWAYS_THE_SAME])
    if habits := find_habits(problem, tester, failure, tried):
        progress(0, "Judging only the answers")
        return _look_past(habits, [] if failure.run.stopped else [failure.case, *cases])
    if failure.ended_well and not failure.tokens:
        where = "on this case or on the sample cases" if is_constant else "on this case"
        note, advice = f"It printed nothing {where}.", "Print the answer."
        if error := failure.run.error:  # as from a thread, with status 0
            note, advice = f"{note} It reported this error: {error}", ""
        if is_constant:
            return SetUp(tester, tried, None, [f"{note} {advice}".rstrip()], explains_failure=True)
        return SetUp(tester, tried, failure, [note])
    if failure.verdict is Verdict.WA and failure.is_noisy:
        return SetUp(tester, tried, None, [ALWAYS_THE_SAME if is_constant else UNREADABLE])
    return SetUp(tester, tried, failure, [ALWAYS_THE_SAME] if is_constant else [])


def _prints_the_same(
    tester: Tester[Case], failure: Trial[Case], tried: Tried[Case], cases: Iterable[Case]
) -> bool:
    if len({tuple(trial.condensed().tokens[:1]) for trial in tried.values()}) > 1:
        return False
    with closing(tester.trials(cases)) as trials:
        return all(_outcome(trial.run) == _outcome(failure.run) for trial in trials)


def _look_past(habits: Habits[Case], cases: Iterable[Case]) -> SetUp[Case]:
    """Runs the cases again, to look for a wrong answer that the habits hide."""
    tried, wrong = {}, None
    with closing(habits.tester.trials(dict.fromkeys(cases))) as trials:
        for trial in trials:
            tried[trial.case] = trial.condensed()
            if not (trial.passed or trial.run.stopped):
                wrong = trial
                break
    notes = list(habits.notes(still_fails=bool(wrong)))
    return SetUp(habits.tester, tried, wrong, notes, explains_failure=not wrong)
