"""The far spiral, by runs of equal blocks. far_c.pyx is its twin, and explains them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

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
        self._laid = 0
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
        s, ring = self._laid % 6, self._laid // 6 + 1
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
        self._laid += 1

    def lay_until(self, sides: int) -> None:
        """Go on until `sides` sides are laid, counted from the first of ring 1."""
        for _ in range(self._laid, min(sides, self._capacity)):
            self._lay_side()

    def last_side(self) -> bytes:
        """The resources of the side laid last."""
        s = (self._laid - 1) % 6
        return b"".join(map(bytes.__mul__, *self._runs[s])) + self._tails[s]

    def surplus(self) -> list[int]:
        """How much more each resource has been used than the rarest."""
        return list(_surplus(self._counts))
