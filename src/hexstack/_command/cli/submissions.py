"""The files of a class. Whatever may be a student's work gets a row, even if it cannot be run."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexstack._command.files import readable
from hexstack._command.run.languages import BY_ENDING, ENDINGS
from hexstack._command.streams import tell
from hexstack._common.checks import InputError

from .report import printable

_NO_SOLUTIONS_INSIDE = ("__pycache__", "__MACOSX", "node_modules", "venv")
_CASES = {".in", ".out", ".ans"}
_DOCUMENTS = {".txt", ".md", ".csv", ".xls", ".xlsx", ".json", ".html", ".svg", ".ini", ".db"}
_PARTS_OF_BUILDS = {".h", ".hpp", ".o", ".obj", ".class", ".pyc"}
_NO_SOLUTIONS = _CASES | _DOCUMENTS | _PARTS_OF_BUILDS
_OTHER_SOURCES = {".ipynb", ".rs", ".cs", ".scala", ".hs", ".pas", ".swift", ".ts", ".go", ".rb"}
_OTHER_SOURCES |= {".php", ".lua", ".pl", ".dart"}
_ARCHIVES = {".zip", ".7z", ".rar", ".egg"}
_WORK = {*BY_ENDING} | _OTHER_SOURCES | _ARCHIVES


class Submission(NamedTuple):
    path: Path
    name: str  # in the table
    fault: str = ""  # why a folder has no solution to run; the folder then gets the row


def submissions(paths: list[Path]) -> list[Submission]:
    found = {}
    for given in paths:
        given.stat()  # a misspelt name is an error, not a row
        is_class = len(paths) == 1 and given.is_dir()
        for entry in sorted(given.iterdir()) if is_class else [given]:
            for path, fault in _of_one_student(entry):
                name = path.relative_to(given).as_posix() if is_class else str(path)
                found[path] = Submission(path, readable(name), fault)
    if not found:
        raise InputError(f"found no solution, expected {ENDINGS} files")
    return list(found.values())


def _of_one_student(entry: Path) -> list[tuple[Path, str]]:
    if not os.path.isdir(entry):
        is_work = (
            _WORK & set(map(str.lower, entry.suffixes)) or entry.suffix.lower() not in _NO_SOLUTIONS
        )
        return [(entry, "")] if is_work and not entry.name.startswith(".") else _skipped(entry)
    if _is_a_tools_folder(entry):
        return _skipped(entry)
    found = list(_below(entry))
    if found or ((endings := {path.suffix for path in entry.iterdir()}) and endings <= _CASES):
        return found
    return [(entry, f"found no solution in this folder, expected a {ENDINGS} file")]


def _is_a_tools_folder(folder: Path) -> bool:
    return folder.name in _NO_SOLUTIONS_INSIDE or (
        folder.name.startswith(".") and folder.name != ".."
    )


def _below(folder: Path) -> Iterator[tuple[Path, str]]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield folder, f"the folder cannot be read: {error.strerror}"
        return
    for path in paths:
        if os.path.isdir(path):
            yield from (
                _skipped(path) if _is_a_tools_folder(path) or path.is_symlink() else _below(path)
            )
        elif path.suffix.lower() in _WORK and not path.name.startswith("."):
            yield path, ""
        else:
            _skipped(path)


def _skipped(path: Path) -> list[tuple[Path, str]]:
    tell(f"note: skipped {printable(readable(str(path)))}: it is not a {ENDINGS} solution")
    return []
