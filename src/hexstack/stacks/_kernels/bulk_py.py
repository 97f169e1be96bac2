"""The answers, outcomes and positions of many games, played one at a time.

It is the twin of bulk_c.pyx, and of lanes_c.pyx, which plays the games side by side.
"""

from array import array

from hexstack._common.threads import Poll

from .cycles_py import Prover
from .outcome_py import Decider
from .position import packed_position
from .record import HEADER, Records, games_of

MOST_THREADS = 1  # Python holds the GIL, so more would only slow it


def usable_vectors() -> str:
    """The fallback uses no SIMD instructions."""
    return "plain"


def answers(chunk: bytes, limit: int, bottom_only: bool, poll: Poll) -> bytes:
    """The turn on which each game ends, or -1, as native 64-bit integers."""
    provers = (Prover(game, bottom_only, poll) for game in games_of(chunk))
    return array("q", (prover.answer(limit) for prover in provers)).tobytes()


def outcomes(chunk: bytes, max_turns: int | None, bottom_only: bool, poll: Poll) -> Records:
    """The outcome of each game, as `Decider.records` gives them."""
    return Decider(chunk, max_turns, bottom_only, poll).records()


def positions(chunk: bytes, turns: bytes, bottom_only: bool, poll: Poll) -> bytes:
    """Each game's packed position after its turn, or at its end. All have the same N and K.

    `turns` has a native 64-bit integer for each game.
    """
    games, packed = games_of(chunk), []
    if len({game[:HEADER] for game in games}) > 1:
        raise ValueError("the games differ in N or K")
    if len(turns) != 8 * len(games):
        raise ValueError("there is not one turn for each game")
    for game, last in zip(games, array("q", turns), strict=True):
        prover = Prover(game, bottom_only, poll)
        prover.skip_to(last)
        packed.append(packed_position(prover.table))
    return b"".join(packed)
