"""The places of many tiles, and the tiles of many places. _places_c.pyx is its twin."""

from array import array
from itertools import chain

from ._geometry import unchecked_number, unchecked_position


def coordinates(numbers: bytes) -> bytes:
    """q and r for each tile number."""
    return array("q", chain.from_iterable(map(unchecked_position, array("q", numbers)))).tobytes()


def numbers(places: bytes) -> bytes:
    """The tile number for each q and r."""
    values = array("q", places)
    return array("q", map(unchecked_number, values[::2], values[1::2])).tobytes()
