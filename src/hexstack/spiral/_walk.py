"""One pass outwards over the spiral, holding one side of a ring at a time."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO

from ._geometry import locate, ring_end, ring_of
from ._kernels import kernels

Progress = Callable[[float], None] | None
Counts = tuple[int, int, int, int, int]

NEAR = 1 << 18  # up to here, laying every tile is quicker than keeping runs
_NEAR_IF_MOST_ARE_WANTED = 1 << 24  # the same, if at least half of the tiles are asked for
_WINDOW_A_QUERY = 128  # bytes of a window that cost as much memory as sorting one query
_SIDES_A_CALL = 600  # short enough for Ctrl-C and for a progress bar


def _is_near(last: int, wanted: int) -> bool:
    return last <= NEAR or last <= min(2 * wanted, _NEAR_IF_MOST_ARE_WANTED)


class Walk:
    """Goes outwards. `stretch` has the resources of tiles `first` to `end - 1`.

    If the last tile is near the centre, the stretch is all tiles. Otherwise it is one ring's side.
    """

    def __init__(self, last: int, progress: Progress = None, wanted: int = 0) -> None:
        self._sides, self._laid, self._progress = 6 * ring_of(last), 0, progress
        near = _is_near(last, wanted)
        self.stretch = kernels().sequence(last if near else 1)
        self.first, self.end = 1, 1 + len(self.stretch)
        self._walker = None if near else kernels().Walker(ring_of(last))
        self._counted, self._counts = 0, [0] * 5

    def reach(self, n: int) -> None:
        """Go on until the stretch holds tile `n`. No earlier tile may be asked for after it."""
        if n < self.end or not self._walker:
            return
        ring, side, _ = locate(n)
        while self._laid < (wanted := 6 * (ring - 1) + side + 1):
            self._laid = min(wanted, self._laid + _SIDES_A_CALL)
            self._walker.lay_until(self._laid)
            if self._progress:
                self._progress((self._laid / self._sides) ** 1.5)  # about sqrt(ring) runs a side
        self.stretch = self._walker.last_side()
        self.first = ring_end(ring - 1) + side * ring + 1
        self.end = self.first + ring

    def resource(self, n: int) -> int:
        self.reach(n)
        return self.stretch[n - self.first]

    def read(self, first: int, last: int, step: int = 1) -> bytes:
        resources = BytesIO()
        while first <= last:
            self.reach(first)
            part = self.stretch[first - self.first : last + 1 - self.first : step]
            first += step * resources.write(part)
        return resources.getvalue()

    def counts(self, n: int) -> Counts:
        """How often each resource occurs among tiles 1 to `n`."""
        self.reach(n)
        if self._walker and self._counted < self.first - 1:
            # The walker knows only the counts' differences. Their sum is the number of tiles laid.
            surplus = self._walker.surplus()
            least = (self.end - 1 - sum(surplus)) // 5
            self._counts = [least + s - self.stretch.count(i) for i, s in enumerate(surplus, 1)]
            self._counted = self.first - 1
        count = self.stretch[self._counted + 1 - self.first : n + 1 - self.first].count
        a, b, c, d, e = self._counts
        counts = a + count(1), b + count(2), c + count(3), d + count(4), e + count(5)
        self._counted, self._counts = n, list(counts)
        return counts

    def _by_stretch(self, packed: bytes) -> Iterator[memoryview]:
        """Reach each stretch that holds some of these ascending numbers, and give those."""
        numbers = memoryview(packed).cast("q")
        while numbers:
            self.reach(numbers[0])
            here = bisect_left(numbers, self.end)
            yield numbers[:here]
            numbers = numbers[here:]

    def resources_at(self, packed: bytes) -> bytes:
        """The resources of ascending tile numbers, which are given as native 64-bit integers."""
        pick = kernels().pick
        found = (pick(self.stretch, self.first, x.tobytes()) for x in self._by_stretch(packed))
        return b"".join(map(bytes, found))

    def counts_at(self, packed: bytes) -> bytes:
        """The five counts at each of such numbers, as native 64-bit integers."""
        found = []
        for numbers in self._by_stretch(packed):
            tiles = self.stretch[numbers[0] + 1 - self.first : numbers[-1] + 1 - self.first]
            found.append(kernels().tally(numbers.tobytes(), self.counts(numbers[0]), tiles))
        return b"".join(found)


def window(first: int, last: int, step: int = 1, progress: Progress = None) -> bytes:
    """The resources of every `step`th tile from `first` to `last`."""
    if _is_near(last, (last - first) // step):
        return kernels().sequence(last)[first - 1 :: step]
    return Walk(last, progress).read(first, last, step)


def are_close(least: int, greatest: int, count: int) -> bool:
    """Whether a window over all of `count` tiles takes no more memory than sorting them would."""
    return greatest - least <= max(NEAR, _WINDOW_A_QUERY * count)


def survey(numbers: Iterable[int], progress: Progress = None) -> tuple[dict[int, int], list[int]]:
    """The resources of these tiles, and the five counts just before the highest was laid."""
    ordered = sorted(set(numbers))
    walk = Walk(ordered[-1], progress)
    found = {n: walk.resource(n) for n in ordered}
    counts = list(walk.counts(ordered[-1]))
    counts[found[ordered[-1]] - 1] -= 1
    return found, counts
