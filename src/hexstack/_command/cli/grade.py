"""hexstack judge for a class: every solution on the same cases, and one table."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hexstack._command.files import write_whole
from hexstack._command.judge.judging import JudgeOptions, judge_file_or_command, listed_cases
from hexstack._command.judge.problem import Problem
from hexstack._command.judge.report import Report
from hexstack._command.judge.verdict import Verdict
from hexstack._command.run.languages import BY_ENDING, ENDINGS
from hexstack._command.show import terminal
from hexstack._command.show.progress import ProgressBar
from hexstack._command.streams import closed_pipe_allowed, tell
from hexstack._common.checks import InputError

from . import report, table
from .hints import hints_for

_NO_SOLUTIONS_INSIDE = ("__pycache__", "__MACOSX", "node_modules", "venv")


def run(
    problem: Problem[Any],
    paths: list[Path],
    own_cases: dict[Any, str],
    settings: JudgeOptions,
    options: Namespace,
) -> int:
    _check_csv(options.csv, options.force)
    solutions, cases = _solutions(paths), listed_cases(problem, own_cases)
    rows = []
    for done, (path, name) in enumerate(solutions.items()):
        with ProgressBar(name, delay=0) as bar:
            label = f"{done + 1}/{len(solutions)} {report.printable(name)}"
            found = _grade(problem, path, cases, settings, bar, label)
        stem = name.replace("/", "-").replace(os.sep, "-").replace(":", "").lstrip(".-")
        hints = hints_for(problem, found, path, options, stem)
        row = {"file": name, "total": len(cases)}
        rows.append(row | report.summary(problem, found, settings.seed, hints))
        if options.json:
            with closed_pipe_allowed():
                print(json.dumps(rows[-1]), flush=True)
    if not options.json:
        with closed_pipe_allowed():
            terminal.show(table.lines(rows))
    if options.csv:
        write_whole({options.csv: table.csv_bytes(rows)}, replace=options.force)
    return int(any(row["verdict"] != Verdict.AC.name for row in rows))


def _check_csv(path: Path | None, force: bool) -> None:
    """Before the grading, which may take minutes."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise InputError(f"{path}: expected a file in a folder that exists")
    if path and os.path.lexists(path) and not force:
        raise InputError(f"{path}: a file is there already; --force replaces it")


def _grade(
    problem: Problem[Any],
    path: Path,
    cases: dict[Any, str],
    settings: JudgeOptions,
    bar: ProgressBar,
    label: str,
) -> Report[Any]:
    def progress(fraction: float, activity: str) -> None:
        bar(fraction, f"{label}: {activity}")

    try:
        return judge_file_or_command(problem, path, settings, progress, lambda j: j.grade(cases))
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}"
    return Report(Verdict.ERR, message, notes=[message])


def _files_below(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if not path.is_dir():
            yield path
        elif path.name.startswith(".") or path.name in _NO_SOLUTIONS_INSIDE or path.is_symlink():
            tell(f"note: skipped the folder {report.printable(str(path))}")
        else:
            yield from _files_below(path)


def _solutions(paths: list[Path]) -> dict[Path, str]:
    """Each with its name in the table: from its folder, if that is all that was given."""
    found = {}
    for given in paths:
        given.stat()  # a misspelt name is an error, not a row
        for path in _files_below(given) if given.is_dir() else [given]:
            is_file = path.is_file() or not path.exists()  # a broken link gets its row
            if is_file and path.suffix.lower() in BY_ENDING and not path.name.startswith("."):
                alone = len(paths) == 1 and given.is_dir()
                found[path] = path.relative_to(given).as_posix() if alone else str(path)
            else:
                tell(f"note: skipped {report.printable(str(path))}: no {ENDINGS} solution")
    if not found:
        raise InputError(f"found no solution, expected {ENDINGS} files")
    return found
