"""Answers millions of legal queries in one pass over the spiral, and in little memory.

A Python object for each query would take ten times the memory of the queries themselves. So such
objects are made for only one *batch* of queries at a time.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from heapq import merge
from itertools import repeat

from ._geometry import MAX_TILE
from ._kernels import kernels
from ._walk import Progress, Walk, are_close, window

_BATCH = 1 << 20  # queries; sorting them takes about 130 bytes for each


def _batches(queries: memoryview) -> Iterator[memoryview]:
    return (queries[start : start + _BATCH] for start in range(0, len(queries), _BATCH))


def bounds(queries: memoryview) -> tuple[int, int]:
    """The least and the greatest. `pack` finds them far sooner than `min` and `max`."""
    found = [kernels().pack(batch, "tile number", MAX_TILE)[1:] for batch in _batches(queries)]
    return min(least for least, _ in found), max(greatest for _, greatest in found)


def look_up(queries: memoryview, least: int, greatest: int, progress: Progress = None) -> bytes:
    """The resource for each query. `least` and `greatest` are their `bounds`."""
    if not are_close(least, greatest, min(len(queries), _BATCH)):
        return scattered(queries, greatest, progress)
    known, pick = window(least, greatest, 1, progress), kernels().pick
    return b"".join(bytes(pick(known, least, batch.tobytes())) for batch in _batches(queries))


def scattered(queries: memoryview, greatest: int, progress: Progress = None) -> bytes:
    """The same, for tiles that are too far apart to keep all those between them.

    Each batch is sorted by itself, and the walk visits the tiles of all batches in merged order.
    """
    ordered = [array("q", sorted(set(batch))) for batch in _batches(queries)]
    found = [bytearray() for _ in ordered]
    walk = Walk(greatest, progress)
    for tile, index in merge(*(zip(tiles, repeat(i)) for i, tiles in enumerate(ordered))):
        found[index].append(walk.resource(tile))
    answers = []
    for batch, tiles, resources in zip(_batches(queries), ordered, found, strict=True):
        resource_of = dict(zip(tiles, resources, strict=True))
        answers.append(bytes([resource_of[tile] for tile in batch]))
    return b"".join(answers)
