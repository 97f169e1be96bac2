"""Where the pieces stand, and how a move changes that."""

from array import array
from itertools import chain
from typing import Any, Literal, NamedTuple

from hexstack._common.pickling import by_public_name

from ._move_py import Table

Cell = tuple[int, int]
Rule = Literal["white", "red", "turned", "blocked", "not at the bottom"]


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


class Move(NamedTuple):
    """One piece's move. `load` is the piece and all above it, bottom first, before the move.

    `reversed` says that the load landed on red, `ends` that the game ended with this move, and
    `position[i]` is piece i + 1 after it.

    >>> move = next(trace(Game([[0, 1], [0, 0]], [(1, 1, 2)])))
    >>> move.rule, move.target, move.reversed
    ('turned', (1, 2), True)
    """

    turn: int
    piece: int
    load: tuple[int, ...]
    source: Cell
    target: Cell
    rule: Rule
    reversed: bool
    ends: bool
    position: tuple[Piece, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)


# A packed position is K times (row, column, direction, level), as native 16-bit integers.
def unpacked_position(packed: bytes) -> Position:
    fields = iter(memoryview(packed).cast("h"))
    return tuple(map(Piece._make, zip(fields, fields, fields, fields, strict=True)))


def piece_on(table: Table, piece: int) -> Piece:
    cell, step = table.cells[piece], table.steps[piece]
    direction = (1, -1, -table.width, table.width).index(step) + 1
    return Piece(*divmod(cell, table.width), direction, table.stacks[cell].index(piece))


def packed_position(table: Table) -> bytes:
    pieces = (piece_on(table, piece) for piece in range(len(table.cells)))
    return array("h", chain.from_iterable(pieces)).tobytes()


def take_position(table: Table, packed: bytes) -> None:
    if len(packed) != 8 * len(table.cells):
        raise ValueError("the position is for another game")
    table.stacks[:] = [()] * len(table.stacks)
    step_of = (0, 1, -1, -table.width, table.width)
    for i, piece in sorted(enumerate(unpacked_position(packed)), key=lambda entry: entry[1].level):
        cell = table.width * piece.row + piece.column
        table.cells[i], table.steps[i] = cell, step_of[piece.direction]
        table.stacks[cell] = table.stacks[cell] + (i,) if piece.level else table.alone[i]
