# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Answers, outcomes and positions of many games, played one at a time. bulk_py.py is its twin."""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int16_t, int64_t, uint8_t

from hexstack._common.machine cimport cpu_vectors

from .cycles_c cimport Prover
from .outcome_c cimport Decider
from .position cimport FIELDS, write_position
from .record cimport Extent, extent_of, next_game

MOST_THREADS = 256


def usable_vectors():
    """The SIMD instructions of this CPU that lanes_c.pyx can use: "avx2", "neon" or "plain"."""
    return cpu_vectors().decode()


cdef int answer_the_rest(
    Prover prover, const uint8_t* game, Py_ssize_t games, int64_t limit, int64_t* found
) except -1 nogil:
    """Solve each game whose entry in `found` is still 0."""
    cdef Py_ssize_t i
    for i in range(games):
        if not found[i]:
            prover.table.set_up(game)
            found[i] = prover.answer(limit)
        game = next_game(game)
    return 0


def answers(bytes chunk not None, int64_t limit, bint bottom_only, poll):
    """The turn on which each game ends, or -1, as native 64-bit integers."""
    cdef Py_ssize_t games = extent_of(chunk).games
    cdef bytes result = bytes(games * sizeof(int64_t))
    cdef int64_t* found = <int64_t*>PyBytes_AS_STRING(result)
    cdef const uint8_t* game = chunk
    cdef Prover prover = Prover(chunk, bottom_only, poll)
    with nogil:
        answer_the_rest(prover, game, games, limit, found)
    return result


def outcomes(bytes chunk not None, max_turns, bint bottom_only, poll):
    """The outcome of each game, as `Decider.records` gives them."""
    return Decider(chunk, max_turns, bottom_only, poll).records()


cdef bytes room_for_positions(Extent most, bytes turns):
    if most.is_mixed:
        raise ValueError("the games differ in N or K")
    if len(turns) != most.games * <Py_ssize_t>sizeof(int64_t):
        raise ValueError("there is not one turn for each game")
    return bytes(most.games * most.pieces * FIELDS * sizeof(int16_t))


def positions(bytes chunk not None, bytes turns not None, bint bottom_only, poll):
    """Each game's packed position after its turn, or at its end. All have the same N and K.

    `turns` has a native 64-bit integer for each game.
    """
    cdef Extent most = extent_of(chunk)
    cdef bytes result = room_for_positions(most, turns)
    cdef const int64_t* lasts = <const int64_t*>PyBytes_AS_STRING(turns)
    cdef int16_t* out = <int16_t*>PyBytes_AS_STRING(result)
    cdef const uint8_t* game = chunk
    cdef Prover prover = Prover(chunk, bottom_only, poll)
    cdef Py_ssize_t i
    with nogil:
        for i in range(most.games):
            prover.table.set_up(game)
            prover.skip_to(lasts[i])
            write_position(prover.table, out)
            game, out = next_game(game), out + most.pieces * FIELDS
    return result
