"""A game that a script holds and advances. _simulation_py.py is its twin."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int16_t, int64_t

from ._cycles_c cimport Prover, period_of
from ._move_c cimport Table
from ._position cimport FIELDS, take_position, write_position
from ._record cimport NO_LIMIT

from _thread import RLock   # that of `threading`, which `import hexstack` does not need

from hexstack._common.checks import whole

cdef enum:
    MOVES_AT_ONCE = 50_000  # so few are made with the GIL held, and with no search for a cycle


cdef class Stepper:
    """Stepper(game, bottom_only, position, turn, ended)\n--\n
    A packed game, at a packed position or at its start.
    """

    cdef bytes game
    cdef Table table
    cdef bytes last_position    # of a game that had ended before it was put on this table
    cdef object turns_before    # those that the table has not counted
    cdef object lock            # held by a long advance
    cdef bint is_locked
    cdef int64_t turns_at_once

    def __init__(self, bytes game not None, bint bottom_only, bytes position, turn, bint ended):
        cdef Table table = Table(game, bottom_only)
        if position is not None and not ended:
            take_position(table, position)
        table.ended = ended
        lock = RLock()
        with cython.critical_section(self):
            self.game, self.table, self.turns_before, self.lock = game, table, turn, lock
            self.last_position = position if ended else None
            self.turns_at_once = MOVES_AT_ONCE // table.count

    def advance(self, turns=1):
        """Play up to that many turns, and say whether the game has ended.

        Once the game is proved to repeat, the remaining turns are skipped. After the end, and
        after Ctrl-C, nothing has changed.

        Raises:
            InputError: `turns` is negative or no integer.
        """
        cdef int64_t wanted = -1
        if type(turns) is not int or not 0 <= turns <= 1_000_000:
            turns = whole(turns, "turns", 0)
        if turns <= 1_000_000:
            wanted = turns
        with cython.critical_section(self):
            if 0 <= wanted <= self.turns_at_once and not self.is_locked:
                return self.ready_table().play(wanted)
        self.ready_table()
        with self.lock:
            try:
                with cython.critical_section(self):
                    self.is_locked = True
                return self.advance_far(turns)
            finally:
                with cython.critical_section(self):
                    self.is_locked = False

    cdef bint advance_far(self, turns) except -1:
        """On a table of its own, so that other threads see the old position until it is done."""
        position, turn, ended = self._state()
        if ended:
            return True
        cdef Prover prover = Prover(self.game, self.ready_table().bottom_only, None)
        cdef Table table = prover.table
        cdef int64_t limit = min(turns, NO_LIMIT)
        cdef bint repeats
        cdef int piece
        take_position(table, position)
        with nogil:
            repeats = prover.prove(limit)
        if repeats:
            for piece in range(1, table.count + 1):
                prover.members[piece].due = (turns - table.turn) % period_of(prover, piece)
            with nogil:
                prover.wind()
            turn += turns - table.turn
        with cython.critical_section(self):
            self.table, self.turns_before = table, turn
        return table.ended

    cdef inline Table ready_table(self):
        if self.table is None:
            raise AttributeError("__init__ has not been called")
        return self.table

    @property
    def turn(self):
        """The turns played, or the turn of the end."""
        with cython.critical_section(self):
            return self.ready_table().turn + self.turns_before

    @property
    def ended(self):
        """Whether a cell has held four or more pieces."""
        with cython.critical_section(self):
            return self.ready_table().ended

    def _state(self):
        """The packed position, the turn and whether it has ended, all of one moment."""
        cdef Table table
        with cython.critical_section(self):
            table = self.ready_table()
            position = self.last_position or bytes(table.count * FIELDS * sizeof(int16_t))
            if self.last_position is None:
                write_position(table, <int16_t*>PyBytes_AS_STRING(position))
            return position, table.turn + self.turns_before, table.ended
