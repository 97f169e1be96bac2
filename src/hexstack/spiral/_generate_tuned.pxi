# Two tuned steps of _generate_c.pyx: the ladder, and marking by strides. The ladder makes it
# nearly three times as fast as `choose` alone.
#
# The ladder holds the five counts in one word. Each rung is five bits, one for each resource, and
# a resource's bit is on the rung that says how much more it has been used than the rarest. So once
# the neighbours' bits are masked out, the lowest bit is the least used, and of those the lowest.
# docs/architecture.md works through an example.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from hexstack._common.machine cimport has_avx2, lowest_bit, unlikely


cdef extern from "machine.h":
    """
    static HEXSTACK_ALWAYS_INLINE int64_t hexstack_climb(uint64_t *, uint8_t, uint8_t *, int64_t);
    static HEXSTACK_AVX2 int64_t hexstack_climb_avx2(uint64_t *, uint8_t, uint8_t *, int64_t);
    """

cdef enum:
    RUNG = 5        # bits
    # A resource climbs at most 8 rungs in a block. If it starts on one of these, it stays among
    # the 12 that a word holds.
    RUNGS = 4
    LOW_RUNGS = (1 << RUNG * RUNGS) - 1
    STRIDE = 16

cdef uint64_t[64] ALLOWED_BESIDE    # by mark: the bits of all other resources, on every rung


cdef inline uint8_t resource_of_bit(uint8_t bit) noexcept nogil:
    """bit % 5 + 1. For bits of a word, * 205 >> 10 is // 5, in a form that becomes vector code."""
    return bit + 1 - RUNG * (<uint16_t>(bit * 205) >> 10)


cdef void fill_allowed() noexcept:
    cdef uint64_t[MARK_BASE] bits_of = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef int bit, mark
    for bit in range(64):
        bits_of[resource_of_bit(bit)] |= <uint64_t>1 << bit
    for mark in range(64):
        ALLOWED_BESIDE[mark] = ~(bits_of[mark // MARK_BASE] | bits_of[mark % MARK_BASE])


fill_allowed()


cdef uint64_t ladder_of(const int64_t* counts) noexcept nogil:
    """0 if the counts are too far apart for it."""
    cdef int64_t least = min(counts[1], counts[2], counts[3], counts[4], counts[5])
    cdef uint64_t ladder = 0
    cdef int resource
    for resource in range(1, 6):
        if counts[resource] - least >= RUNGS:
            return 0
        ladder |= <uint64_t>1 << (RUNG * (counts[resource] - least) + resource - 1)
    return ladder


cdef void read_ladder(uint64_t ladder, int64_t* counts) noexcept nogil:
    cdef int resource
    for resource in range(1, 6):
        counts[resource] = lowest_bit(ladder & ~ALLOWED_BESIDE[resource]) // RUNG


cdef inline void climb_block(
    uint64_t* ladder, uint64_t* resting, uint8_t* tiles, int length
) noexcept nogil:
    """Replace each mark by the number of its tile's bit.

    A tile must differ from the one before it. So the bit that was chosen last waits in `resting`,
    where it cannot be chosen, and goes back on the ladder one tile later.
    """
    cdef uint64_t allowed, chosen
    cdef int p
    for p in range(length):
        allowed = ladder[0] & ALLOWED_BESIDE[tiles[p]]
        chosen = allowed & (0 - allowed)    # its lowest bit
        # `chosen` comes last, so that the CPU can do the rest while it waits for that.
        ladder[0] = (ladder[0] | resting[0]) ^ chosen
        resting[0] = chosen << RUNG         # it has now been used once more
        tiles[p] = lowest_bit(chosen)


cdef inline int64_t climb "hexstack_climb"(
    uint64_t* whole, uint8_t last, uint8_t* tiles, int64_t count
) noexcept nogil:
    """Lay until the counts drift too far apart for the ladder, and say how many tiles that was."""
    # A free rung is left below the rarest resource, if there is one above the commonest.
    cdef uint64_t start = whole[0] << (0 if whole[0] >> RUNG * (RUNGS - 1) else RUNG)
    cdef uint64_t resting = start & ~ALLOWED_BESIDE[last], ladder = start ^ resting
    cdef int64_t laid = 0, p
    while count - laid >= BLOCK:
        climb_block(&ladder, &resting, tiles + laid, BLOCK)     # a constant length unrolls
        laid += BLOCK
        # A block raises the mean count by three, so three rungs can nearly always be dropped.
        if unlikely((ladder | resting) & ~(<uint64_t>LOW_RUNGS << 3 * RUNG) != 0):
            break
        ladder >>= 3 * RUNG
        resting >>= 3 * RUNG
    else:
        climb_block(&ladder, &resting, tiles + laid, count - laid)
        laid = count
    for p in range(laid):
        tiles[p] = resource_of_bit(tiles[p])
    whole[0] = ladder | resting
    return laid


cdef int64_t climb_avx2 "hexstack_climb_avx2"(
    uint64_t* whole, uint8_t last, uint8_t* tiles, int64_t count
) noexcept nogil:
    """The same, compiled for CPUs that find the lowest bit in one instruction."""
    return climb(whole, last, tiles, count)


cdef inline int64_t lay_by_ladder(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """How many of the marks it replaced; none if the counts are too far apart."""
    cdef uint64_t ladder = ladder_of(pen.counts)
    cdef int64_t laid
    if not ladder:
        return 0
    if has_avx2():
        laid = climb_avx2(&ladder, pen.last, tiles, count)
    else:
        laid = climb(&ladder, pen.last, tiles, count)
    read_ladder(ladder, pen.counts)
    pen.last = tiles[laid - 1]
    return laid


cdef inline void mark_pairs(uint8_t* marks, const uint8_t* inner, int64_t count) noexcept nogil:
    """marks[p] = MARK_BASE * inner[p] + inner[p + 1], for `count` places and up to a STRIDE more.

    Whole strides become vector code, and spare the CPU a loop of a new length for each ring.
    """
    cdef uint8_t[STRIDE] stride
    cdef int p
    for _ in range((count + STRIDE - 1) // STRIDE):
        for p in range(STRIDE):
            stride[p] = MARK_BASE * inner[p] + inner[p + 1]
        memcpy(marks, stride, STRIDE)
        marks += STRIDE
        inner += STRIDE
