# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The exact start and period of a game's cycle, from the proof in cycles_c.pyx.

outcome_py.py is its twin.
"""

from math import lcm

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from hexstack._common.machine cimport zeroed

from .cycles_c cimport Prover, put_piece, stand_of, stands_as
from .move_c cimport Table, lift_pieces
from .record cimport NO_LIMIT, extent_of, next_game

from .record import HALF_EDITED


cdef bint stand_alike(Table one, Table other) noexcept nogil:
    cdef int piece
    for piece in range(1, one.count + 1):
        if not stands_as(one, piece, stand_of(other, piece)):
            return False
    return True


cdef int insist(bint invariant) except -1 nogil:
    if not invariant:
        with gil:
            raise RuntimeError(HALF_EDITED)
    return 0


cdef int64_t turns_since_repeat(Prover prover, Table replay, const uint8_t* game) except -1 nogil:
    """How long ago the table's position first occurred. A proof can come long after a repeat."""
    cdef bint ended
    replay.set_up(game)
    while not stand_alike(replay, prover.table):
        insist(replay.turn < prover.table.turn)     # by then the replay is the table's game
        ended = replay.play(1)
        insist(not ended)
        prover.count_moves(replay.count)
    return prover.table.turn - replay.turn


cdef int64_t whole_period(Prover prover) noexcept nogil:
    """The least common multiple of the groups' periods, or HUGE."""
    cdef int64_t period = 1
    cdef int piece
    for piece in range(1, prover.table.count + 1):
        if prover.leaders[piece] == piece:
            period = common_multiple(period, prover.period_of(piece))
    return period


cdef int64_t cycle_start(Prover prover, Table replay, const uint8_t* game) except -1 nogil:
    """The first turn whose position is on the cycle.

    The game is replayed from an early turn. Beside it, the Prover's table plays the cycle, extended
    backwards to the same turn. The two positions are equal exactly when the game is on the cycle.
    """
    cdef int piece
    cdef bint ended
    replay.set_up(game)
    if prover.earlier_turn:     # the snapshot before the last is usually early enough
        lift_pieces(replay)
        for piece in range(1, replay.count + 1):
            put_piece(replay, piece, prover.members[piece].earlier)
        replay.turn = prover.earlier_turn
    prover.wind_to(replay.turn)
    if replay.turn and stand_alike(replay, prover.table):   # that snapshot was too late
        replay.restart(game)
        prover.wind_to(0)
    while not stand_alike(replay, prover.table):
        insist(replay.turn < prover.snapshot_turn)  # the snapshot is on the cycle
        ended = replay.play(1)
        insist(not ended)
        prover.table.play(1)
        prover.count_moves(2 * replay.count)
    return replay.turn


@cython.final
cdef class Decider:
    """Decider(chunk, max_turns, bottom_only, poll)\n--\n
    Finds out whether each game of a chunk ends, repeats a position, or does neither in time.
    """

    def __cinit__(self, bytes chunk not None, max_turns, bint bottom_only, poll):
        cdef Py_ssize_t games = extent_of(chunk).games
        self.chunk, self.max_turns, self.huge_periods = chunk, max_turns, {}
        self.limit = NO_LIMIT if max_turns is None else min(max_turns, NO_LIMIT)
        self.prover, self.replay = Prover(chunk, bottom_only, poll), Table(chunk, bottom_only)
        self.answers = <int64_t*>zeroed(games, sizeof(int64_t))
        self.found = <Outcome*>zeroed(games, sizeof(Outcome))

    def __dealloc__(self):
        free(self.answers)
        free(self.found)

    cdef int decide(self, const uint8_t* game, Py_ssize_t index) except -1 nogil:
        """Decide the game that is on the Prover's table. It may be at any turn already."""
        cdef int64_t start, period, ago
        self.answers[index] = NONE
        if not self.prover.prove(self.limit, exact=True):
            if self.prover.table.ended:
                self.answers[index] = self.prover.table.turn
                return 0
            ago = turns_since_repeat(self.prover, self.replay, game)
            if not ago:
                return 0
            # The whole position is back after as many turns again, and with it every group.
            insist(self.prover.watch_to(self.prover.table.turn + ago, exact=True))
        period = whole_period(self.prover)
        if self.limit < NO_LIMIT and (period == HUGE or period > self.limit):
            return 0    # it repeats, but not in time
        start = cycle_start(self.prover, self.replay, game)
        if period != HUGE and start <= self.limit - period:
            self.found[index] = Outcome(NONE, start, period)
        else:
            with gil:
                self.keep_if_in_time(index, start, period)
        return 0

    cdef keep_if_in_time(self, Py_ssize_t index, int64_t start, int64_t period):
        """Record the cycle if it closes within max_turns. Python's integers cannot overflow."""
        exact = lcm(*[self.prover.period_of(p) for p in range(1, self.prover.table.count + 1)])
        if self.max_turns is None or start + exact <= self.max_turns:
            self.found[index] = Outcome(NONE, start, period)
            if period == HUGE:
                self.huge_periods[index] = exact

    def records(self):
        """Each game's last turn, cycle start and period, as native 64-bit integers; -1 for none.

        A period above 2**62 is 0 there, and is given in a dict, by the game's index.
        """
        cdef Py_ssize_t games = extent_of(self.chunk).games, i
        cdef const uint8_t* game = self.chunk
        with nogil:
            for i in range(games):
                if not self.answers[i]:     # the lanes have not dealt with it
                    self.prover.table.set_up(game)
                    self.decide(game, i)
                if not self.found[i].turn:  # no cycle was recorded
                    self.found[i] = Outcome(self.answers[i], NONE, NONE)
                game = next_game(game)
        return (<char*>self.found)[:games * sizeof(Outcome)], self.huge_periods
