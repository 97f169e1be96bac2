"""How one source file is to be built and run. Each language adapts the recipe to its needs."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .process import Command, Run, run_once

ERROR_LINE = re.compile(r"(?m)^.*(?:\berror|Error):.*")  # in any compiler's message
_COMPILE_SECONDS = 120
# A compiler's temporary files go in the build's folder, which is removed even after Ctrl-C.
# Its messages must be in English, because the judge reads them.
_COMPILER_ENVIRONMENT = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], ".") | {"LANGUAGE": "en"}


class CompileError(Exception):
    """The compiler refused the solution; the argument is what it printed."""

    def __init__(self, message: str, source: str = "", name: str = "") -> None:
        """`source` is the solution's text, and `name` is its file's name in `message`."""
        super().__init__(message)
        self.first_error: list[str] = []  # that error's line, and the source line that led to it
        self.notes: list[str] = []
        if not (error := ERROR_LINE.search(message)):
            return
        self.first_error.append(error[0])
        # For an error in a library, GCC and Python name the source line before it, and clang after.
        place = rf'(?<!from ){re.escape(name)}(?::|", line )(\d+)(?!.*warning:)'
        before = re.findall(place, message[: error.end()])
        for line in map(int, before[-1:] or re.findall(place, message)[:1]):
            code = "".join(source.split("\n")[line - 1 : line]).strip()
            self.first_error.append(f"It comes from line {line}: {code}")
            if name not in error[0] and "error:" in error[0]:
                self.notes.append(f"line {line} led to the first error, which is in a library.")


@dataclass
class Recipe:
    original: Path
    code: str  # with comments and strings blanked
    tool: str  # the compiler or interpreter
    folder: Path
    file: str  # the name of the source's copy; in ASCII, since MinGW's linker takes nothing else
    text: str  # of that copy; changes must keep the line numbers
    flags: list[str] = field(default_factory=list)
    unwanted_variables: str = ""  # a regular expression for those that are not inherited
    environment: dict[str, str] = field(default_factory=dict)  # added for the solution's runs
    notes: list[str] = field(default_factory=list)

    def run(self, *arguments: str) -> Run:
        """Run a compiler in the build's folder."""
        command = Command([*arguments], self.folder, _COMPILER_ENVIRONMENT, self.unwanted_variables)
        return run_once(command, _COMPILE_SECONDS)
