"""The files of a class. Whatever may be a student's work gets a row, even if it cannot be run."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hexstack._command.files import is_a_tools_folder, readable
from hexstack._command.run.languages import BY_ENDING, ENDINGS
from hexstack._command.streams import tell
from hexstack._common.checks import InputError
from hexstack._common.encoding import encoding_of

from .report import printable

_CASES = {".in", ".out", ".ans"}
_TABLES = {".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers"}  # a class list, or the marks
_PARTS_OF_BUILDS = {".h", ".hpp", ".o", ".obj", ".class", ".pyc"}
_TEXTS = {"", ".txt", ".md", ".rtf", ".html"}
_OTHER_SOURCES = {".ipynb", ".rs", ".cs", ".scala", ".hs", ".pas", ".swift", ".ts", ".go", ".rb"}
_OTHER_SOURCES |= {".php", ".lua", ".pl", ".dart"}
_ARCHIVES = {".zip", ".7z", ".rar", ".egg"}
_WORK = {*BY_ENDING} | _OTHER_SOURCES | _ARCHIVES
_NOBODYS_WORK = re.compile(r"(?i)\..*|readme(\.\w+)?|thumbs\.db|desktop\.ini")
_CODE = re.compile(r"\b(main|print\w*|write|log)\s*\(")  # every solution has one of these
_LONGEST_READ = 1 << 16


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
        is_work = not (_is_nobodys_work(entry) or _belongs_to_a_source(entry))
        return [(entry, "")] if is_work else _skipped(entry)
    if is_a_tools_folder(entry):
        return _skipped(entry)
    found = list(_below(entry))
    if found or _holds_only_cases(entry):
        return found
    return [(entry, f"found no solution in this folder, expected a {ENDINGS} file")]


def _below(folder: Path) -> Iterator[tuple[Path, str]]:
    """A subfolder may be a project with many files, so only those that hold code get a row."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield folder, f"the folder cannot be read: {error.strerror}"
        return
    for path in paths:
        if os.path.isdir(path):
            yield from (
                _skipped(path) if is_a_tools_folder(path) or path.is_symlink() else _below(path)
            )
        elif _holds_code(path) and not _is_nobodys_work(path):
            yield path, ""
        else:
            _skipped(path)


def _holds_code(path: Path) -> bool:
    ending = path.suffix.lower()
    if ending not in _TEXTS:
        return ending in _WORK
    text = _start_of(path)
    return bool(_CODE.search(text)) and "\0" not in text  # a compiled program may have no ending


def _holds_only_cases(folder: Path) -> bool:
    files = [path for path in folder.rglob("[!.]*") if not os.path.isdir(path)]
    return any(path.suffix in _CASES for path in files) and all(map(_is_nobodys_work, files))


def _is_nobodys_work(path: Path) -> bool:
    if path.suffix.lower() in _WORK:
        return path.name.startswith(".")
    return (
        bool(_NOBODYS_WORK.fullmatch(path.name))
        or path.suffix.lower() in _TABLES
        or _is_test_data(path)
    )


def _is_test_data(path: Path) -> bool:
    """A case, its answers, or a picture of it."""
    ending = path.suffix.lower()
    if ending in (".html", ".svg"):
        return path.with_suffix(".in").exists()
    if ending == ".txt":
        text = _start_of(path)
        lines = list(filter(str.strip, text.splitlines()))
        numeric = [line for line in lines if not any(map(str.isalpha, line))]
        return 2 * len(numeric) > len(lines) and not _CODE.search(text)
    return ending in _CASES


def _belongs_to_a_source(path: Path) -> bool:
    """Whether a source beside it names this header or compiled file. If not, it gets a row."""
    if path.suffix.lower() in ("", ".exe") and not _holds_code(path):  # a compiled program
        return any(path.with_suffix(ending).is_file() for ending in BY_ENDING)
    if path.suffix.lower() not in _PARTS_OF_BUILDS:
        return False
    name = re.compile(rf"\b{re.escape(path.stem.split('$')[0])}\b")  # Java has Main$Piece.class
    sources = (other for other in path.parent.iterdir() if other.suffix.lower() in BY_ENDING)
    return any(name.search(f"{source.name} {_start_of(source)}") for source in sources)


def _start_of(path: Path) -> str:
    """Empty if the file cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                data = file.read(_LONGEST_READ)
            return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
    return ""


def _skipped(path: Path) -> list[tuple[Path, str]]:
    reason = "it is hidden" if path.name.startswith(".") else f"it is not a {ENDINGS} solution"
    tell(f"note: skipped {printable(readable(str(path)))}: {reason}")
    return []
