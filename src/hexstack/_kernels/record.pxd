# A packed game: N, K (two bytes, low first), N * N colours, K times (row, column, direction).
# A chunk is packed games end to end.

from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t

cdef enum:
    HEADER = 3
    RED = 1
    BLUE = 2
    MOVES_BETWEEN_POLLS = 8_000_000


cdef inline int piece_count(const uint8_t* game) noexcept nogil:
    return game[1] | game[2] << 8


cdef inline Py_ssize_t record_length(int size, int count) noexcept nogil:
    return HEADER + size * size + 3 * count


cdef inline const uint8_t* next_game(const uint8_t* game) noexcept nogil:
    return game + record_length(game[0], piece_count(game))


cdef struct Watch:
    int64_t moves
    PyObject* poll      # None, or a function that raises to stop a thread that gets no signals


cdef inline int watch_moves(Watch* watch, int64_t moves) except -1 nogil:
    watch.moves += moves
    if watch.moves > MOVES_BETWEEN_POLLS:
        watch.moves = 0
        with gil:
            PyErr_CheckSignals()
            if <object>watch.poll is not None:
                (<object>watch.poll)()
    return 0
