"""Commands for the user to paste into a shell."""

from __future__ import annotations

import os
import re
import shlex
import subprocess


def argument(path: str | os.PathLike[str]) -> str:
    """A path that no command takes for an option."""
    text = os.fspath(path)
    return os.path.join(".", text) if text.startswith("-") else text


def command_line(*arguments: str, windows: bool = os.name == "nt") -> str:
    return " ".join(map(_for_windows if windows else shlex.quote, ["hexstack", *arguments]))


def _for_windows(word: str) -> str:
    """`list2cmdline` quotes only for spaces, but cmd and PowerShell obey & ( ) ; and more."""
    if re.fullmatch(r"[\w.:\\/-]+", word):
        return word
    inner = subprocess.list2cmdline([f" {word}"])[2:-1]
    # cmd expands %NAME% even inside quotes, unless a caret outside them breaks it up.
    return '"' + (inner.replace("%", '"^%"') if word.count("%") > 1 else inner) + '"'
