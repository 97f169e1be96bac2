"""What each problem's folder offers the commands. `Judging` is a `_judge.problem.Problem`.

`options()` lists the part's own options, and those that the user gave come back as keywords.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import Any, Protocol

from rich.text import Text

from .._base.arguments import Option
from .._base.dice import Dice
from .._base.lines import Lines


class Solving(Protocol):
    def options(self) -> list[Option]: ...

    def answers(
        self, lines: Lines, jobs: int | None, as_json: bool, **given: Any
    ) -> Generator[str, None, None]:
        """The output, in parts of whole lines."""


class View(Protocol):
    def text(self) -> Iterator[Text | str]: ...

    def json(self) -> Iterator[str]: ...

    def svg(self) -> str: ...

    def page(self) -> str: ...


class Showing(Protocol):
    subject: str  # what the command's argument is, for its help

    def options(self) -> list[Option]: ...

    def view(self, subject: str | None, **given: Any) -> View: ...


class Generating(Protocol):
    def options(self) -> list[Option]: ...

    def text(self, dice: Dice, **given: Any) -> str | None:
        """One legal input; or None, after saying why, if a search gave up."""
