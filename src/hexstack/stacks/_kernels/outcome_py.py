"""The exact start and period of a game's cycle. outcome_c.pyx is its twin."""

from array import array
from math import lcm

from hexstack._common.threads import Poll

from .cycles_py import Prover
from .move_py import Table
from .record import NO_LIMIT, games_of

_NONE = -1
_HUGE = 0  # in place of a period above NO_LIMIT


def _stand_alike(one: Table, other: Table) -> bool:
    return one.cells == other.cells and one.steps == other.steps and one.stacks == other.stacks


def _has_repeated(prover: Prover, runner: Prover) -> bool:
    """Whether the table's position is also an earlier one. A proof can lag far behind that."""
    turns = runner.turns_to(prover.table.turn)
    while not _stand_alike(runner.table, prover.table):
        next(turns)
    return runner.table.turn < prover.table.turn


def _cycle_start(prover: Prover, runner: Prover) -> int:
    """Wind the cycle back to turn 0, and play it beside the game. They meet where it starts."""
    prover.wind(-prover.table.turn)
    turns = zip(runner.turns_to(NO_LIMIT), prover.turns_to(NO_LIMIT), strict=True)
    while not _stand_alike(runner.table, prover.table):
        next(turns)
    return runner.table.turn


def _decide_game(
    game: bytes, max_turns: int | None, bottom_only: bool, poll: Poll
) -> tuple[int, int, int]:
    prover = Prover(game, bottom_only, poll)
    if not prover.prove(NO_LIMIT if max_turns is None else max_turns):
        if prover.table.ended:
            return prover.table.turn, _NONE, _NONE
        if not _has_repeated(prover, Prover(game, bottom_only, poll)):
            return _NONE, _NONE, _NONE
        prover.watch_to(NO_LIMIT, in_groups=False)
    # The position is back when every group is, on the same turn.
    period = lcm(*prover.period_of_each())
    if max_turns is not None and period > max_turns:
        return _NONE, _NONE, _NONE
    start = _cycle_start(prover, Prover(game, bottom_only, poll))
    is_in_time = max_turns is None or start + period <= max_turns
    return (_NONE, start, period) if is_in_time else (_NONE, _NONE, _NONE)


def decide(
    chunk: bytes, max_turns: int | None, bottom_only: bool, poll: Poll, answers: bytes | None
) -> tuple[bytes, dict[int, int]]:
    """Each game's last turn, cycle start and period, as native 64-bit integers; -1 for none.

    A period above 2**62 is 0 there, and is given in a dict, by the game's index. `answers` are
    those of `solve`, where they are known, so that a game that ends is not played again.
    """
    games, records, huge = games_of(chunk), array("q"), {}
    answers = answers or bytes(len(games) * records.itemsize)
    if len(answers) != len(games) * records.itemsize:
        raise ValueError("the answers are for another chunk")
    for i, (game, known) in enumerate(zip(games, array("q", answers), strict=True)):
        turn, start, period = known, _NONE, _NONE
        if known <= 0:
            turn, start, period = _decide_game(game, max_turns, bottom_only, poll)
        if period > NO_LIMIT:
            huge[i], period = period, _HUGE
        records.extend((turn, start, period))
    return records.tobytes(), huge
