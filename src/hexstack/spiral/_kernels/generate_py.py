"""The loop that lays the spiral's tiles. generate_c.pyx is its twin.

Ring r has six sides of r tiles, and each side ends on a corner. When a tile is laid, it touches
the tile before it and two tiles of the inner ring. A corner touches only one of those, and the
ring's last tile touches the ring's first as well.
"""

from collections.abc import Sequence

from . import RESOURCES

_NO_TILE = 0
# By the resources of three neighbours: those that differ from them all, lowest first.
_ALLOWED = [
    [[[r for r in RESOURCES if r not in (a, b, c)] for c in range(6)] for b in range(6)]
    for a in range(6)
]


def lay(counts: list[int], last: int, behind: int, inner: bytes) -> bytes:
    """Lay one tile for each tile of `inner`, which is a part of the inner ring.

    A new tile touches the `last` tile laid, the inner tile `ahead`, and the inner tile `behind`.
    """
    tiles = []
    for ahead in inner:
        # The rule: unlike its neighbours; of those, the least used; of those, the lowest.
        allowed = _ALLOWED[last][behind][ahead]
        best = allowed[0]
        for resource in allowed:
            if counts[resource] < counts[best]:
                best = resource
        counts[best] += 1
        tiles.append(best)
        last, behind = best, ahead
    return bytes(tiles)


def counts_after_centre(head_start: Sequence[int]) -> list[int]:
    """The counts after tile 1, indexed by resource."""
    return [0, head_start[0] + 1, *head_start[1:]]


def sequence(count: int, head_start: Sequence[int] = (0, 0, 0, 0, 0)) -> bytes:
    """The first `count` resources.

    `head_start` is added to the counts. Tests use it to reach states that no real ring has shown.
    """
    counts, tiles = counts_after_centre(head_start), bytearray([1])
    ring, inner = 1, 0
    while len(tiles) < count:
        first = len(tiles)
        corner = tiles[-1]  # the inner corner from which the side sets out
        for side in range(6):
            along = bytes(tiles[inner : inner + ring - 1])
            closing = tiles[first] if side == 5 else _NO_TILE  # the last tile touches the first
            tiles += lay(counts, tiles[-1], corner, along + bytes([closing]))
            corner = along[-1] if along else corner
            inner += ring - 1
        ring, inner = ring + 1, first
    return bytes(tiles[:count])


def allow_bmi(allowed: bool) -> bool:
    """Only the compiled loop can use the CPU's BMI instructions."""
    return False
