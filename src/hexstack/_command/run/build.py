"""Turns a source into a program that runs it."""

import errno
import os
import re
import shutil
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from hexstack._command.files import readable
from hexstack._common.checks import InputError

from .languages import Language
from .named_files import named_files
from .process import raise_stack_limit
from .program import Program
from .recipe import CompileError, Recipe
from .source import Source

_PROGRAM_ENDINGS = (".exe", ".cmd", ".bat") if os.name == "nt" else ("",)
_DISK_FULL = re.compile("No space left on device|Disk quota exceeded|not enough space on the disk")
_ROOM_TO_COMPILE = 1 << 20
# On Windows these print a prompt or wait for a key; the original judge had no such commands.
_CONSOLE_COMMAND = re.compile(r"""(\bsystem\s*\(\s*["'])((?i:pause|cls)\b[^"'\n]*)""")


def build(source: Source, folder: Path, more_flags: Sequence[str] = ()) -> Program:
    """Compile a copy, in UTF-8, in an empty folder."""
    language = source.language
    tool = _tool(language, language.tools)
    # Blanked to the same length, so that offsets in the source's code stay true.
    text = _CONSOLE_COMMAND.sub(lambda call: call[1] + " " * len(call[2]), source.text)
    recipe = Recipe(source.path, source.code, tool, folder, f"solution{language.endings[0]}", text)
    language.adapt(recipe)
    recipe.flags += more_flags
    (folder / recipe.file).write_bytes(recipe.text.encode())
    warnings = _compile(language, recipe)
    arguments = _filled(language.run, recipe, entry=language.entry(recipe))
    if language.run[0][0] != "{":  # the compiler's own, since the first on PATH may be older
        arguments[0] = _tool(
            language, language.run[:1], [Path(tool).resolve().parent, Path(tool).parent]
        )
    if not source.text.strip():
        recipe.notes.append("The file is empty.")
    if source.encoding:
        recipe.notes.append(
            f"The source is saved as {source.encoding} and was read as that. "
            "Other tools expect UTF-8."
        )
    raise_stack_limit()
    return Program(source, recipe, arguments, warnings, named_files(source))


def _missing(language: Language, names: Sequence[str], state: str) -> InputError:
    return InputError(
        f"a {language.name} solution needs {' or '.join(names)}, which {state}; "
        f"install {language.source_of_tools}, or build the solution yourself and use -c COMMAND"
    )


def _tool(language: Language, names: Sequence[str], first_folders: Sequence[Path] = ()) -> str:
    """Not by `shutil.which` alone, which on Windows takes a node.js in the current folder."""
    folders = [*map(str, first_folders), *(f for f in os.get_exec_path() if f not in ("", "."))]
    for name in names:
        paths = (Path(f, name + ending) for f, ending in product(folders, _PROGRAM_ENDINGS))
        for path in [name] if os.path.isabs(name) else map(os.path.abspath, paths):
            if shutil.which(path):
                return path
    raise _missing(language, names, "is not on PATH")


def _filled(command: Sequence[str], recipe: Recipe, **more: str) -> list[str]:
    values = {"tool": [recipe.tool], "file": [recipe.file], "flags": recipe.flags}
    values |= {name: [value] for name, value in more.items()}
    return [word for part in command for word in values.get(part.strip("{}"), [part])]


def _compile(language: Language, recipe: Recipe) -> str:
    """What the compiler said, if it succeeded."""
    errors = []
    for standard in language.standards:
        run = recipe.run(*_filled(language.compile, recipe), *standard.split())
        if not (run.stopped or run.status):
            return run.stderr
        errors.append(
            f"the compiler {run.stopped.value}" if run.stopped else run.stderr + run.stdout
        )
    is_blamed = _DISK_FULL.search(errors[0]) and not _DISK_FULL.search(recipe.text)
    if is_blamed or shutil.disk_usage(recipe.folder).free < _ROOM_TO_COMPILE:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(recipe.folder.parent))
    # macOS has stand-ins on PATH for compilers that are not installed.
    if all(recipe.run(recipe.tool, flag).status for flag in ("--version", "-version")):
        raise _missing(language, language.tools, "is on PATH but does not run")
    message = (
        errors[0]
        .replace(f"{recipe.folder.resolve()}/", "")
        .replace(recipe.file, readable(recipe.original.name))
    )
    raise CompileError(message or f"the compiler exited with status {run.status}")
