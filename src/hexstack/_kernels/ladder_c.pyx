"""The spiral, tile by tile, with the five counts in one word.

Side s of ring r has r tiles and ends on a corner. Its tile p touches the tile laid before it and
tiles p - 1 and p of side s of the inner ring, where tile -1 is the corner before that side and
the corner has no tile p. A ring's last tile also touches its first.

A place is first given a mark, 8 * one inner neighbour + the other, and then its tile.

`head_start` is added to the five counts. Tests use it to reach states that no real ring has shown.
"""

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef extern from "machine.h" nogil:
    """
    static HEXSTACK_ALWAYS_INLINE int64_t hexstack_ladder(void *, uint8_t *, int64_t);
    static HEXSTACK_AVX2 int64_t hexstack_ladder_avx2(void *, uint8_t *, int64_t);
    """
    bint has_avx2 "hexstack_has_avx2"()
    int lowest_bit "hexstack_lowest_bit"(uint64_t)
    bint unlikely "hexstack_unlikely"(bint)

# The ladder holds the counts in one word: bit 5 * rung + resource - 1 is set where the resource
# has been used `rung` times more than the rarest. Its lowest allowed bit is the next tile.
# A resource climbs at most 8 rungs in a block, so a block that starts below RUNGS fits in 12.
cdef uint64_t[64] ALLOWED_BESIDE    # by 8 * one tile + another, where 0 is no tile

cdef enum:
    STRIDE = 16
    LOW_RUNGS = (1 << 5 * RUNGS) - 1


cdef inline uint8_t resource_of_bit(uint8_t bit) noexcept nogil:
    """bit % 5 + 1 for a bit of a word, in a form that becomes vector code."""
    return bit + 1 - 5 * (<uint16_t>(bit * 205) >> 10)


cdef void fill_bit_tables() noexcept:
    cdef uint64_t[8] bits_of = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef int bit, pair
    for bit in range(64):
        bits_of[resource_of_bit(bit)] |= <uint64_t>1 << bit
    for pair in range(64):
        ALLOWED_BESIDE[pair] = ~(bits_of[pair >> 3] | bits_of[pair & 7])


fill_bit_tables()


cdef void ladder_to_counts(uint64_t ladder, int64_t* counts) noexcept nogil:
    cdef int resource
    for resource in range(5):
        counts[resource] = lowest_bit(ladder & ~ALLOWED_BESIDE[resource + 1]) // 5


cdef uint64_t counts_to_ladder(const int64_t* counts) noexcept nogil:
    cdef int64_t least = min(counts[0], counts[1], counts[2], counts[3], counts[4])
    cdef uint64_t ladder = 0
    cdef int resource
    for resource in range(5):
        if counts[resource] - least >= RUNGS:
            return 0
        ladder |= <uint64_t>1 << (5 * (counts[resource] - least) + resource)
    return ladder


cdef Pen pen_after_centre(head_start) except *:
    cdef Pen pen
    cdef int resource
    for resource in range(5):
        pen.counts[resource] = head_start[resource] + (resource == 0)
    pen.ladder = counts_to_ladder(pen.counts)
    pen.last = pen.behind = 1
    return pen


cdef void lay_by_counts(Pen* pen, uint8_t* tiles, int count) noexcept nogil:
    """The rule as stated, right for any counts."""
    cdef int p, resource, best
    for p in range(count):
        best = 0
        for resource in range(1, 6):
            if resource != pen.last and resource != tiles[p] >> 3 and resource != tiles[p] & 7:
                if not best or pen.counts[resource - 1] < pen.counts[best - 1]:
                    best = resource
        pen.counts[best - 1] += 1
        tiles[p] = pen.last = best
    pen.ladder = counts_to_ladder(pen.counts)


cdef inline void climb(
    uint64_t* ladder, uint64_t* resting, uint8_t* tiles, int length
) noexcept nogil:
    """Replace each mark by the number of its tile's bit.

    The last tile's bit rests outside the ladder for one step, which bars it at no cost.
    """
    cdef uint64_t ready, bit
    cdef int p
    for p in range(length):
        ready = ladder[0] & ALLOWED_BESIDE[tiles[p]]
        bit = ready & (0 - ready)   # the lowest
        ladder[0] = (ladder[0] ^ bit) + resting[0]
        resting[0] = bit << 5       # one rung up
        tiles[p] = lowest_bit(bit)


