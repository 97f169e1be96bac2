"""Cuts a stream of games into chunks, which are what one thread works on."""

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import attrgetter

from hexstack._common.checks import iterate, whole
from hexstack._common.threads import available_cores

from . import _kernels
from ._game import Game, packed_form

# About 3,000 of the statement's largest games, so that the vector lanes are seldom idle.
CHUNK_BYTES = 1 << 19
_GAMES_A_STEP = 64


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
    return chunked(_packed_steps(iterate(games, "games", "an iterable of Game objects")))


def _packed_steps(games: Iterator[object]) -> Iterator[bytes]:
    """Several games a step, since a Python step for each would cost a tenth of solving it."""
    done = 0
    while step := list(islice(games, _GAMES_A_STEP)):
        if {*map(type, step)} != {Game}:
            for index, game in enumerate(step, done):
                packed_form(game, f"game at index {index}")
        yield b"".join(map(attrgetter("_packed"), step))
        done += len(step)


def thread_count(workers: object) -> int:
    wanted = available_cores() if workers is None else whole(workers, "workers", 1)
    return min(wanted, _kernels.bulk.MOST_THREADS)
