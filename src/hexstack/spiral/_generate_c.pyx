"""The loop that lays the spiral's tiles. _generate_py.py is its twin.

Ring r has six sides of r tiles, and each side ends on a corner. When a tile is laid, it touches
the tile before it and two tiles of the inner ring. A corner touches only one of those, and the
ring's last tile touches the ring's first as well.

So a ring is laid in two passes. The first marks each empty place with the resources of those two
neighbours. The second replaces each mark by the resource that the rule chooses.
"""

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from hexstack._common.machine cimport zeroed

include "_generate_tuned.pxi"


cdef inline uint8_t choose(Pen* pen, uint8_t mark) noexcept nogil:
    """The rule: unlike its neighbours; of those, the least used; of those, the lowest."""
    cdef uint8_t resource, best = 0
    for resource in range(1, 6):
        if resource not in (pen.last, mark // MARK_BASE, mark % MARK_BASE):
            if not best or pen.counts[resource] < pen.counts[best]:
                best = resource
    pen.counts[best] += 1
    pen.last = best
    return best


cdef void lay(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """Replace `count` marks by their resources."""
    cdef int64_t laid = 0
    while laid < count:
        # The same choices as `choose` makes, and faster, for as long as the counts are close.
        laid += lay_by_ladder(pen, tiles + laid, count - laid)
        if laid < count:
            tiles[laid] = choose(pen, tiles[laid])
            laid += 1


cdef inline void mark_ring(uint8_t* side, const uint8_t* inner, int64_t ring) noexcept nogil:
    """`side` starts as the ring's first place, and `inner` as the inner ring's first tile."""
    cdef uint8_t corner = (side - 1)[0]     # the inner corner from which the side sets out
    for _ in range(6):
        if ring > 1:
            side[0] = MARK_BASE * corner + inner[0]
            mark_pairs(side + 1, inner, ring - 2)
            corner = inner[ring - 2]
        side[ring - 1] = MARK_BASE * corner
        side += ring
        inner += ring - 1


cdef void lay_rings(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """`tiles` has room for the whole of the last ring, and a STRIDE more."""
    cdef int64_t ring = 1, inner = 0, first = 1
    tiles[0] = 1
    while first < count:
        mark_ring(tiles + first, tiles + inner, ring)
        tiles[first] = choose(pen, tiles[first])
        tiles[first + 6 * ring - 1] += tiles[first]     # the last tile touches the first
        lay(pen, tiles + first + 1, min(6 * ring, count - first) - 1)
        inner, first, ring = first, first + 6 * ring, ring + 1


cdef Pen pen_after_centre(head_start) except *:
    cdef Pen pen = Pen([0, 1, 0, 0, 0, 0], 1)
    cdef int resource
    for resource in range(1, 6):
        pen.counts[resource] += head_start[resource - 1]
    return pen


def sequence(int64_t count, head_start=(0, 0, 0, 0, 0)):
    """The first `count` resources. It does not heed Ctrl-C: _far_c.pyx takes large counts.

    `head_start` is added to the counts. Tests use it to reach states that no real ring has shown.
    """
    cdef Pen pen = pen_after_centre(head_start)
    cdef int64_t longest_ring = 6 * (<int64_t>sqrt(count / 3.0) + 1)
    cdef uint8_t* tiles = <uint8_t*>zeroed(count + longest_ring + STRIDE + 1, 1)
    try:
        with nogil:
            lay_rings(&pen, tiles, count)
        return tiles[:count]
    finally:
        free(tiles)
