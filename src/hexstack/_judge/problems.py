"""What the judge needs to know of each problem."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any, Protocol

from .. import spiral, stacks
from .._base.checks import counted, whole
from .._base.lines import Lines
from ..spiral._parse import as_text, read_queries
from ..stacks import Game
from ..stacks._parse import read_games
from . import limits, queries, shrink_spiral, shrink_stacks
from .dice import Dice
from .games import Shape, latest_ending
from .mistakes import Case, Mistake, spiral_mistakes, stacks_mistakes
from .queries import Queries
from .trials import Search


class Problem(Protocol[Case]):
    name: str

    def text(self, case: Case) -> str: ...

    def answers(self, case: Case) -> Sequence[int]: ...

    def describe(self, case: Case) -> str: ...

    def read(self, lines: Lines) -> list[Case]:
        """The cases in a user's file, which must keep to the statement's limits."""

    def suite(self) -> dict[Case, str]:
        """The built-in cases with their names, small ones first."""

    def fresh(self, dice: Dice) -> Iterator[Case]: ...

    def mistakes(self) -> list[Mistake[Case]]: ...

    def probes(self) -> list[Case]:
        """Cases that tell the known mistakes from each other, and from unknown ones."""

    def shrink(self, search: Search[Case], dice: Dice) -> None: ...


def _numbered(names: dict[Case, str]) -> dict[Case, str]:
    return {case: f"{i:03}-{name}" for i, (case, name) in enumerate(names.items(), 1)}


class Spiral:
    name = "spiral"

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
        whole(len(case), "count of queries, by the statement", *limits.QUERIES)
        whole(max(case), "tile number, by the statement", *limits.TILE)
        return [case]

    def suite(self) -> dict[Queries, str]:
        return _numbered(queries.suite())

    def fresh(self, dice: Dice) -> Iterator[Queries]:
        while True:
            count = dice.choice([1, 2, 3, 10, None])
            yield queries.random_queries(dice, count, dice.between(1, 10 ** dice.between(2, 4)))

    def mistakes(self) -> list[Mistake[Queries]]:
        return spiral_mistakes()

    def probes(self) -> list[Queries]:
        return [*queries.blocks()[:5], queries.random_queries(Dice("probe"), limits.QUERIES[1])]

    def shrink(self, search: Search[Queries], dice: Dice) -> None:
        shrink_spiral.shrink(search)


class Stacks:
    def __init__(self, name: str) -> None:
        self.name = name
        self.bottom_only = name == "stacks-bottom"

    def text(self, case: Game) -> str:
        return str(case)

    def answers(self, case: Game) -> Sequence[int]:
        return [stacks.solve(case, bottom_only=self.bottom_only)]

    def describe(self, case: Game) -> str:
        coloured = counted(len(shrink_stacks.coloured_cells(case)), "coloured cell")
        return f"{case.size} x {case.size} with {len(case.pieces)} pieces and {coloured}"

    def read(self, lines: Lines) -> list[Game]:
        games = read_games(lines)
        for i, game in enumerate(games, 1):
            whole(game.size, f"game {i}: N, by the statement", *limits.SIZE)
            whole(len(game.pieces), f"game {i}: K, by the statement", *limits.PIECES)
        return games

    def suite(self) -> dict[Game, str]:
        stored = files(__package__).joinpath(f"suite-{self.name}.txt").read_text()
        entries = (line.split(":") for line in stored.splitlines() if not line.startswith("#"))
        return _numbered({stacks.parse(text)[0]: name for name, text in entries})

    def fresh(self, dice: Dice) -> Iterator[Game]:
        while True:
            shape = Shape(size=dice.choice([4, 5, 12, None, None]))
            yield latest_ending(dice, shape, self.bottom_only, tries=dice.choice([1, 4, 12, 12]))

    def mistakes(self) -> list[Mistake[Game]]:
        return stacks_mistakes(self.bottom_only)

    def probes(self) -> list[Game]:
        return list(self.suite())

    def shrink(self, search: Search[Game], dice: Dice) -> None:
        shrink_stacks.shrink(search, dice, self.bottom_only)


def problem_named(name: str) -> Problem[Any]:
    return Spiral() if name == "spiral" else Stacks(name)
