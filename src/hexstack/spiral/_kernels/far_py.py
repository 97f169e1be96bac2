"""The far spiral, by runs of equal blocks. far_c.pyx is its twin, and explains them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from . import RESOURCES
from .generate_py import counts_after_centre, lay

_BLOCK = 15
_MEMO_LIMIT = 1 << 17
_RUNS_PAY_FROM_RING = 60


class _State(dict[bytes, "tuple[bytes, _State]"]):
    """What the next tile depends on. It maps inner tiles to the tiles laid and the next state."""

    __slots__ = ("behind", "last", "surplus")
    surplus: tuple[int, ...]
    last: int
    behind: int


def _surplus(counts: list[int]) -> tuple[int, ...]:
    _, a, b, c, d, e = counts
    least = min(a, b, c, d, e)
    return a - least, b - least, c - least, d - least, e - least


class Walker:
    """Lays side after side up to `last_ring`, and keeps one ring. For one thread at a time."""

    def __init__(self, last_ring: int, head_start: Sequence[int] = (0, 0, 0, 0, 0)) -> None:
        self._capacity = 6 * last_ring
        self.laid = 0  # sides
        self._start, self._end = 1, 2  # the side laid last has the tiles from start to end - 1
        self._counts_at_start = [0] * 6
        self._states: dict[tuple[tuple[int, ...], int, int], _State] = {}
        self._blocks: dict[bytes, bytes] = {}
        self._learned = 0
        self._counts = counts_after_centre(head_start)
        self._last = self._first = self._corner_before = 1
        self._corners = [1] * 6
        self._runs: list[tuple[list[bytes], list[int]]] = [([], [])] * 6
        self._tails = [b""] * 6

    def _state(self, counts: list[int], last: int, behind: int) -> _State:
        key = _surplus(counts), last, behind
        state = self._states.get(key)
        if state is None:
            state = self._states[key] = _State()
            state.surplus, state.last, state.behind = key
        return state

    def _learn(self, state: _State, block: bytes) -> tuple[bytes, _State]:
        counts = [0, *state.surplus]
        outer = lay(counts, state.last, state.behind, block)
        outer = self._blocks.setdefault(outer, outer)
        state[block] = step = outer, self._state(counts, outer[-1], block[-1])
        self._learned += 1
        return step

    def _lay_runs(self, s: int, behind: int) -> int:
        """Lay the whole blocks of side `s`, and return the inner tile behind the next tile."""
        if self._learned > _MEMO_LIMIT:
            self._states, self._blocks, self._learned = {}, {}, 0
        state = self._state(self._counts, self._last, behind)
        blocks: list[bytes] = []
        repeats: list[int] = []
        open_block = None
        for block, left in zip(*self._runs[s], strict=True):
            while left:
                try:
                    outer, after = state[block]
                except KeyError:
                    outer, after = self._learn(state, block)
                count = left if after is state else 1
                if outer is open_block:
                    repeats[-1] += count
                else:
                    blocks.append(outer)
                    repeats.append(count)
                    open_block = outer
                state = after
                left -= count
        self._runs[s] = blocks, repeats
        self._counts, self._last = [0, *state.surplus], state.last
        return state.behind

    def _lay_side(self) -> None:
        s, ring = self.laid % 6, self.laid // 6 + 1
        self._start, self._end = self._end, self._end + ring
        self._counts_at_start = self._counts[:]
        behind = self._corner_before if s else self._corners[5]
        self._corner_before = self._corners[s]
        if self._runs[s][0]:
            behind = self._lay_runs(s, behind)
        closing = self._first if s == 5 else 0
        inner = self._tails[s] + bytes([closing])
        tail = lay(self._counts, self._last, behind, inner)
        self._last = self._corners[s] = tail[-1]
        blocks, repeats = self._runs[s]
        if s == 0:
            self._first = (blocks[0] if blocks else tail)[0]
        if ring >= _RUNS_PAY_FROM_RING and ring % _BLOCK == 0:
            cut = (tail[p : p + _BLOCK] for p in range(0, len(tail), _BLOCK))
            for block, run in groupby(cut):
                blocks, repeats = [*blocks, block], [*repeats, len(list(run))]
            self._runs[s], tail = (blocks, repeats), b""
        self._tails[s] = tail
        self.laid += 1

    def lay_until(self, sides: int) -> None:
        """Go on until `sides` sides are laid, counted from the first of ring 1."""
        for _ in range(self.laid, min(sides, self._capacity)):
            self._lay_side()

    def last_side(self) -> bytes:
        """The resources of the side laid last."""
        s = (self.laid - 1) % 6
        return b"".join(map(bytes.__mul__, *self._runs[s])) + self._tails[s]

    def _runs_of_last_side(self, is_counting: bool) -> Iterator[tuple[bytes, int, int, list[int]]]:
        """Each run's block, its first tile, the tile after it, and the five counts before it."""
        s, start = (self.laid - 1) % 6, self._start
        blocks, repeats = self._runs[s]
        tail = self._tails[s] if self.laid else b"\1"  # the centre
        # The walker knows only how the counts differ. Their true sum is the number of tiles laid.
        uncounted = start - 1 - sum(self._counts_at_start)
        counts = [count + uncounted // 5 for count in self._counts_at_start[1:]]
        for block, times in zip([*blocks, tail], [*repeats, 1], strict=True):
            end = start + len(block) * times
            yield block, start, end, counts
            start = end
            if is_counting:
                counts = [counts[r - 1] + times * block.count(r) for r in RESOURCES]

    def answer(
        self,
        numbers: memoryview,
        order: memoryview,
        sides: int,
        resources: memoryview,
        counts: memoryview | None,
    ) -> int:
        """Lay up to `sides` more sides, and return how many queries were answered on the way.

        `order` has indices of `numbers`, from the lowest tile. The answers go to the same indices
        of `resources`, and to those rows of five `counts` unless that is None.
        """
        stop, end = min(self.laid + sides, self._capacity), 0
        runs = self._runs_of_last_side(counts is not None)
        for answered, index in enumerate(order):
            tile = numbers[index]
            while tile >= self._end:
                if self.laid == stop:
                    return answered
                self._lay_side()
                runs = self._runs_of_last_side(counts is not None)
            while tile >= end:
                block, start, end, before = next(runs)
            whole, p = divmod(tile - start, len(block))
            resources[index] = block[p]
            if counts is not None:
                for r in RESOURCES:
                    in_run = whole * block.count(r) + block.count(r, 0, p + 1)
                    counts[5 * index + r - 1] = before[r - 1] + in_run
        return len(order)
