"""The answers to many games at once. _bulk_py.py is its twin.

On the path "plain" they are played one at a time. On the others, _bulk_lanes.pxi first plays the
small ones side by side.
"""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int64_t, uint8_t

from hexstack._common.machine cimport has_avx2

from ._cycles_c cimport Prover
from ._record cimport extent_of, next_game

include "_bulk_lanes.pxi"

MOST_THREADS = 256
PATHS = ("avx2",) * has_avx2() + ("portable", "plain")  # those that this machine can run


def answers(bytes chunk not None, int64_t limit, bint bottom_only, poll, path):
    """The turn on which each game ends, or -1, as native 64-bit integers."""
    if path not in PATHS:
        raise ValueError(f"this machine has no {path} path")
    cdef Py_ssize_t games = extent_of(chunk).games, i
    cdef bytes result = bytes(games * sizeof(int64_t))
    cdef int64_t* found = <int64_t*>PyBytes_AS_STRING(result)
    cdef const uint8_t* game = chunk
    cdef Prover prover = Prover(chunk, bottom_only, poll)
    if path != "plain":
        answer_in_lanes(chunk, limit, prover, path == "avx2", found)
    with nogil:
        for i in range(games):
            if not found[i]:
                found[i] = prover.answer(game, limit)
            game = next_game(game)
    return result
