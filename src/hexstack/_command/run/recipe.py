"""How one source file is to be built and run. Each language adapts the recipe to its needs."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from hexstack._command.files import readable

from .process import Command, Run, run_once
from .temporary import for_a_compilers_files

ASSETS = Path(__file__).with_name("assets")
# In any compiler's message. An indented line only quotes the source.
ERROR_LINE = re.compile(r"(?m)^(?!\s).*(?:\berror|Error):.*")
_UNDEFINED_NAME = re.compile(
    r"undefined reference to [`'](.+)'"  # GNU ld, and so MinGW
    r"|undefined symbol: (.+)"  # lld
    r'|"_?(.+)", referenced from:'  # Apple's ld, which puts _ before the names of C
    r"|unresolved external symbol (.+?)(?: referenced in|$)",  # MSVC's linker
    re.MULTILINE,
)
# After a link error, the compiler's own error line only says that there was one.
_LINKING_FAILED = re.compile(r"ld returned \d+ exit status|linker command failed")
_COMPILE_SECONDS = 120


def error_line(message: str) -> str:
    """The one line that says best why a compiler refused a solution."""
    error = ERROR_LINE.search(message)
    is_from_linker = _LINKING_FAILED.search(message)
    if is_from_linker and (undefined := _UNDEFINED_NAME.search(message)):
        name = re.sub(r"^WinMain(@16)?$", "main", undefined[undefined.lastindex or 0].strip())
        return f"link error: `{name}` is not defined"
    if error and _LINKING_FAILED.search(error[0]):
        return message[: error.start()].strip().split("\n")[-1] or error[0]
    return error[0] if error else message.strip().split("\n")[0]


class CompileError(Exception):
    """The compiler refused the solution; the argument is what it printed."""

    def __init__(self, message: str, source: str = "", name: str = "") -> None:
        """`source` is the solution's text, and `name` is its file's name in `message`."""
        super().__init__(message)
        self.first_error: list[str] = []  # that error's line, and the source line that led to it
        self.notes: list[str] = []
        if not (error := ERROR_LINE.search(message)):
            return
        self.first_error.append(error_line(message))
        if _LINKING_FAILED.search(message):
            return  # any line that is named belongs to a warning
        # For an error in a library, GCC and Python name the source line before it, and clang after.
        place = rf'(?<!from ){re.escape(name)}(?::|", line )(\d+)(?!.*warning:)'
        before = re.findall(place, message[: error.end()])
        for line in map(int, before[-1:] or re.findall(place, message)[:1]):
            code = "".join(source.split("\n")[line - 1 : line]).strip()
            self.first_error.append(f"It comes from line {line}: {code or '(blank, or the end)'}")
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
    shadowed_modules: list[str] = field(default_factory=list)  # own files with standard names
    renamed: dict[str, str] = field(default_factory=dict)  # names in the copy, and the user's own

    def with_users_names(self, message: str) -> str:
        """For what a compiler or a run says about the copy."""
        names = {self.file: readable(self.original.name)} | self.renamed
        longest_first = sorted(names, key=len, reverse=True)
        return re.sub("|".join(map(re.escape, longest_first)), lambda name: names[name[0]], message)

    def run(self, *arguments: str) -> Run:
        """Run a compiler in the build's folder."""
        with for_a_compilers_files(self.folder) as temporary:
            environment = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], temporary)
            environment["LANGUAGE"] = "en"  # because the judge reads the messages
            command = Command([*arguments], self.folder, environment, self.unwanted_variables)
            return run_once(command, _COMPILE_SECONDS)
