from libc.stdint cimport int64_t, uint8_t

from .cycles_c cimport Prover
from .record cimport Extent


cdef int answer_the_rest(
    Prover prover, const uint8_t* game, Py_ssize_t games, int64_t limit, int64_t* found
) except -1 nogil
cdef bytes room_for_positions(Extent most, bytes turns)
