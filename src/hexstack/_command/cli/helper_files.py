"""Finds the sources that only serve another source, which imports or includes them."""

import os
import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from hexstack._command.run.imports import imports
from hexstack._command.run.languages import BY_ENDING
from hexstack._command.run.recipe import CompileError
from hexstack._command.run.source import read_source

_BEFORE_A_FILES_NAME = re.compile(r"\b(include|require|import|from)[\s(]*$")  # in C or JavaScript
_TEST = re.compile(r"(?i)tests?(_.*)?|.*[_.]test")  # a test imports the solution itself


def helpers_among(files: list[Path]) -> set[Path]:
    """Sources that import each other are not helpers, since either may be the solution."""
    sources = {_plain(f): f for f in files if f.suffix.lower() in BY_ENDING and os.path.isfile(f)}
    names = {path: list(_names_in(path)) for path in sources}
    used = {start: _used_by(start, names) for start in sources}
    return {
        sources[path]
        for start in sources
        for path in used[start]
        if start not in used[path] and not _TEST.fullmatch(start.stem)
    }


def _used_by(start: Path, names: dict[Path, list[str]]) -> list[Path]:
    """The source, and all that it needs from its student's folder."""
    home = start.parent.parent if start.parent.name == "src" else start.parent
    used = [start]
    for path in used:  # the list grows as the loop goes
        for folder, name in product((start.parent, path.parent), names[path]):
            other = _plain(folder / name)
            if other in names and other not in used and other.is_relative_to(home):
                used.append(other)
    return used


def _plain(path: Path) -> Path:
    return Path(os.path.abspath(path))  # with no ".."


def _names_in(path: Path) -> Iterator[str]:
    """The relative paths of the files that a source may mean."""
    try:
        source = read_source(path)
    except (OSError, CompileError):
        return  # its own row will say why
    for start, _, name in source.literals:
        if _BEFORE_A_FILES_NAME.search(source.code[max(0, start - 20) : start]):
            yield from (name, name + path.suffix)
    for name, _ in imports(source.code):
        parts = name.lstrip(".").split(".")
        if name.partition(".")[0] not in sys.stdlib_module_names:  # no file replaces one of those
            for count in range(1, len(parts) + 1):
                module = "/".join(parts[:count])
                yield from (module + path.suffix, f"{module}/__init__.py")
