"""Cuts a stream of games into chunks, which are what one thread works on."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator

from hexstack._common.checks import checked_int, iterate
from hexstack._common.threads import Poll, Result, available_cores, map_in_order

from ._game import Game
from ._kernels import kernels

# About 3,000 of the statement's largest games, so that the vector lanes are seldom idle.
CHUNK_BYTES = 1 << 19


def chunked(packed_games: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    length = 0
    for packed in packed_games:
        held.append(packed)
        length += len(packed)
        if length >= CHUNK_BYTES:
            yield b"".join(held)
            held, length = [], 0
    if held:
        yield b"".join(held)


def chunks_of(games: object, workers: object) -> Iterator[bytes]:
    remaining, done = iterate(games, "games", "an iterable of Game objects, such as parse(text)"), 0
    # Lanes idle at the end of every chunk, but small chunks let several threads finish together.
    length = 2 * CHUNK_BYTES if _thread_count(workers) == 1 else CHUNK_BYTES // 2
    gather = kernels().gather
    while True:
        chunk, count = gather(remaining, Game, length, done)
        if not count:
            return
        yield chunk
        done += count


def for_each_chunk(
    work: Callable[[bytes, Poll], Result], chunks: Iterator[bytes], workers: object
) -> Generator[Result, None, None]:
    return map_in_order(work, chunks, _thread_count(workers), caller_works=True)


def _thread_count(workers: object) -> int:
    wanted = available_cores() if workers is None else checked_int(workers, "workers", 1)
    return min(wanted, kernels().most_threads)
