# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The exact start and period of a game's cycle. outcome_py.py is its twin."""

from math import lcm

from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int64_t, uint8_t

from .cycles_c cimport Prover, period_of, stand_of, put_piece, stands_as
from .move_c cimport Table, lift_pieces
from .record cimport NO_LIMIT, extent_of, next_game

cdef enum:
    NONE = -1
    HUGE = 0    # in place of a period above NO_LIMIT

cdef struct Outcome:
    int64_t turn
    int64_t cycle_start
    int64_t period


cdef bint stand_alike(Table one, Table other) noexcept nogil:
    cdef int piece
    for piece in range(1, one.count + 1):
        if not stands_as(one, piece, stand_of(other, piece)):
            return False
    return True


cdef int has_repeated(Prover prover, Table runner, const uint8_t* game) except -1 nogil:
    """Whether the table's position is also an earlier one. A proof can lag far behind that."""
    runner.set_up(game)
    while runner.turn < prover.table.turn and not stand_alike(runner, prover.table):
        runner.play(1)
        prover.count_moves(runner.count)
    return runner.turn < prover.table.turn


cdef int64_t whole_period(Prover prover) noexcept nogil:
    """The position is back when every group is, on the same turn: their least common multiple."""
    cdef int64_t period = 1, divisor, rest, factor
    cdef int piece
    for piece in range(1, prover.table.count + 1):
        if prover.members[piece].leader == piece:
            divisor, rest = period, period_of(prover, piece)
            while rest:
                divisor, rest = rest, divisor % rest
            factor = period_of(prover, piece) // divisor
            if period > NO_LIMIT // factor:
                return HUGE
            period *= factor
    return period


cdef int wind_back(Prover prover, int64_t turn) except -1 nogil:
    """Put the table where it would have stood on that turn, had the cycle already begun."""
    cdef int64_t period
    cdef int piece
    for piece in range(1, prover.table.count + 1):
        period = period_of(prover, piece)
        prover.members[piece].due = (period - (prover.table.turn - turn) % period) % period
    prover.wind()
    prover.table.turn = turn
    return 0


cdef int64_t cycle_start(Prover prover, Table runner, const uint8_t* game) except -1 nogil:
    """Play the cycle beside the game, from a turn before it began. They meet where it starts."""
    cdef int piece
    runner.set_up(game)
    if prover.snapshot_turn:    # the snapshot before the last is nearly always such a turn
        lift_pieces(runner)
        for piece in range(1, runner.count + 1):
            put_piece(runner, piece, prover.members[piece].earlier)
        runner.turn = prover.earlier_turn
    wind_back(prover, runner.turn)
    if runner.turn and stand_alike(runner, prover.table):
        runner.restart(game)
        wind_back(prover, 0)
    while not stand_alike(runner, prover.table):
        runner.play(1)
        prover.table.play(1)
        prover.count_moves(2 * runner.count)
    return runner.turn


cdef int decide_game(
    Prover prover, Table runner, const uint8_t* game, int64_t limit, Outcome* found
) except -1 nogil:
    prover.table.set_up(game)
    if not prover.prove(limit):
        if prover.table.ended:
            found.turn = prover.table.turn
            return 0
        if not has_repeated(prover, runner, game):
            return 0
        prover.watch_to(NO_LIMIT)
    cdef int64_t period = whole_period(prover)
    if limit == NO_LIMIT or 0 < period <= limit:
        found.cycle_start, found.period = cycle_start(prover, runner, game), period
    return 0


def decide(bytes chunk not None, max_turns, bint bottom_only, poll, bytes answers):
    """Each game's last turn, cycle start and period, as native 64-bit integers; -1 for none.

    A period above 2**62 is 0 there, and is given in a dict, by the game's index. `answers` are
    those of `solve`, where they are known, so that a game that ends is not played again.
    """
    cdef Py_ssize_t games = extent_of(chunk).games, i
    answers = answers or bytes(games * sizeof(int64_t))
    if len(answers) != games * <Py_ssize_t>sizeof(int64_t):
        raise ValueError("the answers are for another chunk")
    cdef const int64_t* known = <const int64_t*>PyBytes_AS_STRING(answers)
    cdef bytearray records = bytearray(games * sizeof(Outcome))
    cdef Outcome* found = <Outcome*>PyByteArray_AS_STRING(records)
    cdef Prover prover = Prover(chunk, bottom_only, poll)
    cdef Table runner = Table(chunk, bottom_only)
    cdef const uint8_t* game = chunk
    cdef int64_t limit = NO_LIMIT if max_turns is None else min(max_turns, NO_LIMIT)
    huge = {}
    with nogil:
        for i in range(games):
            found[i] = Outcome(known[i] if known[i] > 0 else NONE, NONE, NONE)
            if known[i] <= 0:
                decide_game(prover, runner, game, limit, found + i)
            if found[i].period == HUGE or found[i].cycle_start > limit - found[i].period:
                with gil:
                    judge_late_repeat(prover, max_turns, found + i, i, huge)
            game = next_game(game)
    return bytes(records), huge


cdef judge_late_repeat(Prover prover, max_turns, Outcome* found, index, dict huge):
    """In Python's integers, which do not overflow."""
    period = found.period or lcm(*[period_of(prover, p) for p in range(1, prover.table.count + 1)])
    if max_turns is not None and found.cycle_start + period > max_turns:
        found.cycle_start = found.period = NONE
    elif found.period == HUGE:
        huge[index] = period
