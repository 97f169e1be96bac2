"""Tells a fault of the machine, such as a broken compiler or runtime, from a solution's fault.

The test is the same for every language: if a program that does nothing fails too, the machine is to
blame. That raises InputError with the cause, so that it never becomes a verdict.
"""

import re
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hexstack._common.checks import InputError

from .build import build, missing_tool
from .languages import BY_ENDING
from .process import Run, first_lines
from .program import Program, Runner, ShellCommand
from .recipe import CompileError
from .source import Source
from .temporary import in_the_temporary_folder

_SECONDS_TO_START = 30
# The words of a JVM or of the system's loader. These can come on any case, as when memory is short.
_FAILED_TO_START = re.compile(
    r"Error occurred during initialization of|Could not create the Java Virtual Machine"
    r"|UnsupportedClassVersionError|error while loading shared libraries|symbol lookup error"
    r"|version `[\w.]+' not found|Library not loaded: "
)
_MISSING_OR_OLD_DLL = (0xC0000135, 0xC0000139)  # exit statuses on Windows


def compiled(source: Source, folder: Path) -> Program:
    """As `build`, but a CompileError is raised only if the compiler works."""
    try:
        return build(source, folder)
    except (CompileError, InputError) as error:
        if source.path.suffix == ".C":  # C++ to a compiler, but it may be C with Caps Lock on
            with suppress(CompileError, InputError):
                return build(replace(source, language=BY_ENDING[".c"]), _folder_in(folder))
        if isinstance(error, CompileError):
            _empty_program(source, folder)
        raise


def check_that_it_started(runner: Runner, run: Run, is_first_case: bool) -> None:
    """For a run that crashed, hung or printed something other than an answer."""
    if isinstance(runner, ShellCommand) and is_first_case and runner.could_not_start(run):
        raise InputError(f"-c: the shell could not start the command: {run.stderr.strip()}")
    said_so = run.status != 0 and _FAILED_TO_START.search(run.stdout + run.stderr)
    if said_so or run.status in _MISSING_OR_OLD_DLL:
        raise InputError(f"the solution could not start on this machine: {run.summary}")
    if isinstance(runner, Program) and is_first_case:
        empty = _empty_program(runner.source, runner.recipe.folder).run("", _SECONDS_TO_START)
        if empty.stopped or empty.status or empty.stdout.strip():
            raise InputError(
                f"{runner.source.language.name} does not run properly on this machine, "
                f"even for an empty program: {empty.summary}"
            )


@in_the_temporary_folder()
def _folder_in(parent: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=parent))


def _empty_program(like: Source, parent: Path) -> Program:
    language, folder = like.language, _folder_in(parent)
    source = Source(folder / f"empty{language.endings[0]}", language, language.empty_program, None)
    try:
        return build(source, folder)
    except CompileError as error:
        state = f"is on PATH but does not run ({first_lines(str(error))})"
        raise missing_tool(language, language.tools, state) from None
