"""The spiral's loops for hexstack.arrays: coordinates and counts. arrays_c.pyx is its twin."""

from array import array
from collections.abc import Sequence
from itertools import chain

from .._geometry import unchecked_number, unchecked_position


def coordinates(numbers: bytes) -> bytes:
    """q and r for each tile number."""
    return array("q", chain.from_iterable(map(unchecked_position, array("q", numbers)))).tobytes()


def numbers(pairs: bytes) -> bytes:
    """The tile number for each q and r."""
    values = array("q", pairs)
    return array("q", map(unchecked_number, values[::2], values[1::2])).tobytes()


def tally(numbers: bytes, counts: Sequence[int], tiles: bytes) -> bytes:
    """The five counts at each of some ascending numbers.

    `counts` are those at the first, and `tiles` the resources from there to the last.
    """
    wanted, now, result, done = array("q", numbers), list(counts), array("q"), 0
    for n in wanted:
        for resource in tiles[done : n - wanted[0]]:
            now[resource - 1] += 1
        done = n - wanted[0]
        result.extend(now)
    return result.tobytes()
