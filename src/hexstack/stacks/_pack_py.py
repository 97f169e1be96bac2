"""Packs games from Python values. _pack_c.pyx is its twin."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hexstack._common.buffers import native
from hexstack._common.checks import InputError, counted, describe

from ._packer import Packer, in_order
from ._record import MAX_PIECES, MAX_SIZE


def pack_game(board: object, pieces: object) -> bytes:
    """The packed game, once it is checked."""
    rows = in_order(board, "board", f"1 to {MAX_SIZE} rows", MAX_SIZE)
    starts = in_order(pieces, "pieces", f"1 to {MAX_PIECES:,} pieces", MAX_PIECES)
    packer = Packer(len(rows), len(starts))
    for i, row in enumerate(rows, 1):
        packer.add_row(in_order(row, f"row {i}", counted(len(rows), "colour"), MAX_SIZE))
    for i, start in enumerate(starts, 1):
        packer.add_piece(in_order(start, f"piece {i}", "(row, column, direction)", MAX_SIZE))
    return packer.packed()


def pack_games(boards: memoryview, pieces: memoryview, first_index: int) -> bytes:
    """A chunk, from views of M x N x N and M x K x 3. An error counts games from `first_index`."""
    packed = []
    games = zip(native(boards).tolist(), native(pieces).tolist(), strict=True)
    for index, (board, starts) in enumerate(games, first_index):
        try:
            packed.append(pack_game(board, starts))
        except InputError as error:
            raise InputError(f"game at index {index}: {error}") from None
    return b"".join(packed)


def gather(games: Iterator[Any], kind: Any, length: int, first_index: int) -> list[bytes]:
    """The packed forms of the next games, until they are `length` bytes. `kind` is Game."""
    held = []
    for index, game in enumerate(games, first_index):
        if not isinstance(game, kind):
            raise InputError(f"game at index {index}: found {describe(game)}, expected a Game")
        held.append(game._packed)
        length -= len(held[-1])
        if length <= 0:
            break
    return held
