"""Finds which sources need other files."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hexstack._command.run.imports import imports
from hexstack._command.run.languages import BY_ENDING
from hexstack._command.run.recipe import CompileError
from hexstack._command.run.source import read_source

_BEFORE_A_FILES_NAME = re.compile(r"\b(include|require|import|from)[\s(]*$")  # in C or JavaScript
_NOT_FOUND = re.compile(
    r"(?:module named|module|from) '([^']+)'"  # Python and Node
    r"|error: '?(.+?)(?:: No such file|' file not found)"  # GCC and clang
)


def missed_neighbours(source: Path, errors: str) -> list[str]:
    """The files beside a source that it did not find, when it was kept apart from them."""
    names = {"".join(groups) for groups in _NOT_FOUND.findall(errors)}
    paths = {source.parent / (name + ending) for name in names for ending in ("", source.suffix)}
    return sorted(path.name for path in paths - {source} if os.path.exists(path))


def importers(code: dict[Path, list[Path]]) -> dict[Path, set[Path]]:
    """For each entry of a folder, the sources that use it. `code` has each entry's own sources."""
    names = {entry: {name for file in code[entry] for name in _names_in(file)} for entry in code}
    found: dict[Path, set[Path]] = {entry: set() for entry in code}
    # Any other subfolder may be a classmate's, whose imports must not count.
    for start in (entry for entry in code if os.path.isfile(entry) or entry.name == "src"):
        used = [start]
        for entry in used:  # the list grows as the loop goes
            used += [other for other in code if other.name in names[entry] and other not in used]
        for entry in used[1:]:
            found[entry].update(code[start])
    return found


def _names_in(path: Path) -> Iterator[str]:
    """The files and folders near a source that its imports and includes may mean."""
    if path.suffix.lower() not in BY_ENDING or not os.path.isfile(path):
        return
    with suppress(OSError, CompileError):  # its own row will say why
        source = read_source(path)
        names = [name.lstrip(".").partition(".")[0] for name, _ in imports(source.code)]
        for start, _, name in source.literals:
            if _BEFORE_A_FILES_NAME.search(source.code[max(0, start - 20) : start]):
                names.append(name.lstrip("./").partition("/")[0])
        yield from (name + ending for name in names for ending in ("", path.suffix))
