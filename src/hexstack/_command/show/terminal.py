"""Prints lines of text, in colour on a terminal. The text must make sense without its colour."""

import errno
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE)  # by default, rich would exit with status 1


def show(lines: Iterable[Text | str]) -> None:
    # Lines are never wrapped: that would garble a board, and split a sentence that is piped on.
    console = _Console(soft_wrap=True, markup=False, highlight=False, emoji=False)
    for line in lines:
        console.print(line)
