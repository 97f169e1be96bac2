"""The places of many tiles, and the tiles of many places. _places_py.py is its twin.

All are native 64-bit integers. A ring's side s sets out from the corner that lies in the direction
of side s - 2.
"""

from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport sqrt
from libc.stdint cimport int64_t
from libc.stdlib cimport llabs

# The way along each side: north, north-west, south-west, south, south-east, north-east.
cdef int[6] STEP_Q = [0, -1, -1, 0, 1, 1]
cdef int[6] STEP_R = [-1, 0, 1, 1, 0, -1]


cdef inline int64_t ring_end(int64_t ring) noexcept nogil:
    return 1 + 3 * ring * (ring + 1)


def coordinates(bytes numbers not None):
    """q and r for each tile number."""
    cdef bytes result = bytes(2 * len(numbers))
    cdef const int64_t* tile = <const int64_t*>PyBytes_AS_STRING(numbers)
    cdef int64_t* place = <int64_t*>PyBytes_AS_STRING(result)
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
                place[2 * i] = ring * STEP_Q[corner] + along * STEP_Q[side]
                place[2 * i + 1] = ring * STEP_R[corner] + along * STEP_R[side]
    return result


def numbers(bytes places not None):
    """The tile number for each q and r."""
    cdef bytes result = bytes(len(places) // 2)
    cdef const int64_t* place = <const int64_t*>PyBytes_AS_STRING(places)
    cdef int64_t* tile = <int64_t*>PyBytes_AS_STRING(result)
    cdef Py_ssize_t count = len(result) // sizeof(int64_t), i
    cdef int64_t ring, q, r, along
    cdef int side, corner
    with nogil:
        for i in range(count):
            ring = max(llabs(place[2 * i]), llabs(place[2 * i + 1]),
                       llabs(place[2 * i] + place[2 * i + 1]))
            tile[i] = 1
            for side in range(6):
                corner = (side + 4) % 6
                q = place[2 * i] - ring * STEP_Q[corner]
                r = place[2 * i + 1] - ring * STEP_R[corner]
                along = max(llabs(q), llabs(r))
                if 0 < along <= ring and q == along * STEP_Q[side] and r == along * STEP_R[side]:
                    tile[i] = ring_end(ring - 1) + side * ring + along
                    break
    return result
