"""The answers and positions of many games at once. _bulk_py.py is its twin.

On the path "plain" they are played one at a time. On the others, _bulk_lanes.pxi first plays the
small ones side by side.
"""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int16_t, int64_t, uint8_t

from hexstack._common.machine cimport has_avx2

from ._cycles_c cimport Prover
from ._position cimport FIELDS, write_position
from ._record cimport Extent, extent_of, is_small, next_game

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
    cdef const uint8_t* end = game + len(chunk)
    cdef bytearray memory = None if path == "plain" else lanes_memory()
    cdef Lanes* lanes = NULL if path == "plain" else lanes_in(memory, bottom_only)
    cdef bint avx2 = path == "avx2"
    with nogil:
        if lanes:
            answer_all(lanes, avx2, game, end, found, limit, prover)
        for i in range(games):
            if not found[i]:
                found[i] = prover.answer(game, limit)
            game = next_game(game)
    return result


def positions(bytes chunk not None, int64_t turns, bint bottom_only, poll, path):
    """Each game's packed position after that turn, or at its end. All have the same N and K."""
    if path not in PATHS:
        raise ValueError(f"this machine has no {path} path")
    cdef Extent most = extent_of(chunk)
    cdef bytes result = bytes(most.games * most.pieces * FIELDS * sizeof(int16_t))
    cdef int16_t* out = <int16_t*>PyBytes_AS_STRING(result)
    cdef const uint8_t* game = chunk
    cdef Prover prover = Prover(chunk, bottom_only, poll)
    cdef bytearray memory = None if path == "plain" else lanes_memory()
    cdef Lanes* lanes = NULL if path == "plain" else lanes_in(memory, bottom_only)
    cdef bint avx2 = path == "avx2"
    with nogil:
        if lanes and is_small(game) and turns <= MOST_STRAIGHT_TURNS:
            position_all(lanes, avx2, game, most.games, out, turns, prover)
        else:
            for _ in range(most.games):
                prover.table.set_up(game)
                prover.skip_to(turns)
                write_position(prover.table, out)
                game, out = next_game(game), out + most.pieces * FIELDS
    return result
