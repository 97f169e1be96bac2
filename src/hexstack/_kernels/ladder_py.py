"""The twin of ladder_c.pyx, which explains the sides and the ladder.

A Python integer has no top rung, so here the ladder is right for any counts.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def ladder_after_centre(head_start: Sequence[int]) -> int:
    counts = [head_start[0] + 1, *head_start[1:]]
    return sum(1 << 5 * (count - min(counts)) + i for i, count in enumerate(counts))


class Pen:
    """Holds the masks, which grow with the ladder."""

    def __init__(self) -> None:
        self._allowed_beside: list[int] = []
        self._resource_of_bit: dict[int, int] = {}

    def lay(self, ladder: int, last: int, behind: int, inner: bytes) -> tuple[bytes, int]:
        """The tiles along `inner`, where 0 stands for no tile, and the ladder after them."""
        rungs = ladder.bit_length() // 5 + len(inner) // 2 + 2
        if 5 * rungs > len(self._resource_of_bit):
            rungs *= 2
            column = (32**rungs - 1) // 31
            self._allowed_beside = [31 * column] + [(31 ^ 1 << i) * column for i in range(5)]
            self._resource_of_bit = {1 << bit: bit % 5 + 1 for bit in range(5 * rungs)}
        allowed, resource_of_bit = self._allowed_beside, self._resource_of_bit
        tiles = []
        for ahead in inner:
            ready = ladder & allowed[last] & allowed[behind] & allowed[ahead]
            bit = ready & -ready
            ladder += 31 * bit  # one rung up
            if not ladder & 31:
                ladder >>= 5
            last, behind = resource_of_bit[bit], ahead
            tiles.append(last)
        return bytes(tiles), ladder


def sequence(count: int, head_start: Sequence[int] = (0, 0, 0, 0, 0)) -> bytes:
    """The first `count` resources."""
    lay, ladder = Pen().lay, ladder_after_centre(head_start)
    tiles, ring, inner = bytearray([1]), 0, 0
    while len(tiles) < count:
        ring += 1
        first, behind = len(tiles), tiles[-1]
        for side in range(6):
            along = bytes(tiles[inner : inner + ring - 1])
            closing = tiles[first] if side == 5 else 0
            laid, ladder = lay(ladder, tiles[-1], behind, along + bytes([closing]))
            tiles += laid
            inner += ring - 1
            behind = along[-1] if along else behind
        inner = first
    return bytes(tiles[:count])
