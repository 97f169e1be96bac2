"""Where the pieces stand."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from hexstack._common.pickling import by_public_name

Cell = tuple[int, int]


class Piece(NamedTuple):
    """Where a piece is, and which way it faces. Level 0 is the bottom of a stack.

    >>> next(trace(Game([[0, 0], [0, 0]], [(1, 1, 4)]))).position
    (Piece(row=2, column=1, direction=4, level=0),)
    """

    row: int
    column: int
    direction: int
    level: int

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)


Position = tuple[Piece, ...]


def start_of(pieces: Iterable[tuple[int, int, int]]) -> Position:
    return tuple(Piece(*piece, level=0) for piece in pieces)


def stacks_of(position: Position) -> dict[Cell, tuple[int, ...]]:
    """The pieces on each occupied cell, bottom first."""
    stacks: dict[Cell, tuple[int, ...]] = {}
    for i, piece in sorted(enumerate(position, 1), key=lambda entry: entry[1].level):
        stacks[piece[:2]] = (*stacks.get(piece[:2], ()), i)
    return stacks
