"""Decides the rows of a class's table. docs/teachers.md gives the rules, and their reason."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hexstack._command.files import readable
from hexstack._command.run.languages import ENDINGS
from hexstack._command.streams import tell
from hexstack._common.checks import InputError

from . import file_kinds as kinds
from .helper_files import importers
from .report import printable

# A folder is one student's, and not a section, if it or a solution in it has such a name.
_ONE_STUDENTS = re.compile(r"(?i)(main|solution|source|소스)\.\w+|src|.*(attachment|assignsub).*")


class Submission(NamedTuple):
    path: Path
    fault: str = ""  # why a folder has no solution to run; the folder then gets the row
    used_by: Set[Path] = frozenset()  # if another source uses it, it may be a helper
    is_loose: bool = False  # it lies among classmates' work, in the class's folder


def submissions(paths: list[Path], *teachers_own: Path | None) -> dict[str, Submission]:
    """By their names in the table."""
    for given in paths:
        given.stat()  # a misspelt name is an error, not a row
    is_one_folder = len(paths) == 1 and paths[0].is_dir()
    entries = _after_skipping(sorted(paths[0].iterdir()) if is_one_folder else dict.fromkeys(paths))
    own = {os.path.realpath(folder) for folder in teachers_own if folder}
    everyone = [one for one in _of_class(entries) if os.path.realpath(one.path) not in own]
    homes, found = {one.path.parent.resolve() for one in everyone}, {}
    for one in everyone:
        # The class's folder holds everyone. Any other may be one student's.
        is_on_top = all(home.is_relative_to(one.path.parent.resolve()) for home in homes)
        name = one.path.relative_to(paths[0]).as_posix() if is_one_folder else str(one.path)
        found[readable(name)] = one._replace(is_loose=one.is_loose and is_on_top)
    if not found:
        raise InputError(f"found no solution, expected {ENDINGS} files")
    return found


def _of_class(entries: list[Path]) -> Iterator[Submission]:
    work = list(filter(_is_work, entries))
    for entry in entries:
        if os.path.isdir(entry):
            yield from _of_folder(entry, is_alone=work == [entry])
        else:
            yield Submission(entry, is_loose=len(entries) > 1)


def _of_folder(folder: Path, is_alone: bool) -> list[Submission]:
    """The folder gets a row itself if nothing in it does. If it `is_alone`, it may be the class."""
    try:
        entries = _after_skipping(sorted(folder.iterdir()))
    except OSError as error:
        return [Submission(folder, f"the folder cannot be read: {error.strerror}")]
    code = {path: list(kinds.code_in(path)) for path in entries}
    users = importers(code)
    serving = [path for path in entries if (users[path] and code[path]) or kinds.is_a_build(path)]
    work = [path for path in entries if _is_work(path) and path not in serving]
    if is_alone and len(work) > 1:
        return list(_of_class(entries))
    is_one_students = any(_ONE_STUDENTS.fullmatch(path.name) for path in (folder, *work, *serving))
    if len(work) > 1 and not is_one_students:
        serving = list(filter(os.path.isdir, serving))  # an imported file may be a classmate's
    folders = [path for path in entries if os.path.isdir(path) and path not in serving]
    # In a section, even a folder called `bin` may be a student's.
    is_section = sum(not kinds.has_a_parts_name(path) for path in folders) > 1
    is_simple = is_one_students and len(work) <= 1  # a project with one solution
    rows = []
    for path in entries:
        if path in serving and code[path]:
            rows += [Submission(file, used_by=users[path] or set(work)) for file in code[path]]
        elif path in serving or (not is_section and _is_part(path, code, is_simple)):
            skip(path)
        elif not os.path.isdir(path):
            rows.append(Submission(path))
        elif path.is_symlink():
            rows.append(Submission(path, "the judge does not follow a link to a folder"))
        else:
            rows += _of_folder(path, is_alone and work == [path])
    return rows or [Submission(folder, _no_solution(folder))]


def _no_solution(folder: Path) -> str:
    names = ", ".join(islice(glob.iglob("**/*.*", root_dir=folder, recursive=True), 3))
    fault = f"found no solution in this folder, expected a {ENDINGS} file"
    return f"{fault}; it has {names}" if names else fault


def _is_work(path: Path) -> bool:
    """Whether this is code, or a folder that may be a student's."""
    if os.path.isdir(path):
        return not (kinds.has_a_parts_name(path) or kinds.holds_only_cases(path))
    return kinds.holds_code(path)


def _is_part(path: Path, code: dict[Path, list[Path]], is_simple: bool) -> bool:
    """Whether it has no code, and what is beside it shows that it needs no row."""
    if code[path] or kinds.has_a_parts_name(path):
        return not code[path]
    if os.path.isdir(path):
        return kinds.holds_only_cases(path)
    return is_simple or len(code) == 1 or any(code[p] and p.stem == path.stem for p in code)


def _after_skipping(entries: Iterable[Path]) -> list[Path]:
    kept = []
    for path in entries:
        if kinds.is_nobodys_work(path):
            skip(path)
        else:
            kept.append(path)
    return kept


def skip(path: Path, reason: str = f"it is not a {ENDINGS} solution") -> None:
    reason = "it is hidden" if path.name.startswith(".") else reason
    tell(f"note: skipped {printable(readable(str(path)))}: {reason}")
