"""Cuts a stream of games into chunks, which are what one thread works on."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator

from hexstack._common.checks import checked_int, iterate
from hexstack._common.threads import Item, Poll, Result, available_cores, map_in_order

from ._game import Game
from ._kernels import kernels
from ._kernels.record import record_length

# About 3,000 of the statement's largest games, so that the SIMD lanes are seldom idle.
CHUNK_BYTES = 1 << 19


def chunked(items: Iterator[object], kind: type, scale: float = 1) -> Iterator[bytes]:
    """Chunks of about `scale` times CHUNK_BYTES. `kind` is Game, or bytes for packed games."""
    done, gather = 0, kernels().gather
    while games := gather(items, kind, int(scale * CHUNK_BYTES), done):
        yield b"".join(games)
        done += len(games)


def chunks_of(games: object, workers: object) -> Iterator[bytes]:
    remaining = iterate(games, "games", "an iterable of Game objects, such as parse(text)")
    # Lanes idle at the end of every chunk, but small chunks let several threads finish together.
    return chunked(remaining, Game, scale=2 if _thread_count(workers) == 1 else 0.5)


def chunk_ranges(games: int, size: int, pieces: int) -> Iterator[range]:
    """The indices in each chunk, for that many games of one shape."""
    step = CHUNK_BYTES // record_length(size, pieces) + 1
    return (range(start, min(start + step, games)) for start in range(0, games, step))


def for_each_chunk(
    work: Callable[[Item, Poll], Result], chunks: Iterator[Item], workers: object
) -> Generator[Result, None, None]:
    return map_in_order(work, chunks, _thread_count(workers), caller_works=True)


def _thread_count(workers: object) -> int:
    wanted = available_cores() if workers is None else checked_int(workers, "workers", 1)
    return min(wanted, kernels().most_threads)
