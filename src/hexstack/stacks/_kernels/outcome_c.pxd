# cython: boundscheck=False, wraparound=False, cdivision=True
cimport cython
from libc.stdint cimport int64_t, uint8_t

from .cycles_c cimport Prover
from .move_c cimport Table
from .record cimport NO_LIMIT

cdef enum:
    NONE = -1
    HUGE = 0    # in place of a period above NO_LIMIT

cdef struct Outcome:
    int64_t turn
    int64_t cycle_start
    int64_t period


@cython.final
cdef class Decider:
    cdef bytes chunk
    cdef object max_turns
    cdef int64_t limit      # max_turns, as far as it fits
    cdef Prover prover
    cdef Table replay       # a second table, on which a game is played again from an earlier turn
    cdef int64_t* answers   # by game, as `solve` gives them; 0 until the game is decided
    cdef Outcome* found     # by game, for the games that repeat
    cdef dict huge_periods

    cdef int decide(self, const uint8_t* game, Py_ssize_t index) except -1 nogil
    cdef keep_if_in_time(self, Py_ssize_t index, int64_t start, int64_t period)


cdef inline int64_t common_multiple(int64_t period, int64_t other) noexcept nogil:
    """The least common multiple, or HUGE. `period` may be HUGE already."""
    cdef int64_t divisor = period, rest = other
    while rest:
        divisor, rest = rest, divisor % rest
    cdef int64_t factor = other // divisor
    return HUGE if period > NO_LIMIT // factor else period * factor
