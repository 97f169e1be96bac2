"""A cell of the stacking game's board: its colour, and the stack on it."""

from collections.abc import Iterable

Cell = tuple[int, int]  # row and column, from 1

WHITE, RED, BLUE = range(3)


def stacks_of(position: Iterable[tuple[int, int, int, int]]) -> dict[Cell, tuple[int, ...]]:
    """The numbers of the pieces on each occupied cell, bottom first."""
    stacks: dict[Cell, tuple[int, ...]] = {}
    pieces = ((row, column, level, i) for i, (row, column, _, level) in enumerate(position, 1))
    for row, column, _, number in sorted(pieces):
        stacks[row, column] = (*stacks.get((row, column), ()), number)
    return stacks
