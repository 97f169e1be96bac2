"""The two kinds of solution that can be run on an input: a built program, and a shell command."""

import errno
import os
import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from hexstack._common.checks import InputError
from hexstack._common.encoding import decoded
from hexstack._common.threads import Poll

from .named_files import NamedFile
from .process import Command, Run, raise_stack_limit, run_once
from .recipe import Recipe
from .source import Source
from .temporary import NO_ROOM, USE_ANOTHER, in_the_temporary_folder

_BLOCKED_BY_POLICY = 1260  # a Windows error, as from AppLocker
_CANNOT_START = (126, 127, 9009)  # exit statuses from sh, and from some forms of cmd
_BUILT_INTO_CMD = "call cd chdir copy echo exit for if pushd rem set start type"
_LONGEST_FILE_READ = 1 << 16


class Runner(Protocol):
    def run(self, text: str, time_limit: float, poll: Poll = None) -> Run: ...


@dataclass
class ShellCommand:
    line: str

    def __post_init__(self) -> None:
        raise_stack_limit()

    def run(self, text: str, time_limit: float, poll: Poll = None) -> Run:
        return run_once(Command(self.line, is_solution=True), time_limit, text, poll)

    def could_not_start(self, run: Run, windows: bool = os.name == "nt") -> bool:
        if not windows or run.status != 1 or run.stdout:
            return run.status in _CANNOT_START
        # cmd exits with 1 for a missing program, and says so in the user's language.
        first = "".join(re.findall(r'"([^"]+)"|([^\s"(@&|<>]+)|$', self.line)[0])
        return first.lower() not in _BUILT_INTO_CMD.split() and not shutil.which(first)


@dataclass
class Program:
    source: Source
    recipe: Recipe
    arguments: list[str]
    warnings: str  # the compiler's
    named_files: list[NamedFile]  # each that is inside a run's folder gets a copy of the input

    @in_the_temporary_folder()
    def run(self, text: str, time_limit: float, poll: Poll = None) -> Run:
        recipe = self.recipe
        with tempfile.TemporaryDirectory(dir=recipe.folder, ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            if self.source.language.is_script:
                (folder / recipe.file).write_bytes(recipe.text.encode())
            self._put_input(folder, text)
            given = set(folder.iterdir())
            run = self._run_in(folder, text, time_limit, poll)
            written = {} if run.stdout else _read(set(folder.iterdir()) - given)
        # Error messages should name the user's file, and not its copy in the run's folder.
        # On Windows a path may be spelt with either slash, and with backslashes doubled.
        spellings = r"[\\/]+".join(map(re.escape, [*str(folder).split(os.sep), ""]))
        stderr = recipe.with_users_names(re.sub(spellings, "", run.stderr))
        return run._replace(stderr=stderr, written=written)

    def _run_in(self, folder: Path, text: str, time_limit: float, poll: Poll) -> Run:
        recipe = self.recipe
        command = Command(
            self.arguments, folder, recipe.environment, recipe.unwanted_variables, is_solution=True
        )
        try:
            return run_once(command, time_limit, text, poll)
        except OSError as error:
            if Path(self.arguments[0]).is_relative_to(recipe.folder) and (why := _refusal(error)):
                raise InputError(why) from None
            raise

    def _put_input(self, folder: Path, text: str) -> None:
        names = {file.name for file in self.named_files if file.is_inside}
        for name in sorted(names, key=len, reverse=True):  # "data/in.txt" makes "data" a folder
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("xb") as file:
                    file.write(text.encode())
            except (OSError, ValueError) as error:  # a name that no file can have does no harm
                if isinstance(error, OSError) and error.errno in NO_ROOM:
                    raise


def _refusal(error: OSError) -> str | None:
    """Why the system would not start a program in the build's folder."""
    if isinstance(error, PermissionError) or getattr(error, "winerror", 0) == _BLOCKED_BY_POLICY:
        place = f"the temporary folder {tempfile.gettempdir()}"
        return f"{place} does not allow programs to run; {USE_ANOTHER}"
    # Python gives EINVAL for every Windows error that it does not know.
    if error.errno in (errno.EINVAL, errno.ENOENT):
        return (
            f"the solution's program could not start ({error.strerror}); a virus scanner, or "
            "Smart App Control on Windows, may have blocked or removed it"
        )
    return None


def _read(paths: set[Path]) -> dict[str, str]:
    texts = {}
    for path in sorted(filter(Path.is_file, paths)):
        with suppress(OSError), path.open("rb") as file:
            texts[path.name] = decoded(file.read(_LONGEST_FILE_READ))
    return texts
