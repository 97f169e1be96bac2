# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The spiral's coordinates, for hexstack.arrays. arrays_py.py is its twin.

Numbers go in and out as native 64-bit integers. Side s of a ring starts from the corner that lies
in the direction of side s - 2, as seen from the centre.
"""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport sqrt
from libc.stdint cimport int64_t
from libc.stdlib cimport llabs

# The direction along each side: north, north-west, south-west, south, south-east, north-east.
cdef int[6] STEP_Q = [0, -1, -1, 0, 1, 1]
cdef int[6] STEP_R = [-1, 0, 1, 1, 0, -1]


cdef inline int64_t ring_end(int64_t ring) noexcept nogil:
    return 1 + 3 * ring * (ring + 1)


def coordinates(bytes numbers not None):
    """q and r for each tile number."""
    cdef bytes result = bytes(2 * len(numbers))
    cdef const int64_t* tile = <const int64_t*>PyBytes_AS_STRING(numbers)
    cdef int64_t* pair = <int64_t*>PyBytes_AS_STRING(result)
    cdef Py_ssize_t count = len(numbers) // sizeof(int64_t), i
    cdef int64_t ring, along
    cdef int side, corner
    with nogil:
        for i in range(count):
            if tile[i] > 1:
                ring = <int64_t>sqrt(tile[i] / 3.0)
                ring += ring_end(ring) < tile[i]
                along = tile[i] - ring_end(ring - 1)
                side = <unsigned int>(along - 1) // <unsigned int>ring
                along, corner = along - side * ring, (side + 4) % 6
                pair[2 * i] = ring * STEP_Q[corner] + along * STEP_Q[side]
                pair[2 * i + 1] = ring * STEP_R[corner] + along * STEP_R[side]
    return result


def numbers(bytes pairs not None):
    """The tile number for each q and r."""
    cdef bytes result = bytes(len(pairs) // 2)
    cdef const int64_t* pair = <const int64_t*>PyBytes_AS_STRING(pairs)
    cdef int64_t* tile = <int64_t*>PyBytes_AS_STRING(result)
    cdef Py_ssize_t count = len(result) // sizeof(int64_t), i
    cdef int64_t ring, q, r, along
    cdef int side, corner
    with nogil:
        for i in range(count):
            ring = max(llabs(pair[2 * i]), llabs(pair[2 * i + 1]),
                       llabs(pair[2 * i] + pair[2 * i + 1]))
            tile[i] = 1
            for side in range(6):
                corner = (side + 4) % 6
                q = pair[2 * i] - ring * STEP_Q[corner]
                r = pair[2 * i + 1] - ring * STEP_R[corner]
                along = max(llabs(q), llabs(r))
                if 0 < along <= ring and q == along * STEP_Q[side] and r == along * STEP_R[side]:
                    tile[i] = ring_end(ring - 1) + side * ring + along
                    break
    return result
