"""What each problem's folder offers the commands.

Each part has `options()`, which lists its command-line options. The options that the user gave are
passed back to the part as keyword arguments.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from hexstack._command.arguments import Option
from hexstack._common.lines import Lines

if TYPE_CHECKING:
    from rich.text import Text

    from hexstack._command.dice import Dice
    from hexstack._command.judge.problem import Problem


class Solver(Protocol):
    def options(self) -> list[Option]: ...

    def answers(
        self, lines: Lines, jobs: int | None, as_json: bool, *_: Any, **given: Any
    ) -> Generator[str, None, None]:
        """The output, in pieces that each end with a whole line."""


class View(Protocol):
    def text(self) -> Iterator[Text | str]: ...

    def json(self) -> Iterator[str]: ...

    def svg(self) -> str: ...

    def page(self) -> str: ...


class Viewer(Protocol):
    subject: str  # what the command's argument is, for its help

    def options(self) -> list[Option]: ...

    def view(self, subject: str | None, *_: Any, **given: Any) -> View: ...


class InputMaker(Protocol):
    def options(self) -> list[Option]: ...

    def text(self, dice: Dice, *_: Any, **given: Any) -> str | None:
        """One legal input. If a search gives up, this prints the reason and returns None."""


class Entry(Protocol):
    name: str
    number: str  # on the Baekjoon Online Judge

    def version_details(self) -> list[str]:
        """What `hexstack --version` should say about this problem's solver on this machine."""

    def solver(self) -> Solver: ...

    def viewer(self) -> Viewer: ...

    def input_maker(self) -> InputMaker: ...

    def problem(self) -> Problem[Any]: ...
