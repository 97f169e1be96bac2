"""The spiral's coordinates, for hexstack.arrays. arrays_c.pyx is its twin."""

from array import array
from itertools import chain

from .._geometry import unchecked_number, unchecked_position


def coordinates(numbers: bytes) -> bytes:
    """q and r for each tile number."""
    return array("q", chain.from_iterable(map(unchecked_position, array("q", numbers)))).tobytes()


def numbers(pairs: bytes) -> bytes:
    """The tile number for each q and r."""
    values = array("q", pairs)
    return array("q", map(unchecked_number, values[::2], values[1::2])).tobytes()
