"""The answers and positions of many games at once. _bulk_c.pyx is its twin."""

from array import array

from hexstack._common.threads import Poll

from ._cycles_py import Prover
from ._position import packed_position
from ._record import games_of

MOST_THREADS = 1  # Python holds the GIL, so more would only slow it
PATHS: tuple[str, ...] = ("plain",)


def answers(chunk: bytes, limit: int, bottom_only: bool, poll: Poll, path: str) -> bytes:
    """The turn on which each game ends, or -1, as native 64-bit integers."""
    if path not in PATHS:
        raise ValueError(f"this machine has no {path} path")
    provers = (Prover(game, bottom_only, poll) for game in games_of(chunk))
    return array("q", (prover._answer(limit) for prover in provers)).tobytes()


def positions(chunk: bytes, turns: int, bottom_only: bool, poll: Poll, path: str) -> bytes:
    """Each game's packed position after that turn, or at its end. All have the same N and K."""
    if path not in PATHS:
        raise ValueError(f"this machine has no {path} path")
    packed = []
    for game in games_of(chunk):
        prover = Prover(game, bottom_only, poll)
        prover._skip_to(turns)
        packed.append(packed_position(prover.table))
    return b"".join(packed)
