"""hexstack judge for a class: every solution on the same cases, and one table."""

import json
import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from rich.text import Text

from hexstack._command.files import readable, write_whole
from hexstack._command.judge.judging import Judge, JudgeOptions, judge_file_or_command, listed_cases
from hexstack._command.judge.problem import Problem
from hexstack._command.judge.report import NotRun, Report
from hexstack._command.judge.verdict import Verdict
from hexstack._command.show import terminal
from hexstack._command.show.progress import ProgressBar
from hexstack._command.streams import closed_pipe_allowed, discard, explained, tell
from hexstack._common.checks import InputError, counted, listed
from hexstack._common.encoding import decoded

from . import report, table
from .follow_up import follow_up_for
from .helper_files import missed_neighbours
from .submissions import Submission, skip, submissions


class _Screen:
    """Standard output. An error in writing is kept for later, so that the CSV is still saved."""

    error: OSError | None = None

    def show(self, lines: Iterable[Text | str]) -> None:
        try:
            with closed_pipe_allowed():
                terminal.show(lines)
        except OSError as error:
            self.error = error
            discard(sys.stdout)


def run(
    problem: Problem[Any],
    paths: list[Path],
    own_cases: dict[Any, str],
    settings: JudgeOptions,
    options: Namespace,
) -> int:
    if options.csv:
        _check_csv(options.csv, options.force)
    students = submissions(paths, options.directory, options.save)
    cases = listed_cases(problem, own_cases)
    layout, screen = table.Layout(list(students)), _Screen()
    rows: list[table.Row] = []
    helpers: set[Path] = set()
    screen.show([] if options.json else [layout.heading()])
    try:
        for number, (name, student) in enumerate(students.items(), 1):
            label = f"{number}/{len(students)} {report.printable(name)}"
            found = _grade(problem, student, cases, settings, label)
            keeps_row = isinstance(found, Report) and (found.score.passed or found.was_interrupted)
            if student.used_by - helpers and not keeps_row:  # a source that uses it gets a row
                helpers.add(student.path)
                skip(student.path, "another source uses it, and it passes no case")
                continue
            stem = name.replace("/", "-").replace(os.sep, "-").replace(":", "").lstrip(".-")
            follow_up = follow_up_for(problem, found, student.path, options, stem)
            row = {"file": name, "total": len(cases)}
            row |= report.summary(problem, found, settings.seed, follow_up)
            row["finding"] = table.finding(found)
            rows.append(row)
            screen.show([json.dumps(row) if options.json else layout.line(row)])
            if row["interrupted"]:
                raise KeyboardInterrupt
    finally:
        left = list(students)[len(rows) + len(helpers) :]
        if options.csv and rows:
            _write_csv(options.csv, options.force, rows, left)
        screen.show([] if options.json else table.summary(rows))
        if left:
            tell(f"not graded: the last {counted(len(left), 'solution')} of {len(students)}")
    if screen.error:
        raise screen.error
    return int(any(row["verdict"] != Verdict.AC.name for row in rows))


def _check_csv(path: Path, force: bool) -> None:
    """Refuse a file that cannot be written before the grading, which may take minutes."""
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: expected a file in a folder that exists")
    if os.path.lexists(path) and not force:
        raise InputError(f"{path}: a file is there already; --force replaces it")
    try:
        with tempfile.TemporaryFile(buffering=0, dir=path.resolve().parent) as trial:
            trial.write(b"file")
        if path.exists():
            path.open("ab").close()  # this fails while Excel has the file open
    except OSError as error:
        raise InputError(f"{path}: it cannot be written: {error.strerror}") from None


def _write_csv(path: Path, force: bool, rows: list[table.Row], left: list[str]) -> None:
    if left and os.path.lexists(path):  # --force allows a whole table to replace it, not a part
        names = (path.with_stem(f"{path.stem}-partial-{i}") for i in count(1))
        path = next(name for name in names if not os.path.lexists(name))
    write_whole({path: table.csv_bytes(rows + list(map(table.not_graded, left)))}, replace=force)
    if left:
        tell(f"the marks so far are in {path}")


def _grade(
    problem: Problem[Any],
    student: Submission,
    cases: dict[Any, str],
    settings: JudgeOptions,
    label: str,
) -> Report[Any] | NotRun:
    def progress(fraction: float, activity: str) -> None:
        bar(fraction, f"{label}: {activity}")

    try:
        if fault := student.fault or _fault_of_file(student.path):
            raise InputError(fault)
        with ProgressBar(label, delay=0) as bar:
            found = judge_file_or_command(
                problem,
                student.path,
                progress,
                lambda runner: Judge(problem, runner, settings, progress).grade(cases),
                is_kept_apart=student.is_loose,
            )
        errors = found.message if isinstance(found, NotRun) else found.score.errors
        if student.is_loose and (missed := missed_neighbours(student.path, errors)):
            raise InputError(
                f"{student.path.name} needs {listed(missed)}, which may be a classmate's. "
                "Give each student a folder."
            )
        return found
    except InputError as error:
        message = str(error).removeprefix(f"{student.path}: ")
    except OSError as error:
        message = explained(error)
    return NotRun(Verdict.ERR, readable(message), notes=[readable(message)])


def _fault_of_file(path: Path) -> str:
    if path.exists() and not path.is_file():
        return "it is not a regular file"
    is_blank = path.stat().st_size < 4096 and not decoded(path.read_bytes()).strip("\ufeff \t\r\n")
    return "the file is empty" if is_blank else ""
