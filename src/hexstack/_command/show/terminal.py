"""Prints lines of text, in colour on a terminal. The text must make sense without its colour."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text


def show(lines: Iterable[Text | str]) -> None:
    # Lines are never wrapped: that would garble a board, and split a sentence that is piped on.
    console = Console(soft_wrap=True, markup=False, highlight=False, emoji=False)
    for line in lines:
        console.print(line)
