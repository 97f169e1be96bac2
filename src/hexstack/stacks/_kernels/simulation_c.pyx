# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""A game that a script holds and advances. simulation_py.py is its twin."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport int16_t, int64_t

from .cycles_c cimport Prover
from .move_c cimport Table
from .position cimport FIELDS, take_position, write_position
from .record cimport NO_LIMIT

from threading import RLock

from hexstack._common.checks import checked_int

cdef enum:
    MOVES_AT_ONCE = 50_000  # up to so many are simply played, with the GIL and no cycle detection


@cython.final
cdef class Stepper:
    """Stepper(game, bottom_only, position, turn, ended)\n--\n
    A packed game, at a packed position or at its start.
    """

    cdef bytes game
    cdef Table table
    cdef bytes last_position    # only for a game that had already ended, which a table cannot hold
    cdef object turns_before    # turns that were played, but not on this table
    cdef object lock            # held by a long advance
    cdef bint is_locked         # then short advances must wait for the lock too
    cdef int64_t turns_at_once

    def __cinit__(self, bytes game not None, bint bottom_only, bytes position, turn, bint ended):
        self.table = Table.__new__(Table, game, bottom_only)
        if position is not None and not ended:
            take_position(self.table, position)
        self.table.ended = ended
        self.game, self.turns_before, self.lock = game, turn, RLock()
        self.last_position = position if ended else None
        self.turns_at_once = MOVES_AT_ONCE // self.table.count

    @cython.binding(False)  # a plain C method is called the fastest
    def advance(self, turns, /):
        """advance($self, turns, /)\n--\n
        As `Simulation.advance`.
        """
        cdef int overflow
        if type(turns) is not int:
            turns = checked_int(turns, "turns")
        cdef int64_t wanted = PyLong_AsLongLongAndOverflow(turns, &overflow)    # -1 if too large
        with cython.critical_section(self):
            if 0 <= wanted <= self.turns_at_once and not self.is_locked:
                return self.table.play(wanted)
        checked_int(turns, "turns", 0)  # only now, to keep the short path short
        with self.lock:
            try:
                with cython.critical_section(self):
                    self.is_locked = True
                return self.advance_far(turns)
            finally:
                with cython.critical_section(self):
                    self.is_locked = False

    cdef bint advance_far(self, turns) except -1:
        """Play on a new table, so that other threads see the old position until this is done."""
        position, turn, ended = self.state()
        if ended:
            return True
        cdef Prover prover = Prover(self.game, self.table.bottom_only, None)
        cdef Table table = prover.table
        cdef int64_t limit = min(turns, NO_LIMIT)
        cdef bint repeats
        cdef int piece
        take_position(table, position)
        with nogil:
            repeats = prover.prove(limit, exact=False)
        if repeats:
            for piece in range(1, table.count + 1):
                prover.members[piece].due = (turns - table.turn) % prover.period_of(piece)
            with nogil:
                prover.advance_each_group()
            turn += turns - table.turn  # the turns that were skipped
        with cython.critical_section(self):
            self.table, self.turns_before = table, turn
        return table.ended

    @property
    def turn(self):
        with cython.critical_section(self):
            return self.table.turn + self.turns_before

    @property
    def ended(self):
        with cython.critical_section(self):
            return self.table.ended

    def state(self):
        """The packed position, the turn and whether it has ended, all of one moment."""
        cdef Table table
        with cython.critical_section(self):
            table = self.table
            position = self.last_position or bytes(table.count * FIELDS * sizeof(int16_t))
            if self.last_position is None:
                write_position(table, <int16_t*>PyBytes_AS_STRING(position))
            return position, table.turn + self.turns_before, table.ended
