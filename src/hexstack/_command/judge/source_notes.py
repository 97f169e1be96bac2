"""Notes on a built solution's source: the files that it reads, and its memory errors."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

from hexstack._command.run.named_files import may_open_files, missed_file
from hexstack._command.run.program import Program
from hexstack._command.run.undefined import sanitized, sanitizer_note

from .trials import Tester
from .verdict import Case, Trial, Verdict

_MOST_FILES = 6
_PATIENCE = 4.0  # seconds; a solution without its file may loop on numbers that it never read
_TIME_TO_REPORT = 2.0  # seconds; a sanitizer must look up the lines that it names


def _outcome(trial: Trial[Case]) -> tuple[object, ...]:
    return trial.run.stdout, trial.run.status, trial.run.written


def supply_files(
    program: Program, tester: Tester[Case], samples: Sequence[Case]
) -> tuple[list[str], bool]:
    """Find the files that it really reads. Also says whether one cannot be given to it."""
    if not may_open_files(program.source):
        return [], False
    tester = replace(tester, time_limit=min(tester.time_limit, _PATIENCE))
    for _ in range(_MOST_FILES):
        (trial,) = replace(tester, tried={}).sure_trials(samples[:1])
        missed = missed_file(program.source, trial.run.stderr)
        if not missed or not missed.is_inside or missed in program.named_files:
            break
        program.named_files.append(missed)

    def is_needed(name: str) -> bool:
        others = [file for file in program.named_files if file.name != name]
        without = replace(tester, runner=replace(program, named_files=others))
        return _outcome(without.afresh(samples[0])) != _outcome(trial)

    lines = {file.name: file.line for file in reversed(program.named_files) if file.is_inside}
    # Such a solution reads its file here, and standard input on the original judge.
    asks_the_system = (
        "process.platform" in program.source.code or "sys.platform" in program.source.code
    )
    needed = [] if asks_the_system else filter(is_needed, list(lines)[-_MOST_FILES:])
    notes = [
        f"line {lines[name]} reads {name}, so each case was put in that file. "
        "Remove that line, and read standard input, before you submit."
        for name in needed
    ]
    outside = [file for file in (missed, *program.named_files) if file and not file.is_inside]
    if notes or not outside or _outcome(tester.afresh(samples[1])) != _outcome(trial):
        return notes, False
    file = outside[0]
    return [
        f"line {file.line} reads {file.name}, which is outside the run's own folder. The judge "
        "writes nothing there, so the solution never saw the case. "
        "Remove that line, and read standard input."
    ], True


def memory_fault(
    program: Program, tester: Tester[Case], cases: Iterable[Case]
) -> tuple[Case, str] | None:
    """The first case on which a sanitizer reports something, and what."""
    if checked := sanitized(program):
        limit = min(tester.time_limit, tester.patience() + _TIME_TO_REPORT)
        tester = replace(tester, runner=checked, tried={}, time_limit=limit)
        with closing(tester.trials(cases)) as trials:
            for trial in trials:
                if found := sanitizer_note(program.source, trial.run.stderr):
                    return trial.case, found
                if trial.verdict is Verdict.TLE:  # on some Macs such a build hangs as it starts
                    break
    return None
