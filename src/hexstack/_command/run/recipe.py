"""What a language may change before a source is built."""

from dataclasses import dataclass, field
from pathlib import Path

from .process import Command, Run, run_once

_COMPILE_SECONDS = 120
# The compiler's own files go where they are removed, also after Ctrl-C; its messages are read.
_COMPILER_ENVIRONMENT = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], ".") | {"LANGUAGE": "en"}


class CompileError(Exception):
    """The compiler refused the solution; the argument is what it printed."""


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
