"""The packed form of a position, as position.pxd lays it out."""

from array import array
from itertools import chain

from .._position import Piece, Position
from .move_py import Table


def unpacked_position(packed: bytes) -> Position:
    fields = iter(memoryview(packed).cast("h"))
    return tuple(map(Piece._make, zip(fields, fields, fields, fields, strict=True)))


def piece_on(table: Table, piece: int) -> Piece:
    cell, step = table.cells[piece], table.steps[piece]
    direction = (1, -1, -table.width, table.width).index(step) + 1
    return Piece(*divmod(cell, table.width), direction, table.stacks[cell].index(piece))


def packed_position(table: Table) -> bytes:
    pieces = (piece_on(table, piece) for piece in table.pieces)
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
