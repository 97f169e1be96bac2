"""The resources of tiles."""

from __future__ import annotations

from .. import _kernels
from .._checks import iterate, whole
from ._geometry import MAX_TILE, checked_tile, locate, ring_end, ring_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, SupportsIndex

    Progress = Callable[[float], None]

MAX_SEQUENCE = 10**9
_NEAR = 1 << 18  # up to here, laying every tile is quicker than keeping runs
_SIDES_A_CALL = 600  # short enough for Ctrl-C and for a progress bar


def tile(n: SupportsIndex) -> int:
    """The resource, 1 to 5, of tile `n` (1 to 10**12)."""
    return look_up([checked_tile(n)])[0]


def tiles(numbers: Iterable[SupportsIndex]) -> list[int]:
    """The resources of these tiles, in the order given, from one pass over the spiral."""
    if isinstance(numbers, (list, tuple)) and are_plain_tiles(numbers):
        return look_up(numbers)
    if isinstance(numbers, range) and numbers:
        checked_tile(numbers[-1], "the last tile number of the range")
    checked = [
        n if type(n) is int and 0 < n <= MAX_TILE else checked_tile(n, f"tile number at index {i}")
        for i, n in enumerate(iterate(numbers, "numbers", "an iterable of tile numbers"))
    ]
    return look_up(checked)


def are_plain_tiles(numbers: Sequence[Any]) -> bool:
    """The common case, told without a Python step a number."""
    return set(map(type, numbers)) == {int} and min(numbers) >= 1 and max(numbers) <= MAX_TILE


def sequence(count: SupportsIndex) -> bytes:
    """The resources of the first `count` tiles (0 to 10**9), one a byte."""
    return _kernels.spiral.sequence(whole(count, "count", 0, MAX_SEQUENCE))


def look_up(numbers: Sequence[int], progress: Progress | None = None) -> list[int]:
    last = max(numbers, default=0)
    if last <= _NEAR:
        resources = _kernels.spiral.sequence(last)
        return [resources[n - 1] for n in numbers]
    found, _ = survey(numbers, progress)
    return [found[n] for n in numbers]


def survey(
    numbers: Iterable[int], progress: Progress | None = None
) -> tuple[dict[int, int], list[int]]:
    """The resources of these tiles, and the five counts just before the highest was laid."""
    ordered = sorted({1, *numbers})
    found = {1: 1}
    if len(ordered) == 1:
        return found, [0] * 5
    last_ring = ring_of(ordered[-1])
    walker = _kernels.spiral.Walker(last_ring)
    laid, side_end, resources = 0, 1, b""
    for n in ordered[1:]:
        if n > side_end:
            ring, side, _ = locate(n)
            while laid < (wanted := 6 * (ring - 1) + side + 1):
                laid = min(wanted, laid + _SIDES_A_CALL)
                walker.lay_until(laid)
                if progress:
                    progress((laid / (6 * last_ring)) ** 1.5)  # a side has about sqrt(ring) runs
            resources = walker.last_side()
            side_end = ring_end(ring - 1) + (side + 1) * ring
        found[n] = resources[n - side_end - 1]
    surplus = walker.surplus()
    least = (side_end - sum(surplus)) // 5
    undone = resources[ordered[-1] - side_end - 1 :]
    return found, [least + more - undone.count(i + 1) for i, more in enumerate(surplus)]
