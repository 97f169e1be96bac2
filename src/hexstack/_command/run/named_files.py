"""The files that a source may read its input from.

The search may find too many. Supplying a file that is never opened does no harm, and only a run can
tell whether a line such as `if (DEBUG) freopen(...)` is reached.
"""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

from .source import Literal, Source

_OPENS = re.compile(r"open|fstream|File|Paths?\b|ReadStream|read_text|read_bytes|fileinput|loadtxt")
_WRITES = re.compile(r"ofstream|Writer|OutputStream|PrintStream|write_?(File|text)")
_DATA_FILE = re.compile(r"(?i).*\.(txt|in|inp|input|dat|text)")
_NO_FILE = re.compile(r"(?i)[rwabt+]{0,3}|utf-?8.*|cp949|euc-kr|ascii|fs|path|/dev/.*|\W*|.*\\[nr]")
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|com\d|lpt\d)(\..*)?")
_JOINS = re.compile(r"\)?\s*[,/+]\s*")
_PLACEHOLDER = re.compile(r"\$?\{[^}]*\}[/\\]")  # f"{HERE}/input.txt"
_NOT_FOUND = re.compile(
    r"No such file or directory: '(?P<python>.+)'|FileNotFoundException: (.+?) \("
    r"|NoSuchFileException: (.+)|ENOENT: no such file or directory, open '(.+)'"
)


class NamedFile(NamedTuple):
    name: str
    line: int

    @property
    def is_inside(self) -> bool:
        """Whether the path stays below the folder that it starts in, on every system."""
        path = PureWindowsPath(self.name)
        odd = (
            part.rstrip(" .") == "" or ":" in part or _DEVICE.fullmatch(part) for part in path.parts
        )
        return bool(path.parts) and not (path.anchor or self.name.startswith("~") or any(odd))


def may_open_files(source: Source) -> bool:
    return bool(_OPENS.search(source.code))


def named_files(source: Source) -> list[NamedFile]:
    return list(dict.fromkeys(_candidates(source))) if may_open_files(source) else []


def _candidates(source: Source) -> Iterator[NamedFile]:
    literals = source.literals
    for i, literal in enumerate(literals):
        line = source.line_at(literal.start)
        code = source.code_line(line)
        mode = "".join(
            after.value for after in literals[i + 1 : i + 2] if _joined(source, literal, after)
        )
        opening = _opening_line(source, line)
        is_named = _DATA_FILE.fullmatch(literal.value) or _OPENS.search(source.code_line(opening))
        if not is_named or _NO_FILE.fullmatch(literal.value) or _WRITES.search(code):
            continue
        if not re.fullmatch("[wa][bt+]*", mode):
            yield NamedFile(_path_ending_in(source, literals[: i + 1]), opening)


def _joined(source: Source, left: Literal, right: Literal) -> bool:
    return bool(_JOINS.fullmatch(source.code[left.end : right.start]))


def _path_ending_in(source: Source, literals: list[Literal]) -> str:
    """The last literal, with the parts that `join("data", "in.txt")` puts before it."""
    first = literals.pop()
    path = first.value
    while literals and _joined(source, literals[-1], first):
        glue = "" if "+" in source.code[literals[-1].end : first.start] else "/"
        first = literals.pop()
        path = first.value + glue + path
    # What follows a variable, such as the script's folder, is taken to start in the run's folder.
    if source.code[: first.start].rstrip().endswith("+"):
        return path.lstrip("/\\")
    return path[prefix.end() :] if (prefix := _PLACEHOLDER.match(path)) else path


def _opening_line(source: Source, line: int) -> int:
    """The line itself; or if it is `NAME = "in.txt"`, the line that opens NAME."""
    code = source.code_line(line)
    variable = re.search(r"#\s*define\s+(\w+)|(\w+)\s*(?:\[\w*\]\s*)?=", code)
    if _OPENS.search(code) or not variable:
        return line
    use = re.search(rf"(?:{_OPENS.pattern}).*\b{variable[1] or variable[2]}\b", source.code)
    return source.line_at(use.start()) if use else line


def missed_file(source: Source, stderr: str) -> NamedFile | None:
    """The file that a run did not find. This finds names that the program computes."""
    if not (error := _NOT_FOUND.search(stderr)):
        return None
    name = error[error.lastindex or 0].strip()
    lines = re.findall(rf'{re.escape(source.name)}(?:", line |:)(\d+)', stderr) or [1]
    if error["python"]:  # a repr, below a traceback that has the innermost call last
        return NamedFile(name.replace("\\\\", "\\"), int(lines[-1]))
    return NamedFile(name, int(lines[0]))
