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
from hexstack._command.run.languages import BY_ENDING, ENDINGS
from hexstack._command.streams import tell
from hexstack._common.checks import InputError
from hexstack._common.encoding import encoding_of

from .helper_files import helpers_among
from .report import printable

_CASES = {".in", ".out", ".ans"}
_TABLES = {".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers"}  # a class list, or the marks
_PARTS_OF_BUILDS = {".h", ".hpp", ".o", ".obj", ".class", ".pyc"}
_TEXTS = {"", ".txt", ".md", ".rtf", ".html"}
_OTHER_SOURCES = {".ipynb", ".rs", ".cs", ".scala", ".hs", ".pas", ".swift", ".ts", ".go", ".rb"}
_OTHER_SOURCES |= {".php", ".lua", ".pl", ".dart"}
_ARCHIVES = {".zip", ".7z", ".rar", ".egg"}
_WORK = {*BY_ENDING} | _OTHER_SOURCES | _ARCHIVES
_NOBODYS_WORK = re.compile(
    r"(?i)\..*|readme(\.\w+)?|thumbs\.db|desktop\.ini|pyvenv\.cfg|cachedir\.tag"
)
# The files and folders that projects and course systems put inside a student's folder.
_PART = re.compile(
    r"(?i)(src|main|include|lib|bin|obj|out|build|target|debug|release|x64|x86|gradlew?|resources"
    r"|tests?|cases|data|(in|out)put|docs?|images?|img|report|보고서|notes?|licen[cs]e"
    r"|makefile|cmakelists|cmakecache|requirements|comments|timestamp)(\.\w+)?"
    r"|.*(attachment|첨부|feedback|submissiontext|screenshot|스크린샷|캡처).*"
    r"|.*\.(sln|vcxproj.*|xcodeproj|dsym|iml|cbp|cmake|gradle|json|toml|xml|ya?ml|lock)"
)
# A folder is one student's, and not a section, if it or its only solution has such a name.
_ONE_STUDENTS = re.compile(r"(?i)(main|solution|source|소스)\.\w+|src|.*(attachment|assignsub).*")
_CODE = re.compile(r"\b(main|print\w*|write|log)\s*\(")  # every solution has one of these
_LONGEST_READ = 1 << 16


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
    for path, fault in _of_class(_someones(entries)):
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
        entries = _someones(sorted(folder.iterdir()))
    except OSError as error:
        return [(folder, f"the folder cannot be read: {error.strerror}")]
    imported = [path for path in entries if (code := set(_code_in(path))) and code <= helpers]
    work = [path for path in entries if _is_work(path) and path not in imported]
    if is_alone and len(work) > 1:
        return list(_of_class(entries))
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
    return not _PART.fullmatch(path.name) if os.path.isdir(path) else _holds_code(path)


def _is_part(path: Path, entries: list[Path], work: list[Path]) -> bool:
    """For a file or folder with no code: whether the names show that it needs no row of its own."""
    if _PART.fullmatch(path.name):
        return True
    if os.path.isdir(path):
        return False
    if entries == [path] or path.stem in [other.stem for other in work]:
        return True
    names = [path.parent.name, *(other.name for other in work)]
    return len(work) <= 1 and any(map(_ONE_STUDENTS.fullmatch, names))


def _code_in(path: Path) -> Iterator[Path]:
    """The file itself if it holds code, or all such files below a folder."""
    if not os.path.isdir(path):
        if _holds_code(path) and not _is_nobodys_work(path):
            yield path
    elif not is_a_tools_folder(path):
        with suppress(OSError):
            for inner in path.iterdir():
                if not (os.path.isdir(inner) and inner.is_symlink()):
                    yield from _code_in(inner)


def _someones(entries: list[Path]) -> list[Path]:
    kept = []
    for path in entries:
        if os.path.isdir(path):
            is_nobodys = is_a_tools_folder(path) or _holds_only_cases_or_a_venv(path)
        else:
            is_nobodys = _is_nobodys_work(path) or _belongs_to_a_source(path)
        if is_nobodys:
            _skip(path)
        else:
            kept.append(path)
    return kept


def _holds_code(path: Path) -> bool:
    ending = path.suffix.lower()
    if ending not in _TEXTS:
        return ending in _WORK
    text = _start_of(path)
    return bool(_CODE.search(text)) and "\0" not in text  # a compiled program may have no ending


def _holds_only_cases_or_a_venv(folder: Path) -> bool:
    """A lone `a.in` or `a.out` does not count, since a student may have handed in just that."""
    if os.path.exists(folder / "pyvenv.cfg"):
        return all(is_a_tools_folder(path) or _is_nobodys_work(path) for path in folder.glob("*"))
    is_meant = _PART.fullmatch(folder.name) or len(list(folder.glob("[!.]*.*"))) > 1
    files = (path for path in folder.rglob("[!.]*") if not os.path.isdir(path))
    return bool(is_meant) and all(map(_is_test_data, files)) and any(folder.rglob("*.in"))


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
    """Whether a source beside it accounts for this header, compiled file or receipt."""
    if re.fullmatch(r".*_attempt_[\d-]+\.txt", path.name):  # Blackboard's receipt
        return any(name.startswith(f"{path.stem}_") for name in os.listdir(path.parent))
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


def _skip(path: Path, reason: str = f"it is not a {ENDINGS} solution") -> None:
    reason = "it is hidden" if path.name.startswith(".") else reason
    tell(f"note: skipped {printable(readable(str(path)))}: {reason}")
