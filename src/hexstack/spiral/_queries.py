"""Looks up tiles that are asked for in any order, without making a Python object for each.

*Queries* are legal tile numbers, in a memoryview of native 64-bit integers.
"""

from __future__ import annotations

from struct import iter_unpack

from ._geometry import MAX_TILE, ring_of
from ._kernels import kernels
from ._walk import NEAR, SIDES_PER_CALL, Progress, report, window

Counts = tuple[int, int, int, int, int]

_BATCH = 1 << 18  # queries in one call of a kernel: few enough for Ctrl-C
# A window is quicker than a sort, and up to this size it takes little more memory.
_WINDOW_TILES_PER_QUERY = 16


def bounds(queries: memoryview) -> tuple[int, int]:
    """The least and the greatest. `pack` finds them far sooner than `min` and `max`."""
    batches = (queries[start : start + _BATCH] for start in range(0, len(queries), _BATCH))
    found = [kernels().pack(batch, "tile number", MAX_TILE)[1:] for batch in batches]
    return min(least for least, _ in found), max(greatest for _, greatest in found)


def look_up(
    queries: memoryview,
    least: int,
    greatest: int,
    progress: Progress = None,
    counts: memoryview | None = None,
) -> bytes:
    """The resource for each query. `least` and `greatest` are their `bounds`.

    If it is given room for five 64-bit `counts` for each query, it fills that too.
    """
    backend = kernels()
    if counts is None and greatest - least <= max(NEAR, _WINDOW_TILES_PER_QUERY * len(queries)):
        return backend.pick(window(least, greatest, 1, progress), least, queries)
    order = backend.ascending(queries, least, greatest)
    walker, resources = backend.Walker(ring_of(greatest)), memoryview(bytearray(len(queries)))
    while order:
        answered = walker.answer(queries, order[:_BATCH], SIDES_PER_CALL, resources, counts)
        order = order[answered:]
        report(progress, sides=walker.laid, last=greatest)
    return resources.tobytes()


def with_counts(numbers: object, progress: Progress = None) -> tuple[bytes, list[Counts]]:
    """Check the tile numbers, and return the resource and the five counts of each."""
    packed, least, greatest = kernels().pack(numbers, "tile number", MAX_TILE)
    queries = memoryview(packed).cast("q")
    counts = memoryview(bytearray(5 * queries.nbytes)).cast("q")
    resources = look_up(queries, least, greatest, progress, counts)
    return resources, list(iter_unpack("5q", counts))
