"""What the judge needs to know of a problem."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from rich.text import Text

from hexstack._command.dice import Dice
from hexstack._common.lines import Lines

from .findings import Clue, Lesson, LogNote, Marks, Mistake
from .lab import Lab, Search
from .strict import StrictLines
from .verdict import Case, Trial

_QUICK_CASES = 16


class Package(NamedTuple):
    """A problem package without its test cases. The two programs are Python source."""

    title: str
    statement: str  # paragraphs, among which "Input" and "Output" are headings
    validator: str
    solution: str


class Problem(Protocol[Case]):
    name: str
    # A solution may log its steps on standard error. Both are empty if the problem has no such log.
    log_words: tuple[str, ...]  # a log line's first word, and then the names of its numbers
    log_pattern: str  # a regular expression for a log line
    step_words: str  # a format that names a marked step by its numbers; empty if none is marked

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
        """A few cases that can be traced by hand, with different answers."""

    def extremes(self) -> list[Case]:
        """A few cases that reach the ends of a solution's arrays."""

    def fresh(self, dice: Dice) -> Iterator[Case]:
        """Random cases, without end."""

    def mistakes(self) -> list[Mistake[Case]]: ...

    def lessons(self) -> dict[Case, Lesson]:
        """The suite's first cases, and what each teaches if it is the first to fail."""

    def shrink(self, search: Search[Case], dice: Dice) -> None: ...

    def clues(self, lab: Lab[Case], dice: Dice) -> list[Clue[Case]]:
        """What the failures have in common, the most telling first."""

    def log_notes(self, failure: Trial[Case]) -> list[LogNote]:
        """Where the solution's log of its steps first differs from the correct steps."""

    def show_arguments(self, failure: Trial[Case], file: str, index: int | None) -> list[str]:
        """The arguments of `hexstack show`. `index` counts from 1 in a file of several cases."""

    def explain(
        self, failure: Trial[Case], marks: Marks, arguments: list[str] | None
    ) -> Iterator[Text | str]:
        """The correct trace."""

    def package(self) -> Package: ...


def quick_cases(problem: Problem[Case]) -> list[Case]:
    """A few cases from all over the suite's first half, where the cases are small."""
    suite = list(problem.suite())
    return suite[:: max(len(suite) // (2 * _QUICK_CASES), 1)][:_QUICK_CASES]


def numbered(names: dict[Case, str]) -> dict[Case, str]:
    return {case: f"{i:03}-{name}" for i, (case, name) in enumerate(names.items(), 1)}


def case_label(problem: Problem[Case], case: Case, names: dict[Case, str]) -> str:
    """A case of the suite goes by its number, since the rest of its name would read as a hint."""
    suite = problem.suite()
    name = names.get(case) or suite.get(case)
    if case in suite and name == suite[case]:
        return f"case {list(suite).index(case) + 1}"
    return f"the case {name}" if name else "a case"


def not_among(known: Iterable[Case], cases: Iterable[Case]) -> Iterator[Case]:
    """The cases that are not `known`, each once, so that no case is counted twice."""
    seen = set(known)
    for case in cases:
        if case not in seen:
            seen.add(case)
            yield case