cdef inline int64_t lay_by_ladder "hexstack_ladder"(
    void* any_pen, uint8_t* tiles, int64_t count
) noexcept nogil:
    """Lay until the counts drift too far apart for the ladder, and say how many tiles that was."""
    cdef Pen* pen = <Pen*>any_pen
    # Room is left below the rarest resource, if the commonest allows it.
    cdef uint64_t both = pen.ladder << (0 if pen.ladder >> 5 * (RUNGS - 1) else 5)
    cdef uint64_t resting = both & ~ALLOWED_BESIDE[pen.last], ladder = both ^ resting
    cdef int64_t laid = 0, p
    while count - laid >= BLOCK:
        climb(&ladder, &resting, tiles + laid, BLOCK)   # a constant length unrolls
        laid += BLOCK
        # A block raises the mean count by three, so three rungs can nearly always be dropped.
        if unlikely((ladder | resting) & ~(<uint64_t>LOW_RUNGS << BLOCK) != 0):
            break
        ladder >>= BLOCK
        resting >>= BLOCK
    else:
        climb(&ladder, &resting, tiles + laid, count - laid)
        laid = count
    for p in range(laid):
        tiles[p] = resource_of_bit(tiles[p])
    pen.last = tiles[laid - 1]
    both = ladder | resting
    pen.ladder = both >> lowest_bit(both) // 5 * 5
    if unlikely(pen.ladder & ~<uint64_t>LOW_RUNGS != 0):
        ladder_to_counts(pen.ladder, pen.counts)
        pen.ladder = 0
    return laid


cdef int64_t lay_by_ladder_avx2 "hexstack_ladder_avx2"(
    void* pen, uint8_t* tiles, int64_t count
) noexcept nogil:
    """The same, for CPUs that find the lowest bit in one instruction."""
    return lay_by_ladder(pen, tiles, count)


cdef void lay(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """Replace `count` marks by their tiles."""
    cdef int64_t p = 0
    while p < count:
        if pen.ladder and has_avx2():
            p += lay_by_ladder_avx2(pen, tiles + p, count - p)
        elif pen.ladder:
            p += lay_by_ladder(pen, tiles + p, count - p)
        else:
            lay_by_counts(pen, tiles + p, min(BLOCK, count - p))
            p += BLOCK


cdef inline void mark_ring(uint8_t* first, const uint8_t* inner, int64_t ring) noexcept nogil:
    """Whole strides are marked, past each side's end: loops of odd lengths are mispredicted."""
    cdef uint8_t[STRIDE] marks
    cdef uint8_t behind = (first - 1)[0]
    cdef int64_t stride, p
    for _ in range(6):
        for stride in range((ring + STRIDE - 3) // STRIDE):
            for p in range(STRIDE):
                marks[p] = 8 * inner[STRIDE * stride + p] + inner[STRIDE * stride + p + 1]
            memcpy(first + 1 + STRIDE * stride, marks, STRIDE)
        if ring > 1:
            first[0] = 8 * behind + inner[0]
            behind = inner[ring - 2]
        first[ring - 1] = 8 * behind    # the corner
        first += ring
        inner += ring - 1


cdef void lay_all(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """`tiles` has room for the whole of the last ring, and a stride more."""
    cdef int64_t ring = 1, inner = 0, first = 1
    tiles[0] = 1
    while first < count:
        mark_ring(tiles + first, tiles + inner, ring)
        lay(pen, tiles + first, 1)  # alone, since the ring's last mark needs it
        tiles[first + 6 * ring - 1] += tiles[first]
        lay(pen, tiles + first + 1, min(6 * ring, count - first) - 1)
        inner, first, ring = first, first + 6 * ring, ring + 1


def sequence(int64_t count, head_start=(0, 0, 0, 0, 0)):
    """The first `count` resources. It does not heed Ctrl-C: runs_c.pyx takes large counts."""
    cdef Pen pen = pen_after_centre(head_start)
    cdef int64_t longest_ring = 6 * (<int64_t>sqrt(count / 3.0) + 1)
    cdef uint8_t* tiles = <uint8_t*>calloc(count + longest_ring + STRIDE + 1, 1)
    if not tiles:
        raise MemoryError
    try:
        with nogil:
            lay_all(&pen, tiles, count)
        return tiles[:count]
    finally:
        free(tiles)
