"""What a language may change before a source is built."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .process import Command, Run, run_once

_COMPILE_SECONDS = 120
# The compiler's own files go where they are removed, also after Ctrl-C; its messages are read.
_COMPILER_ENVIRONMENT = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], ".") | {"LANGUAGE": "en"}


class CompileError(Exception):
    """The compiler refused the solution; the argument is what it printed."""

    def __init__(self, message: str, source: str = "", name: str = "") -> None:
        """The gist is the first error, and the line of the source `name` that led to it."""
        super().__init__(message)
        self.gist, self.notes = list[str](), list[str]()
        if not (error := re.search(r"(?m)^.*(?:\berror|Error):.*", message)):
            return
        self.gist.append(error[0])
        # GCC and Python name that line before an error elsewhere, and clang names it after.
        place = rf'(?<!from ){re.escape(name)}(?::|", line )(\d+)(?!.*warning:)'
        before = re.findall(place, message[: error.end()])
        for line in map(int, before[-1:] or re.findall(place, message)[:1]):
            code = "".join(source.split("\n")[line - 1 : line]).strip()
            self.gist.append(f"It comes from line {line}: {code}")
            if name not in error[0] and "error:" in error[0]:
                self.notes.append(f"line {line} led to the first error, which is in a library.")


@dataclass
class Recipe:
    original: Path
    code: str  # with comments and strings blanked
    tool: str
    folder: Path
    file: str  # in ASCII, as are all paths given to a compiler: MinGW's linker takes no other
    text: str  # to be written there, with every line where it was
    flags: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def run(self, *arguments: str) -> Run:
        return run_once(Command([*arguments], self.folder, _COMPILER_ENVIRONMENT), _COMPILE_SECONDS)
