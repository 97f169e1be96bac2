"""Tile numbers, rings and axial coordinates, for flat-topped hexagons.

`q` grows to the east and `r` to the south.
"""

from __future__ import annotations

from typing import SupportsIndex

from hexstack._common.checks import InputError, checked_int, describe

MAX_TILE = 10**12

# The way along each side of a ring: north, north-west, south-west, south, south-east, north-east.
STEPS = ((0, -1), (-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1))


def checked_tile(n: object, name: str = "tile number") -> int:
    return checked_int(n, name, 1, MAX_TILE)


def ring_end(ring: int) -> int:
    """The number of a ring's last tile."""
    return 1 + 3 * ring * (ring + 1)


def ring_of(n: int) -> int:
    ring = int((n / 3) ** 0.5)
    return ring + (ring_end(ring) < n)


def locate(n: int) -> tuple[int, int, int]:
    """The ring of a tile after the first, its side from 0, and its offset along the side from 0."""
    ring = ring_of(n)
    return ring, *divmod(n - ring_end(ring - 1) - 1, ring)


def position(n: SupportsIndex) -> tuple[int, int]:
    """The axial coordinates (q, r) of a tile: `q` grows to the east and `r` to the south.

    Args:
        n: a tile number, 1 to 10**12.

    Raises:
        InputError: `n` is out of range or no integer.

    >>> position(1), position(2)
    ((0, 0), (1, -1))
    """
    n = checked_tile(n)
    return unchecked_position(n)


def unchecked_position(n: int) -> tuple[int, int]:
    if n == 1:
        return 0, 0
    ring, side, offset = locate(n)
    (corner_q, corner_r), (step_q, step_r) = STEPS[side - 2], STEPS[side]
    return ring * corner_q + (offset + 1) * step_q, ring * corner_r + (offset + 1) * step_r


def number(q: SupportsIndex, r: SupportsIndex) -> int:
    """The number of the tile at a position: the inverse of `position`.

    Args:
        q: the axial coordinate that grows to the east.
        r: the one that grows to the south.

    Raises:
        InputError: a coordinate is no integer, or the tile is past 10**12.

    >>> number(1, -1)
    2
    """
    q, r = checked_int(q, "q"), checked_int(r, "r")
    n = unchecked_number(q, r)
    if n > MAX_TILE:
        raise InputError(
            f"position: found ({describe(q)}, {describe(r)}), "
            f"expected one of tiles 1 to {MAX_TILE:,}"
        )
    return n


def unchecked_number(q: int, r: int) -> int:
    ring = max(abs(q), abs(r), abs(q + r))
    for side, (step_q, step_r) in enumerate(STEPS):
        corner_q, corner_r = STEPS[side - 2]
        along_q, along_r = q - ring * corner_q, r - ring * corner_r
        steps = max(abs(along_q), abs(along_r))
        if 0 < steps <= ring and (along_q, along_r) == (steps * step_q, steps * step_r):
            return ring_end(ring - 1) + side * ring + steps
    return 1


def neighbours(n: int) -> list[int]:
    """The six tiles that touch tile `n`, lowest first."""
    q, r = unchecked_position(n)
    return sorted(unchecked_number(q + step_q, r + step_r) for step_q, step_r in STEPS)
