"""What the judge needs to know of a problem."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol

from rich.text import Text

from hexstack._command.dice import Dice
from hexstack._common.lines import Lines

from .clues import Clue, Lab, Marks
from .strict import StrictLines
from .trials import Search
from .verdict import Case, Trial


@dataclass(frozen=True)
class Mistake(Generic[Case]):
    """A model of one way to make a mistake. Several may have the same habit."""

    habit: str
    gives: Callable[[Case, Sequence[int]], bool]  # whether it prints these answers for a case
    marks: Callable[[Case], Marks] = lambda _: {}  # where it first plays otherwise

    @property
    def sentence(self) -> str:
        return f"behaves as if it {self.habit}"


class Package(NamedTuple):
    """The parts of a problem package that are no cases. The programs are plain Python."""

    title: str
    statement: str  # paragraphs, among which "Input" and "Output" are headings
    validator: str
    solution: str


class Problem(Protocol[Case]):
    name: str
    log_words: tuple[str, ...]  # a line that a solution may print on standard error, if any
    log_pattern: str  # which matches those lines

    def text(self, case: Case) -> str: ...

    def answers(self, case: Case) -> Sequence[int]: ...

    def describe(self, case: Case) -> str: ...

    def read(self, lines: Lines) -> list[Case]:
        """The cases in a user's file, which must keep to the statement's limits."""

    def check_format(self, lines: StrictLines) -> None:
        """Read one case in the statement's exact format, or raise InputError."""

    def suite(self) -> dict[Case, str]:
        """The built-in cases with their names: any lessons, and then small ones first."""

    def samples(self) -> list[Case]:
        """A few that can be traced by hand, with different answers."""

    def extremes(self) -> list[Case]:
        """A handful that reach the ends of a solution's arrays."""

    def fresh(self, dice: Dice) -> Iterator[Case]: ...

    def mistakes(self) -> list[Mistake[Case]]: ...

    def mistake_pairs(self) -> Iterable[Mistake[Case]]: ...

    def lesson(self, case: Case, passed: Callable[[Case], bool]) -> Clue[Case] | None:
        """Where a failed case stands among the lessons, if it is one and all before it passed."""

    def shrink(self, search: Search[Case], dice: Dice) -> None: ...

    def clues(self, lab: Lab[Case], dice: Dice) -> list[Clue[Case]]:
        """What the failures have in common, the most telling first."""

    def remarks(self, failure: Trial[Case]) -> list[Clue[Case]]:
        """What this one failure shows by itself, such as where its log leaves the right play."""

    def show_arguments(self, failure: Trial[Case], file: str, index: int | None) -> list[str]:
        """Those of `hexstack show`, for a case that is alone in a file or is its `index`th."""

    def explain(
        self, failure: Trial[Case], marks: Marks, arguments: list[str] | None, is_whole: bool = True
    ) -> Iterator[Text | str]:
        """What should have happened: in the whole case, or at the marks alone."""

    def package(self) -> Package: ...


def numbered(names: dict[Case, str]) -> dict[Case, str]:
    return {case: f"{i:03}-{name}" for i, (case, name) in enumerate(names.items(), 1)}


def not_among(known: Iterable[Case], cases: Iterable[Case]) -> Iterator[Case]:
    """A case drawn twice must not count as two."""
    seen = set(known)
    for case in cases:
        if case not in seen:
            seen.add(case)
            yield case
