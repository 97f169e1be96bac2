"""The resources of tiles, and their counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from hexstack._common.backend import backend_in_use
from hexstack._common.checks import checked_int
from hexstack._common.interrupts import Guarded

from ._geometry import MAX_TILE, checked_tile
from ._kernels import kernels
from ._queries import Counts, look_up, with_counts
from ._walk import NEAR, Walk, window

MAX_SEQUENCE = 10**9
_REMEMBERED = 1 << 16  # tiles, and bytes

# By backend, with tile n at index n. Each is only ever replaced by another right one, so threads
# need no lock.
_remembered = {"cython": b"\0", "python": b"\0"}


def tile(n: SupportsIndex) -> int:
    """The resource, 1 to 5, of one tile.

    The first 65,536 tiles are remembered once laid, so a loop over them is quick. Any further
    tile is laid from the centre each time: ask `tiles` for several at once.

    Args:
        n: a tile number, 1 to 10**12.

    Raises:
        InputError: `n` is out of range or no integer.

    >>> tile(100)
    5
    """
    known = _remembered[backend_in_use()]
    if type(n) is int and 0 < n < len(known):
        return known[n]
    n = checked_tile(n)
    if n > _REMEMBERED:
        return window(n, n)[0]
    if n >= len(known):
        _remembered[backend_in_use()] = known = b"\0" + window(1, min(2 * n, _REMEMBERED))
    return known[n]


def tiles(numbers: Iterable[SupportsIndex]) -> list[int]:
    """The resources of these tiles, in the order given, from one pass over the spiral.

    Args:
        numbers: tile numbers, 1 to 10**12, in any iterable: a list, a range, a NumPy array.

    Raises:
        InputError: a number is out of range or no integer. The message gives its index.

    >>> tiles([1, 4, 10, 100])
    [1, 4, 5, 5]
    """
    backend = kernels()
    if isinstance(numbers, range) and numbers:
        _check_range(numbers)
        least, greatest = sorted((numbers[0], numbers[-1]))
        resources = window(least, greatest, abs(numbers.step))
        return backend.as_list(resources if numbers.step > 0 else resources[::-1])
    packed, least, greatest = backend.pack(numbers, "tile number", MAX_TILE)
    if greatest <= NEAR:  # a short cut, since the general steps below cost microseconds
        return backend.as_list(backend.pick(backend.sequence(greatest), 1, packed))
    return backend.as_list(look_up(memoryview(packed).cast("q"), least, greatest))


def sequence(count: SupportsIndex, start: SupportsIndex = 1) -> bytes:
    """The resources of consecutive tiles, one a byte, in little more memory than they take.

    `numpy.array` takes bytes for one string. For an array of the same tiles, call
    `hexstack.arrays.tiles(range(start, start + count))`.

    Args:
        count: how many, 0 to 10**9.
        start: the number of the first. The last may be tile 10**12.

    Raises:
        InputError: an argument is out of range or no integer.

    >>> list(sequence(7)), list(sequence(3, start=10**6))
    ([1, 2, 3, 4, 5, 2, 3], [3, 1, 2])
    """
    if type(count) is type(start) is int and start == 1 and 0 <= count <= NEAR:
        return kernels().sequence(count)
    count, start = checked_int(count, "count", 0, MAX_SEQUENCE), checked_tile(start, "start")
    if not count:
        return b""
    return window(start, checked_tile(start + count - 1, "the last tile number"))


def stream(size: SupportsIndex, start: SupportsIndex = 1) -> Iterator[bytes]:
    """One window of tiles after another, lazily, in the memory of one ring and one window.

    Args:
        size: the tiles in each window, 1 to 10**9. The last stops short, at tile 10**12.
        start: the number of the first tile.

    Raises:
        InputError: an argument is out of range or no integer.
        RuntimeError: it is asked for more after Ctrl-C stopped it in the middle of a window.

    >>> windows = stream(3, start=2)
    >>> list(next(windows)), list(next(windows))
    ([2, 3, 4], [5, 2, 3])
    """
    length, walk = checked_int(size, "size", 1, MAX_SEQUENCE), Walk(MAX_TILE)
    firsts = range(checked_tile(start, "start"), MAX_TILE + 1, length)
    windows = (walk.read(first, min(first + length - 1, MAX_TILE)) for first in firsts)
    return Guarded(windows, "stream")


def counts(numbers: Iterable[SupportsIndex]) -> list[Counts]:
    """For each n, how often resources 1 to 5 occur among tiles 1 to n, from one pass.

    Args:
        numbers: as for `tiles`.

    Raises:
        InputError: a number is out of range or no integer. The message gives its index.

    >>> counts([7, 1])
    [(1, 2, 2, 1, 1), (1, 0, 0, 0, 0)]
    """
    if isinstance(numbers, range):
        _check_range(numbers)
    return with_counts(numbers)[1]


def _check_range(numbers: range) -> None:
    if numbers:
        checked_tile(numbers[-1], "the last tile number of the range")
        checked_tile(numbers[0], "tile number at index 0")
        checked_int(len(numbers), "the length of the range", 1, MAX_SEQUENCE)
