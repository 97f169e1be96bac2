"""Expands wildcards in file names, and quotes the commands that a user will paste into a shell."""

import os
import re
import shlex
import subprocess
from glob import escape, glob


def expanded(paths: list[str]) -> list[str]:
    """Windows shells leave `*.in` to the program. A name that matches nothing stays as it is."""

    def matches(path: str) -> list[str]:
        pattern = escape(path).replace("[*]", "*").replace("[?]", "?")
        return [] if os.path.lexists(path) else sorted(glob(pattern))

    return [match for path in paths for match in matches(path) or [path]]


def argument(path: str | os.PathLike[str]) -> str:
    """The path, written so that no command mistakes it for an option."""
    text = os.fspath(path)
    return os.path.join(".", text) if text.startswith("-") else text


def command_line(*arguments: str, windows: bool = os.name == "nt") -> str:
    return " ".join(quoted(word, windows) for word in ["hexstack", *arguments])


def quoted(word: str, windows: bool = os.name == "nt") -> str:
    return _for_windows(word) if windows else shlex.quote(word)


def _for_windows(word: str) -> str:
    """`list2cmdline` quotes only for spaces, but cmd and PowerShell obey & ( ) ; and more."""
    if re.fullmatch(r"[\w.:\\/-]+", word):
        return word
    inner = subprocess.list2cmdline([f" {word}"])[2:-1]
    # cmd expands %NAME% even inside quotes, unless a caret outside them breaks it up.
    return '"' + (inner.replace("%", '"^%"') if word.count("%") > 1 else inner) + '"'
