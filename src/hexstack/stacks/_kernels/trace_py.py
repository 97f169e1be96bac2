"""A game move by move, as objects or as positions. trace_c.pyx is its twin."""

from array import array
from collections.abc import Iterator
from itertools import chain

from hexstack._common.cells import RED

from .._position import Move, Rule
from .move_py import Table
from .position import packed_position, piece_on, take_position, unpacked_position


def moves(game: bytes, bottom_only: bool, position: bytes | None, limit: int) -> Iterator[Move]:
    """Each Move, from a packed position or from the start."""
    table = Table(game, bottom_only)
    if position is not None:
        take_position(table, position)
    pieces = list(unpacked_position(packed_position(table)))
    for turn in range(1, limit + 1):
        for piece in range(len(pieces)):
            source, step = table.cells[piece], table.steps[piece]
            load = table.stacks[source][pieces[piece].level :]
            ends = table.move_piece(piece + 1)
            target = table.cells[piece]
            on_red = target != source and table.colours[target] == RED
            if table.steps[piece] != step:
                rule: Rule = "turned" if target != source else "blocked"
            else:
                rule = "red" if on_red else "white" if target != source else "not at the bottom"
            for rider in load:
                pieces[rider] = piece_on(table, rider)
            yield Move(
                turn,
                piece + 1,
                tuple([rider + 1 for rider in load]),
                divmod(source, table.width),
                divmod(target, table.width),
                rule,
                on_red,
                ends,
                tuple(pieces),
            )
            if ends:
                return


def positions(game: bytes, bottom_only: bool, turns: int) -> bytearray:
    """The packed position after each move of that many turns, end to end."""
    result = bytearray()
    for move in moves(game, bottom_only, None, turns):
        result += array("h", chain.from_iterable(move.position))
    return result
