"""Seeded random games in bulk."""

from __future__ import annotations

import os
from collections.abc import Iterator
from math import prod
from operator import index
from typing import Any, SupportsIndex

from hexstack._common.checks import InputError, checked_int, describe
from hexstack._common.game_limits import MAX_PIECES, MAX_SIZE

from ._chunks import chunk_ranges
from ._game import Game
from ._kernels import kernels, record

_ROLLS = 1 << 16
_MOST_GAMES = 10**9
_LAST_START = 10**18


def random_games(
    count: SupportsIndex,
    *,
    size: SupportsIndex = 12,
    pieces: SupportsIndex = 10,
    red: float | None = None,
    blue: float | None = None,
    seed: SupportsIndex | None = None,
) -> list[Game]:
    """Random games. `random_arrays` gives the same ones as arrays.

    Args:
        count: how many games. A larger count begins with the same games.
        size: N, 1 to 200.
        pieces: K, 1 to 10,000 and at most N * N. Their cells and directions are uniform.
        red: each cell's chance of red; by default, half of what blue leaves.
        blue: each cell's chance of blue; by default, a tenth of what red leaves.
        seed: the same integer gives the same games on every machine and backend.

    Raises:
        InputError: an argument is out of range, or `red` and `blue` are more than 1 together.

    >>> [solve(game) for game in random_games(3, size=4, seed=1)]
    [2, 2, 2]
    """
    boards, starts = random_arrays(count, size=size, pieces=pieces, red=red, blue=blue, seed=seed)
    header = record.header(index(size), index(pieces))
    return [
        Game._from_packed(b"".join([header, boards[i : i + 1], starts[i : i + 1]]))
        for i in range(len(boards))
    ]


def random_arrays(
    count: SupportsIndex,
    *,
    size: SupportsIndex = 12,
    pieces: SupportsIndex = 10,
    red: float | None = None,
    blue: float | None = None,
    seed: SupportsIndex | None = None,
) -> tuple[memoryview, memoryview]:
    """The games of `random_games`, as the boards and pieces that `solve_arrays` takes.

    Args:
        count, size, pieces, red, blue, seed: as for `random_games`.

    Returns:
        Writable views of bytes, count x N x N and count x K x 3. `numpy.asarray` copies neither.

    Raises:
        InputError: as for `random_games`.

    >>> boards, pieces = random_arrays(1000, size=6, pieces=5, red=0.3, blue=0.1, seed=1)
    >>> boards.shape, pieces.shape
    ((1000, 6, 6), (1000, 5, 3))
    """
    games = RandomGames(count, size, pieces, red, blue, seed, 0)
    bytes(sum(map(prod, games.shapes)))  # fails at once if it cannot fit; otherwise costs nothing
    boards, starts = bytearray(), bytearray()
    for _, more_boards, more_starts in games:
        boards += more_boards
        starts += more_starts
    return _shaped(boards, games.shapes[0]), _shaped(starts, games.shapes[1])


def _shaped(data: bytearray, shape: tuple[int, int, int]) -> memoryview:
    """A view cannot be cast to an empty shape, but can be cut to one."""
    if data:
        return memoryview(data).cast("B", shape)
    return memoryview(bytearray(prod(shape[1:]))).cast("B", (1, *shape[1:]))[:0]


class RandomGames:
    """The checked options. Iterating gives each chunk's count of games, boards and pieces."""

    def __init__(
        self,
        count: object,
        size: object,
        pieces: object,
        red: float | None,
        blue: float | None,
        seed: object,
        first: object,
    ) -> None:
        self._first = checked_int(first, "start", 0, _LAST_START)
        games = checked_int(count, "count", 0, _MOST_GAMES)
        size = checked_int(size, "size", 1, MAX_SIZE)
        each = checked_int(pieces, "pieces", 1, min(size * size, MAX_PIECES))
        self.shapes, self._bounds = ((games, size, size), (games, each, 3)), _bounds(red, blue)
        if seed is None:
            seed = int.from_bytes(os.urandom(8), "little")
        self._seed = checked_int(seed, "seed") % 2**64

    def __iter__(self) -> Iterator[tuple[int, bytes, bytes]]:
        (games, size, _), (_, each, _) = self.shapes
        for indices in chunk_ranges(games, size, each):
            more, first = len(indices), self._first + indices.start
            yield more, *kernels().random_games(more, size, each, *self._bounds, self._seed, first)


def _bounds(red: float | None, blue: float | None) -> tuple[int, int]:
    red, blue = _share(red, "red"), _share(blue, "blue")
    blue = (1 - (red or 0)) / 10 if blue is None else blue
    red = (1 - blue) / 2 if red is None else red
    if red + blue > 1 + 1e-6:
        raise InputError(f"red and blue: found {red + blue:g} together, expected at most 1")
    return round(blue * _ROLLS), round((blue + red) * _ROLLS)


def _share(value: Any, name: str) -> float | None:
    try:
        if value is None or 0 <= value <= 1:
            return None if value is None else float(value)
    except (TypeError, ValueError):
        pass
    raise InputError(f"{name}: found {describe(value)}, expected a share from 0 to 1")
