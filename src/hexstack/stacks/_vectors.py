"""Whether games are faster side by side, which rests on the CPU and on what the compiler did."""

from __future__ import annotations

from functools import cache
from time import perf_counter

from .. import _kernels
from .._kernels.record import header
from ._random import random_arrays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_GAMES, _SIZE, _PIECES, _TURNS = 64, 12, 10, 64
_MARGIN = 1.5  # over whole games, one at a time plays a third fewer turns


def _best_time(call: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = perf_counter()
        call()
        times.append(perf_counter() - start)
    return min(times)


@cache
def fastest_path() -> str | None:
    """Found once, in under a millisecond, on a sample. None is one game at a time."""
    boards, pieces = random_arrays(_GAMES, size=_SIZE, pieces=_PIECES, seed=0)
    sample = b"".join(
        header(_SIZE, _PIECES) + boards[i : i + 1] + pieces[i : i + 1] for i in range(_GAMES)
    )
    widest = _kernels.lanes.paths()[0]
    together = _best_time(lambda: _kernels.lanes.play_chunk(sample, _TURNS, False, None, widest))
    apart = _best_time(lambda: _kernels.stacks.play_chunk(sample, _TURNS, False, None))
    return widest if _MARGIN * together < apart else None
