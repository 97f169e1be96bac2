"""Packs games from Python values. pack_c.pyx is its twin."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

from hexstack._common.buffers import native
from hexstack._common.checks import InputError, counted
from hexstack._common.game_limits import FULL_HEIGHT, MAX_PIECES, MAX_SIZE

from .._checks import GameChecker, checked_position, in_order, not_a_game

LIMITS = FULL_HEIGHT, MAX_SIZE, MAX_PIECES


def pack_game(board: object, pieces: object) -> bytes:
    """The packed game, once it is checked."""
    rows = in_order(board, "board", f"1 to {MAX_SIZE} rows", MAX_SIZE)
    starts = in_order(pieces, "pieces", f"1 to {MAX_PIECES:,} pieces", MAX_PIECES)
    checker = GameChecker(len(rows), len(starts))
    for i, row in enumerate(rows, 1):
        checker.add_row(in_order(row, f"row {i}", counted(len(rows), "colour"), MAX_SIZE))
    for i, start in enumerate(starts, 1):
        checker.add_piece(in_order(start, f"piece {i}", "(row, column, direction)", MAX_SIZE))
    return checker.packed()


def pack_games(boards: memoryview, pieces: memoryview, games: int, first_index: int) -> bytes:
    """A chunk, from views of M x N x N and M x K x 3, where M is `games` or 1.

    An error counts games from `first_index`.
    """
    packed = []
    pairs = zip(cycle(native(boards).tolist()), cycle(native(pieces).tolist()))
    for index, (board, starts) in enumerate(islice(pairs, games), first_index):
        try:
            packed.append(pack_game(board, starts))
        except InputError as error:
            raise InputError(f"game at index {index}: {error}") from None
    return b"".join(packed)


def pack_position(game: bytes, position: object) -> bytes:
    """The packed position of a game that has not ended, once it is checked."""
    return checked_position(game, position)


def gather(items: Iterator[Any], kind: type[Any], length: int, first_index: int) -> list[bytes]:
    """The packed form of the next items, until there are `length` bytes of them.

    `kind` is Game, or bytes for items that are packed already.
    """
    held = []
    for index, item in enumerate(items, first_index):
        if not isinstance(item, kind):
            raise InputError(f"game at index {index}: {not_a_game(item)}")
        held.append(item if kind is bytes else item._packed)
        length -= len(held[-1])
        if length <= 0:
            break
    return held
