"""The spiral, as the judge sees it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from rich.text import Text

from hexstack import spiral
from hexstack._command.dice import Dice
from hexstack._command.judge.findings import Clue, Lesson, LogNote, Marks, Mistake
from hexstack._command.judge.lab import Lab, Search
from hexstack._command.judge.problem import Package, numbered
from hexstack._command.judge.strict import StrictLines
from hexstack._command.judge.verdict import Trial
from hexstack._common.checks import checked_int
from hexstack._common.lines import Lines
from hexstack.spiral._parse import read_queries

from . import QUERIES, TILE, clues, mistakes, queries, shrink
from .queries import Queries, as_text
from .terminal import spiral_lines

_ASSETS = Path(__file__).with_name("assets")


def _tile_to_show(failure: Trial[Queries]) -> int:
    return next(iter(clues.wrong_tiles(failure)), max(failure.case))


class SpiralProblem:
    log_words: tuple[str, ...] = ()
    log_pattern = step_words = ""

    def __init__(self, name: str) -> None:
        self.name = name

    def text(self, case: Queries) -> str:
        return as_text(case)

    def answers(self, case: Queries) -> Sequence[int]:
        return spiral.tiles(case)

    def describe(self, case: Queries) -> str:
        return (
            f"tile {case[0]}" if len(case) == 1 else f"{len(case)} queries up to tile {max(case)}"
        )

    def read(self, lines: Lines) -> list[Queries]:
        case = tuple(read_queries(lines))
        checked_int(len(case), "count of queries, by the statement", *QUERIES)
        checked_int(max(case), "tile number, by the statement", *TILE)
        return [case]

    def check_format(self, lines: StrictLines) -> None:
        (count,) = lines.numbers(1, "the count of queries")
        checked_int(count, "count of queries", *QUERIES)
        for i in range(1, count + 1):
            (n,) = lines.numbers(1, f"tile number {i} of {count}")
            checked_int(n, "tile number", *TILE)

    def suite(self) -> dict[Queries, str]:
        return self._suite

    @cached_property
    def _suite(self) -> dict[Queries, str]:
        return numbered(queries.suite())

    def samples(self) -> list[Queries]:
        return [(2, 3, 5), (6, 7, 8, 9), (13, 11, 19)]

    def extremes(self) -> list[Queries]:
        return [(1,), (TILE[1],), queries.blocks()[-1]]

    def fresh(self, dice: Dice) -> Iterator[Queries]:
        while True:
            count = dice.choice([1, 2, 3, 10, None])
            yield queries.random_queries(dice, count, dice.between(1, 10 ** dice.between(2, 4)))

    def mistakes(self) -> list[Mistake[Queries]]:
        return mistakes.mistakes()

    def lessons(self) -> dict[Queries, Lesson]:
        """The spiral has no lessons: its suite asks for the tiles in order."""
        return {}

    def shrink(self, search: Search[Queries], dice: Dice) -> None:
        shrink.shrink(search)

    def clues(self, lab: Lab[Queries], dice: Dice) -> list[Clue[Queries]]:
        return clues.clues(lab, dice)

    def log_notes(self, failure: Trial[Queries]) -> list[LogNote]:
        return []

    def show_arguments(self, failure: Trial[Queries], file: str, index: int | None) -> list[str]:
        return [self.name, str(_tile_to_show(failure))]

    def explain(
        self, failure: Trial[Queries], marks: Marks, arguments: list[str] | None
    ) -> Iterator[Text | str]:
        return spiral_lines(_tile_to_show(failure))

    def package(self) -> Package:
        names = "statement.txt", "validator.py", "accepted.py"
        return Package("The resource spiral", *((_ASSETS / name).read_text() for name in names))
