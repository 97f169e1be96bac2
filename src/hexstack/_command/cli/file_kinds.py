"""Tells what a file in a class's folder is: code, a part of someone's work, or nobody's work."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hexstack._command.files import is_a_tools_folder
from hexstack._command.run.languages import BY_ENDING
from hexstack._common.encoding import encoding_of

_FROM_A_CASE = {".out", ".ans", ".html", ".svg"}  # its answers, or a picture of it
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
_SENDER = re.compile(r".+?_\d+[_-]")  # how a flat download starts each student's files
_CODE = re.compile(r"\b(main|print\w*|write|log)\s*\(")  # every solution has one of these
_LONGEST_READ = 1 << 16


def is_nobodys_work(path: Path) -> bool:
    """Such a file or folder gets no row, wherever it is."""
    if os.path.isdir(path):
        is_for_cases = has_a_parts_name(path) and holds_only_cases(path)
        return _is_from_a_tool(path) or is_for_cases or _holds_only_a_venv(path)
    return (_is_clutter(path) and not _is_sent_without_code(path)) or _belongs_to_a_source(path)


def is_a_build(folder: Path) -> bool:
    """Whether CMake seems to have made this folder for a project beside it."""
    return is_a_tools_folder(folder) and os.path.exists(folder.parent / "CMakeLists.txt")


def code_in(path: Path) -> Iterator[Path]:
    """The file itself if it holds code, or all such files below a folder."""
    if not os.path.isdir(path):
        if holds_code(path) and not is_nobodys_work(path):
            yield path
    elif not _is_from_a_tool(path):
        with suppress(OSError):
            for inner in path.iterdir():
                if not (os.path.isdir(inner) and inner.is_symlink()):
                    yield from code_in(inner)


def has_a_parts_name(path: Path) -> bool:
    return bool(_PART.fullmatch(path.name))


def holds_code(path: Path) -> bool:
    """An archive counts too."""
    ending = path.suffix.lower()
    if ending not in _TEXTS:
        return ending in _WORK
    text = _start_of(path)
    return bool(_CODE.search(text)) and "\0" not in text  # a compiled program may have no ending


def holds_only_cases(folder: Path) -> bool:
    files = (path for path in folder.rglob("[!.]*") if not os.path.isdir(path))
    return all(map(_is_test_data, files)) and any(folder.rglob("*.in"))


def _is_from_a_tool(folder: Path) -> bool:
    """A folder with CMake's cache does not count, since it may also hold a solution."""
    return is_a_tools_folder(folder) and not os.path.exists(folder / "CMakeCache.txt")


def _holds_only_a_venv(folder: Path) -> bool:
    others = [path for path in folder.glob("*") if not _is_clutter(path)]
    return (
        os.path.exists(folder / "pyvenv.cfg") and bool(others) and all(map(_is_from_a_tool, others))
    )


def _is_clutter(path: Path) -> bool:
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
    if ending in _FROM_A_CASE:
        return any(_is_test_data(path.with_suffix(case)) for case in (".in", ".txt"))
    if ending == ".txt":
        text = _start_of(path)
        lines = list(filter(str.strip, text.splitlines()))
        numeric = [line for line in lines if not any(map(str.isalpha, line))]
        return 2 * len(numeric) > len(lines) and not _CODE.search(text)
    return ending == ".in" and os.path.exists(path)


def _is_sent_without_code(path: Path) -> bool:
    """Whether its name shows a student who sent no code."""
    if path.name.startswith(".") or not (sender := _SENDER.match(path.name)):
        return False
    code = (other.name for other in path.parent.glob("*") if other.suffix.lower() in _WORK)
    senders = {match[0] for match in map(_SENDER.match, code) if match}
    return bool(senders) and sender[0] not in senders


def _belongs_to_a_source(path: Path) -> bool:
    """Whether a source beside it accounts for this header, compiled file or receipt."""
    sources = (other for other in path.parent.glob("*") if other.suffix.lower() in BY_ENDING)
    if re.fullmatch(r".*_attempt_[\d-]+\.txt", path.name):  # Blackboard's receipt
        return any(name.startswith(f"{path.stem}_") for name in os.listdir(path.parent))
    if path.suffix.lower() in ("", ".exe", ".out") and not holds_code(path):  # a compiled program
        return any(path.stem == source.stem or path.name == "a.out" for source in sources)
    if path.suffix.lower() not in _PARTS_OF_BUILDS:
        return False
    name = re.compile(rf"\b{re.escape(path.stem.split('$')[0])}\b")  # Java has Main$Piece.class
    return any(name.search(f"{source.name} {_start_of(source)}") for source in sources)


def _start_of(path: Path) -> str:
    """Empty if the file cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                data = file.read(_LONGEST_READ)
            return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
    return ""
