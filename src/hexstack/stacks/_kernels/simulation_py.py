"""A game that a script holds and advances. simulation_c.pyx is its twin."""

from threading import RLock

from hexstack._common.checks import checked_int

from .cycles_py import Prover
from .position import packed_position, take_position


class Stepper:
    """A packed game, at a packed position or at its start."""

    __slots__ = ("_is_stale", "_lock", "_now", "_prover")

    def __init__(
        self, game: bytes, bottom_only: bool, position: bytes | None, turn: int, ended: bool
    ) -> None:
        self._prover, self._lock = Prover(game, bottom_only, None), RLock()
        # This tuple is replaced in one step, so neither Ctrl-C nor a thread can see half a move.
        self._now = position or packed_position(self._prover.table), turn, ended
        self._is_stale = position is not None  # the table does not hold `_now`

    def advance(self, turns: object, /) -> bool:
        """As `Simulation.advance`."""
        turns, table = checked_int(turns, "turns", 0), self._prover.table
        with self._lock:
            position, turn, ended = self._now
            if ended:
                return True
            if self._is_stale:
                take_position(table, position)
            self._is_stale, table.turn, table.ended = True, 0, False
            self._prover.skip_to(turns)
            self._now = packed_position(table), turn + table.turn, table.ended
            self._is_stale = False
            return table.ended

    @property
    def turn(self) -> int:
        return self._now[1]

    @property
    def ended(self) -> bool:
        return self._now[2]

    def state(self) -> tuple[bytes, int, bool]:
        """The packed position, the turn and whether it has ended, all of one moment."""
        return self._now
