"""The exact start and period of a game's cycle. outcome_c.pyx is its twin."""

from array import array
from math import lcm

from hexstack._common.threads import Poll

from .cycles_py import Prover
from .move_py import Table
from .record import HALF_EDITED, NO_LIMIT, Records, games_of

_NONE = -1
_HUGE = 0  # in place of a period above NO_LIMIT


def _stand_alike(one: Table, other: Table) -> bool:
    return one.cells == other.cells and one.steps == other.steps and one.stacks == other.stacks


def _insist(invariant: bool) -> None:
    if not invariant:
        raise RuntimeError(HALF_EDITED)


def _turns_since_repeat(table: Table, replay: Table) -> int:
    """How long ago the table's position first occurred. A proof can come long after a repeat."""
    while not _stand_alike(replay, table):
        _insist(replay.turn < table.turn and not replay.play(1))  # it is the same game
    return table.turn - replay.turn


def _cycle_start(prover: Prover, replay: Table) -> int:
    """Extend the cycle backwards to turn 0, and play it beside the game until they are equal."""
    proved_turn = prover.table.turn
    prover.wind_to(0)
    while not _stand_alike(replay, prover.table):
        _insist(replay.turn < proved_turn and not replay.play(1))  # that was on the cycle
        prover.table.play(1)
    return replay.turn


class Decider:
    """Finds out whether each game of a chunk ends, repeats a position, or does neither in time."""

    def __init__(self, chunk: bytes, max_turns: int | None, bottom_only: bool, poll: Poll) -> None:
        self._games, self._max_turns = games_of(chunk), max_turns
        self._bottom_only, self._poll = bottom_only, poll

    def _decide(self, game: bytes) -> tuple[int, int, int]:
        max_turns, prover = self._max_turns, Prover(game, self._bottom_only, self._poll)
        if not prover.prove(NO_LIMIT if max_turns is None else max_turns, exact=True):
            if prover.table.ended:
                return prover.table.turn, _NONE, _NONE
            ago = _turns_since_repeat(prover.table, Table(game, self._bottom_only))
            if not ago:
                return _NONE, _NONE, _NONE
            # The whole position is back after as many turns again, and with it every group.
            _insist(prover.watch_to(prover.table.turn + ago, exact=True))
        # The position is back when every group is, on the same turn.
        period = lcm(*(prover.period_of(piece + 1) for piece in prover.table.pieces))
        if max_turns is not None and period > max_turns:
            return _NONE, _NONE, _NONE
        start = _cycle_start(prover, Table(game, self._bottom_only))
        is_in_time = max_turns is None or start + period <= max_turns
        return (_NONE, start, period) if is_in_time else (_NONE, _NONE, _NONE)

    def records(self) -> Records:
        """Each game's last turn, cycle start and period, as native 64-bit integers; -1 for none.

        A period above 2**62 is 0 there, and is given in a dict, by the game's index.
        """
        records, huge_periods = array("q"), {}
        for i, (turn, start, period) in enumerate(map(self._decide, self._games)):
            if period > NO_LIMIT:
                huge_periods[i], period = period, _HUGE
            records.extend((turn, start, period))
        return records.tobytes(), huge_periods
