"""Whether games are faster side by side, which rests on the CPU and on what the compiler did."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from time import perf_counter

from . import _kernels
from ._random import random_arrays
from ._record import length_of_first

_FEWEST_GAMES = 64  # with fewer, the longest game keeps too many idle lanes running
_SAMPLE_TURNS = 64
_MARGIN = 1.5  # over whole games, one at a time plays a third fewer turns


def path_for(chunk: bytes) -> str:
    widest = _kernels.bulk.PATHS[0]
    is_many = len(chunk) >= _FEWEST_GAMES * length_of_first(chunk)
    return widest if is_many and (widest == "plain" or _beats_plain(widest)) else "plain"


def _best_time(call: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = perf_counter()
        call()
        times.append(perf_counter() - start)
    return min(times)


@cache
def _beats_plain(path: str) -> bool:
    """Found once, in under a millisecond, on a sample."""
    sample = _kernels.pack.pack_games(*random_arrays(_FEWEST_GAMES, seed=0), 0)
    together = _best_time(lambda: _kernels.bulk.answers(sample, _SAMPLE_TURNS, False, None, path))
    apart = _best_time(lambda: _kernels.bulk.answers(sample, _SAMPLE_TURNS, False, None, "plain"))
    return _MARGIN * together < apart
