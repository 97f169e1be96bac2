"""Turns a source into a program that runs it."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from hexstack._common.checks import InputError

from .languages import Language
from .named_files import named_files
from .process import Command, raise_stack_limit, run_once
from .program import Program
from .recipe import CompileError, Recipe
from .source import Source

_COMPILE_SECONDS = 120
# On Windows these print a prompt or wait for a key; the original judge had no such commands.
_CONSOLE_COMMAND = re.compile(r"""(\bsystem\s*\(\s*["'])((?i:pause|cls)\b[^"'\n]*)""")
# The compiler's own files go where they are removed, also after Ctrl-C; its messages are read.
_COMPILER_ENVIRONMENT = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], ".") | {"LANGUAGE": "en"}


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
    if language.run[0][0] != "{":
        arguments[0] = _tool(language, language.run[:1])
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
        "install it, or build the solution yourself and use -c COMMAND"
    )


def _tool(language: Language, names: Sequence[str]) -> str:
    for name in names:
        if path := shutil.which(name):
            return str(Path(path).absolute())
    raise _missing(language, names, "is not on PATH")


def _filled(command: Sequence[str], recipe: Recipe, **more: str) -> list[str]:
    values = {"tool": [recipe.tool], "file": [recipe.file], "flags": recipe.flags}
    values |= {name: [value] for name, value in more.items()}
    return [word for part in command for word in values.get(part.strip("{}"), [part])]


def _compile(language: Language, recipe: Recipe) -> str:
    """What the compiler said, if it succeeded."""
    errors = []
    for standard in language.standards:
        arguments = [*_filled(language.compile, recipe), *standard.split()]
        run = run_once(Command(arguments, recipe.folder, _COMPILER_ENVIRONMENT), _COMPILE_SECONDS)
        if not (run.stopped or run.status):
            return run.stderr
        errors.append(
            f"the compiler {run.stopped.value}" if run.stopped else run.stderr + run.stdout
        )
    # macOS has stand-ins on PATH for compilers that are not installed.
    if all(run_once(Command([recipe.tool, flag]), 60).status for flag in ("--version", "-version")):
        raise _missing(language, language.tools, "is on PATH but does not run")
    message = (
        errors[0]
        .replace(f"{recipe.folder.resolve()}/", "")
        .replace(recipe.file, recipe.original.name)
    )
    raise CompileError(message or f"the compiler exited with status {run.status}")
