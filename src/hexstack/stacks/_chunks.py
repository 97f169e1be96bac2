"""Cuts a stream of games into chunks, which are what one thread works on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from hexstack._common.checks import iterate, whole
from hexstack._common.threads import available_cores

from . import _kernels
from ._game import Game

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


def chunks_of(games: object) -> Iterator[bytes]:
    remaining, done = iterate(games, "games", "an iterable of Game objects"), 0
    while packed := _kernels.pack.gather(remaining, Game, CHUNK_BYTES, done):
        yield b"".join(packed)
        done += len(packed)


def thread_count(workers: object) -> int:
    wanted = available_cores() if workers is None else whole(workers, "workers", 1)
    return min(wanted, _kernels.bulk.MOST_THREADS)
