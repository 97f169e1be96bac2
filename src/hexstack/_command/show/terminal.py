"""Prints lines of text. Colour only repeats what the characters say."""

import errno
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE)  # rich would exit with 1


def show(lines: Iterable[Text | str]) -> None:
    # Lines are never wrapped: a wrapped board is unreadable, and a piped sentence is one line.
    console = _Console(soft_wrap=True, markup=False, highlight=False, emoji=False)
    for line in lines:
        console.print(line)
