"""Finds a language's compiler, and builds a source file into a program."""

import errno
import os
import re
import shutil
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from hexstack._command.files import readable
from hexstack._common.checks import InputError

from . import native
from .languages import Language
from .named_files import named_files
from .process import Command, first_lines, raise_stack_limit, run_once
from .program import Program
from .recipe import CompileError, Recipe, error_line
from .source import Source
from .temporary import in_the_temporary_folder

_PROGRAM_ENDINGS = (".exe", ".cmd", ".bat") if os.name == "nt" else ("",)
_NO_ROOM = re.compile(  # what compilers say when the machine is to blame
    r"(?im)^.*(No space left on device|Disk quota exceeded|not enough space on the disk"
    r"|File ?size limit exceeded|File too large).*"
)
_PROBE_SECONDS = 60
_ROOM_TO_COMPILE = 1 << 20
# On Windows these print a prompt or wait for a key; the original judge had no such commands.
_CONSOLE_COMMAND = re.compile(r"""(\bsystem\s*\(\s*["'])((?i:pause|cls)\b[^"'\n]*)""")


@in_the_temporary_folder()
def build(source: Source, folder: Path, more_flags: Sequence[str] = ()) -> Program:
    """Compile a UTF-8 copy of the source in `folder`, which must be empty."""
    language = source.language
    tool = _tool(language, language.tools)
    # Blanked to the same length, so that offsets in the source's code stay true.
    text = _CONSOLE_COMMAND.sub(lambda call: call[1] + " " * len(call[2]), source.text)
    recipe = Recipe(source.path, source.code, tool, folder, f"solution{language.endings[0]}", text)
    recipe.unwanted_variables = language.unwanted_variables
    language.adapt(recipe)
    recipe.flags += more_flags
    (folder / recipe.file).write_bytes(recipe.text.encode())
    warnings = _compile(language, recipe)
    if language.runs_on_java:  # prefer the compiler's own, since the first on PATH may be older
        homes = [Path(tool).resolve().parent, Path(tool).parent, *_java_home()]
        recipe.tool = _tool(language, ["java"], homes)
    arguments = _filled(language.run, recipe, entry=language.entry(recipe))
    if not source.text.strip():
        recipe.notes.append("The file is empty.")
    if source.encoding:
        recipe.notes.append(
            f"The source is saved as {source.encoding}. The judge can read that, "
            "but other tools expect UTF-8."
        )
    raise_stack_limit()
    return Program(source, recipe, arguments, warnings, named_files(source))


def missing_tool(language: Language, names: Sequence[str], state: str) -> InputError:
    return InputError(
        f"a {language.name} solution needs {' or '.join(names)}, which {state}; "
        f"install {language.source_of_tools}, or build the solution yourself and use -c COMMAND"
    )


def _java_home() -> list[Path]:
    return [Path(home, "bin")] if (home := os.environ.get("JAVA_HOME")) else []


def _tool(language: Language, names: Sequence[str], first_folders: Sequence[Path] = ()) -> str:
    """`shutil.which` alone will not do: on Windows it takes node.js in the current folder."""
    on_path = [Path(folder) for folder in os.get_exec_path() if folder not in ("", ".")]
    folders = [*first_folders, *on_path, *_java_home()]
    state = "is not on PATH"
    for name in names:
        paths = (Path(f, name + ending) for f, ending in product(folders, _PROGRAM_ENDINGS))
        for path in filter(
            shutil.which, [name] if os.path.isabs(name) else map(os.path.abspath, paths)
        ):
            # With no JDK, macOS has stubs for these two, which only print an error.
            probe = {"java": "-version", "javac": "-J-version"}.get(name)
            if not probe:
                return path
            command = Command([path, probe], unwanted_variables=language.unwanted_variables)
            if not (run := run_once(command, _PROBE_SECONDS)).status:
                return path
            state = f"is on PATH but does not run ({run.summary}), and JAVA_HOME names no other JDK"
    raise missing_tool(language, names, state)


def _filled(command: Sequence[str], recipe: Recipe, **more: str) -> list[str]:
    values = {"tool": [recipe.tool], "file": [recipe.file], "flags": recipe.flags}
    values |= {name: [value] for name, value in more.items()}
    return [word for part in command for word in values.get(part.strip("{}"), [part])]


def _compile(language: Language, recipe: Recipe) -> str:
    """Returns the compiler's warnings, or raises CompileError."""
    first, *others = language.standards
    warnings, error = _attempt(language, recipe, first)
    if error and first == native.USUAL_CPP and native.is_the_compilers_fault(recipe, error):
        if not native.mend_with_our_header(recipe):
            return _with_an_old_compiler(language, recipe)
        warnings, error = _attempt(language, recipe, first)
    if not error:
        return warnings
    for standard in others:
        warnings, next_error = _attempt(language, recipe, standard)
        if next_error:
            continue
        if standard == native.OLD_CPP:
            name = re.search(r"reference to \W(\w+)\W is ambiguous", error)
            cure = f"rename `{name[1]}`" if name else "fix the errors that C++17 gives"
            recipe.notes.append(f"It compiles only up to C++14. Submit it as C++14, or {cure}.")
        return warnings
    raise CompileError(recipe.with_users_names(error), recipe.text, readable(recipe.original.name))


def _with_an_old_compiler(language: Language, recipe: Recipe) -> str:
    """An error is then no verdict, since the solution may be right as C++17."""
    warnings, error = _attempt(language, recipe, native.OLD_CPP)
    if error:
        cause = first_lines(error_line(recipe.with_users_names(error)))
        raise InputError(
            f"{recipe.tool} cannot compile even an empty program as C++17, so install a newer "
            f"compiler; as C++14, it says: {cause}"
        )
    return warnings


def _attempt(language: Language, recipe: Recipe, standard: str) -> tuple[str, str]:
    """The compiler's warnings, and its error message. The message is empty if it succeeded."""
    run = recipe.run(*_filled(language.compile, recipe), *standard.split())
    if not (run.stopped or run.status):
        return run.stderr, ""
    said = "" if run.stopped else run.stderr + run.stdout
    if shutil.disk_usage(recipe.folder).free < _ROOM_TO_COMPILE:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if (line := _NO_ROOM.search(said)) and not _NO_ROOM.search(recipe.text):
        words = "".join(filter(str.isprintable, line[0]))
        # MinGW also says "no space" if it is installed in a folder with a Korean name.
        raise InputError(
            f"{recipe.tool} failed through a fault of this machine. Free some disk space, or "
            f"install it in a folder whose path has only English letters. It says: {words}"
        )
    return "", said.replace(f"{recipe.folder.resolve()}/", "") or f"the compiler {run.ending}"
