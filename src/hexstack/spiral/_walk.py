"""Consecutive tiles, from one pass outwards that holds one side of a ring at a time."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO

from ._geometry import locate, ring_end, ring_of
from ._kernels import kernels

Progress = Callable[[float], None] | None

NEAR = 1 << 18  # up to here, laying every tile is quicker than keeping runs
_NEAR_IF_MOST_ARE_WANTED = 1 << 24  # the same, if at least half of the tiles are asked for
SIDES_PER_CALL = 600  # short enough for Ctrl-C and for a progress bar


def report(progress: Progress, sides: int, last: int) -> None:
    """Tell `progress` what part of the way to tile `last` is done when so many sides are laid."""
    if progress and sides:
        progress((sides / (6 * ring_of(last))) ** 1.5)  # a side has about sqrt(ring) runs


class Walk:
    """Reads windows up to tile `last`. No window may start before the end of the one before it."""

    def __init__(self, last: int, progress: Progress = None) -> None:
        self._last, self._progress = last, progress
        self._walker = kernels().Walker(ring_of(last))
        self._side, self._first = kernels().sequence(1), 1  # its resources, and its first tile

    def _reach(self, n: int) -> None:
        ring, side, _ = locate(n)
        walker, wanted = self._walker, 6 * (ring - 1) + side + 1
        while walker.laid < wanted:
            walker.lay_until(min(wanted, walker.laid + SIDES_PER_CALL))
            report(self._progress, walker.laid, self._last)
        self._side, self._first = walker.last_side(), ring_end(ring - 1) + side * ring + 1

    def read(self, first: int, last: int, step: int = 1) -> bytes:
        resources = BytesIO()
        while first <= last:
            if first >= self._first + len(self._side):
                self._reach(first)
            part = self._side[first - self._first : last + 1 - self._first : step]
            first += step * resources.write(part)
        return resources.getvalue()


def window(first: int, last: int, step: int = 1, progress: Progress = None) -> bytes:
    """The resources of every `step`th tile from `first` to `last`."""
    wanted = (last - first) // step
    if last <= NEAR or last <= min(2 * wanted, _NEAR_IF_MOST_ARE_WANTED):
        return kernels().sequence(last)[first - 1 :: step]
    return Walk(last, progress).read(first, last, step)
