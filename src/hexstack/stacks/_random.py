"""Seeded random games in bulk."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, SupportsIndex

from hexstack._common.checks import InputError, describe, whole

from . import _kernels
from ._chunks import CHUNK_BYTES
from ._record import MAX_PIECES, MAX_SIZE

_ROLLS = 1 << 16
_MOST_GAMES = 10**9
_LAST_START = 10**18


def random_arrays(
    count: SupportsIndex,
    *,
    size: SupportsIndex = 12,
    pieces: SupportsIndex = 10,
    red: float | None = None,
    blue: float | None = None,
    seed: SupportsIndex | None = None,
) -> tuple[memoryview, memoryview]:
    """Random games, as the boards and pieces that `solve_arrays` takes.

    Args:
        count: how many games, M. A larger count begins with the same games.
        size: N, 1 to 200.
        pieces: K, 1 to 10,000 and at most N * N. Their cells and directions are uniform.
        red: each cell's chance of red; by default, half of what blue leaves.
        blue: each cell's chance of blue; by default, a tenth of what red leaves.
        seed: the same integer gives the same games on every machine and backend.

    Returns:
        Writable views of bytes, M x N x N and M x K x 3. `numpy.asarray` copies neither.

    Raises:
        InputError: an argument is out of range, or `red` and `blue` are more than 1 together.

    >>> boards, pieces = random_arrays(1000, size=6, pieces=5, red=0.3, blue=0.1, seed=1)
    >>> boards.shape, pieces.shape
    ((1000, 6, 6), (1000, 5, 3))
    """
    return random_shard(count, size, pieces, red, blue, seed, 0, lambda _: None)


def random_shard(
    count: object,
    size: object,
    pieces: object,
    red: float | None,
    blue: float | None,
    seed: object,
    first: object,
    check_bytes: Callable[[int], None],
) -> tuple[memoryview, memoryview]:
    first = whole(first, "start", 0, _LAST_START)
    games, size = whole(count, "count", 0, _MOST_GAMES), whole(size, "size", 1, MAX_SIZE)
    each = whole(pieces, "pieces", 1, min(size * size, MAX_PIECES))
    blue_below, red_below = _bounds(red, blue)
    state = int.from_bytes(os.urandom(8), "little") if seed is None else whole(seed, "seed") % 2**64
    check_bytes(games * (size * size + 3 * each))
    held = max(games, 1)  # a view cannot be cast to an empty shape, but can be cut to one
    boards, starts = bytearray(held * size * size), bytearray(held * each * 3)
    step = CHUNK_BYTES // (size * size) + 1  # short enough for Ctrl-C
    for start in range(0, games, step):
        stop = min(games, start + step)
        _kernels.random.fill(
            boards, starts, start, stop, size, each, blue_below, red_below, state, first
        )
    return (
        memoryview(boards).cast("B", (held, size, size))[:games],
        memoryview(starts).cast("B", (held, each, 3))[:games],
    )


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
