"""The cells of the stacking game's board: their coordinates, their colours and their stacks."""

from collections.abc import Iterable

Cell = tuple[int, int]  # row and column, from 1

WHITE, RED, BLUE = range(3)


def stacks_of(position: Iterable[tuple[int, int, int, int]]) -> dict[Cell, tuple[int, ...]]:
    """Map each occupied cell to its piece numbers, bottom first.

    `position` has the row, column, direction and level of each piece, starting with piece 1.
    """
    stacks: dict[Cell, tuple[int, ...]] = {}
    pieces = (
        (row, column, level, number)
        for number, (row, column, _direction, level) in enumerate(position, 1)
    )
    for row, column, _level, number in sorted(pieces):
        stacks[row, column] = (*stacks.get((row, column), ()), number)
    return stacks
