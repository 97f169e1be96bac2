"""Decides the rows of a class's table, by the rule in docs/teachers.md.

A student's folder cannot always be told from a section's, or from one inside a project. So every
folder is treated alike, and one row too many is preferred to a lost student.
"""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hexstack._command.files import is_a_tools_folder, readable
from hexstack._command.run.languages import ENDINGS
from hexstack._command.streams import tell
from hexstack._common.checks import InputError

from .file_kinds import has_a_parts_name, holds_code, is_nobodys_work
from .helper_files import helpers_among
from .report import printable

# A folder is one student's, and not a section, if it or a solution in it has such a name.
_ONE_STUDENTS = re.compile(r"(?i)(main|solution|source|소스)\.\w+|src|.*(attachment|assignsub).*")


class Submission(NamedTuple):
    path: Path
    name: str  # in the table
    fault: str = ""  # why a folder has no solution to run; the folder then gets the row


def submissions(paths: list[Path]) -> list[Submission]:
    for given in paths:
        given.stat()  # a misspelt name is an error, not a row
    is_one_folder = len(paths) == 1 and paths[0].is_dir()
    entries = sorted(paths[0].iterdir()) if is_one_folder else list(dict.fromkeys(paths))
    found = {}
    for path, fault in _of_class(_after_skipping(entries)):
        name = path.relative_to(paths[0]).as_posix() if is_one_folder else str(path)
        found[path] = Submission(path, readable(name), fault)
    if not found:
        raise InputError(f"found no solution, expected {ENDINGS} files")
    return list(found.values())


def _of_class(entries: list[Path]) -> Iterator[tuple[Path, str]]:
    work = list(filter(_is_work, entries))
    for entry in entries:
        if os.path.isdir(entry):
            helpers = helpers_among(list(_code_in(entry)))
            yield from _of_folder(entry, helpers, is_alone=work == [entry])
        else:
            yield entry, ""


def _of_folder(folder: Path, helpers: set[Path], is_alone: bool) -> list[tuple[Path, str]]:
    """The folder gets a row itself if nothing in it does. If it `is_alone`, it may be the class."""
    try:
        entries = _after_skipping(sorted(folder.iterdir()))
    except OSError as error:
        return [(folder, f"the folder cannot be read: {error.strerror}")]
    imported = [path for path in entries if (code := set(_code_in(path))) and code <= helpers]
    work = [path for path in entries if _is_work(path) and path not in imported]
    if is_alone and len(work) > 1:
        return list(_of_class(entries))
    if len(work) > 1 and not _has_one_students_names(folder, work):
        imported = list(filter(os.path.isdir, imported))  # a loose file may be a classmate's
    is_section = sum(map(os.path.isdir, work)) > 1  # where even a folder `bin` is a student's
    rows = []
    for path in entries:
        if path in imported:
            _skip(path, "another source imports or includes it")
        elif not (is_section or any(_code_in(path))) and _is_part(path, entries, work):
            _skip(path)
        elif not os.path.isdir(path):
            rows.append((path, ""))
        elif path.is_symlink():
            rows.append((path, "it is a link to a folder, which the judge does not follow"))
        else:
            rows += _of_folder(path, helpers, is_alone and work == [path])
    return rows or [(folder, _no_solution(folder))]


def _no_solution(folder: Path) -> str:
    names = ", ".join(islice(glob.iglob("**/*.*", root_dir=folder, recursive=True), 3))
    fault = f"found no solution in this folder, expected a {ENDINGS} file"
    return f"{fault}; it has {names}" if names else fault


def _is_work(path: Path) -> bool:
    """Whether this is code, or a folder that may be a student's."""
    return not has_a_parts_name(path) if os.path.isdir(path) else holds_code(path)


def _is_part(path: Path, entries: list[Path], work: list[Path]) -> bool:
    """For a file or folder with no code: whether the names show that it needs no row of its own."""
    if has_a_parts_name(path):
        return True
    if os.path.isdir(path):
        return False
    if entries == [path] or path.stem in [other.stem for other in work]:
        return True
    return len(work) <= 1 and _has_one_students_names(path.parent, work)


def _has_one_students_names(folder: Path, work: list[Path]) -> bool:
    return any(_ONE_STUDENTS.fullmatch(path.name) for path in (folder, *work))


def _code_in(path: Path) -> Iterator[Path]:
    """The file itself if it holds code, or all such files below a folder."""
    if not os.path.isdir(path):
        if holds_code(path) and not is_nobodys_work(path):
            yield path
    elif not is_a_tools_folder(path):
        with suppress(OSError):
            for inner in path.iterdir():
                if not (os.path.isdir(inner) and inner.is_symlink()):
                    yield from _code_in(inner)


def _after_skipping(entries: list[Path]) -> list[Path]:
    kept = []
    for path in entries:
        if is_nobodys_work(path):
            _skip(path)
        else:
            kept.append(path)
    return kept


def _skip(path: Path, reason: str = f"it is not a {ENDINGS} solution") -> None:
    reason = "it is hidden" if path.name.startswith(".") else reason
    tell(f"note: skipped {printable(readable(str(path)))}: {reason}")
