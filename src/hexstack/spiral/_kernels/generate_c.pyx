# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The loop that lays the spiral's tiles. generate_py.py is its twin.

Ring r has six sides of r tiles, and each side ends on a corner. When a tile is laid, it touches
the tile before it and two tiles of the inner ring. A corner touches only one of those, and the
ring's last tile touches the ring's first as well. So a ring is laid in two passes. The first
gives each new tile a *mark*: one byte with the resources of its two inner neighbours. The second
replaces each mark by the resource that the rule chooses: one that no neighbour has; of those, the
least used; of those, the lowest. The *pen* is what the choice remembers from tile to tile.
generate_c.pxd declares it, with BLOCK and MARK_BASE.

The *ladder* makes that choice with no branch. It holds the five counts in one word. Each rung has
a bit for each resource, and a resource's bit is on the rung of its count. So once the neighbours'
bits are masked out, the lowest bit is the answer. For tile 7, whose neighbours have 1 and 2:

    rung          ----1----   ----0----
    resource      5 4 3 2 1   5 4 3 2 1
    ladder        0 0 0 1 0   1 1 1 0 1     resource 2 has been used once more than the others
    allowed       0 0 0 0 0   1 1 1 0 0     the lowest bit is resource 3
    new ladder    0 0 1 1 0   1 1 0 0 1     that bit has climbed a rung
"""

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from hexstack._common.machine cimport cpu_has_bmi, lowest_bit, unlikely, void_with_bmi, zeroed

cdef enum:
    RUNG = 5        # bits, one for each resource; must be 5
    # In a BLOCK of tiles a resource climbs at most 8 rungs. So if it starts on one of the lowest
    # four, it stays among the 12 rungs that a word holds.
    RUNGS = 4       # must be 1 to 4
    LOW_RUNGS = (1 << RUNG * RUNGS) - 1
    WORD = 8        # bytes; must be 8

cdef uint8_t[64] RESOURCE_OF_BIT
cdef uint64_t[64] ALLOWED_BESIDE    # by mark: the bits of all other resources, on every rung
cdef bint uses_bmi = cpu_has_bmi()


cdef inline int place_on_rung(int resource) noexcept nogil:
    """From 0 to 4. Among resources that have been used equally often, the lowest place wins."""
    return resource - 1


cdef inline void climb(uint64_t* ladder, uint64_t* resting, uint8_t* tile) noexcept nogil:
    """The rule: replace one mark by its resource. Every tile after the centre is chosen here.

    A tile must differ from the one before it. So the bit that was chosen last waits in `resting`,
    where it cannot be chosen, and goes back on the ladder one tile later.
    """
    cdef uint64_t allowed = ladder[0] & ALLOWED_BESIDE[tile[0]]     # unlike its neighbours
    cdef uint64_t chosen = allowed & (0 - allowed)  # the lowest bit: least used, then lowest place
    ladder[0] = (ladder[0] | resting[0]) ^ chosen
    resting[0] = chosen << RUNG                     # it has now been used once more
    tile[0] = RESOURCE_OF_BIT[lowest_bit(chosen)]


cdef inline int64_t lay_by_ladder(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """Lay tiles while the counts are close enough for the ladder. Returns how many were laid."""
    cdef uint64_t ladder = ladder_of(pen.counts), resting
    cdef int64_t laid = 0, p
    if not ladder:
        return 0
    # The loop below drops three rungs after each block. Start one rung up if there is room, so
    # that no bit is lost even if the rarest resource has climbed only two.
    ladder <<= 0 if ladder >> RUNG * (RUNGS - 1) else RUNG
    resting = ladder & ~ALLOWED_BESIDE[pen.last]
    ladder ^= resting
    while count - laid >= BLOCK:
        for p in range(BLOCK):
            climb(&ladder, &resting, tiles + laid + p)
        laid += BLOCK
        # A block raises the mean count by three, so three rungs can nearly always be dropped.
        if unlikely((ladder | resting) & ~(<uint64_t>LOW_RUNGS << 3 * RUNG) != 0):
            break
        ladder >>= 3 * RUNG
        resting >>= 3 * RUNG
    else:
        for p in range(laid, count):
            climb(&ladder, &resting, tiles + p)
        laid = count
    read_ladder(ladder | resting, pen.counts)
    pen.last = tiles[laid - 1]
    return laid


cdef inline void lay_by_rank(Pen* pen, uint8_t* tile) noexcept nogil:
    """Lay one tile when the counts are too far apart for the ladder. No known ring needs this.

    The choice needs only the counts' order. So for this one tile, a resource's rung is the number
    of resources that have been used less.
    """
    cdef uint64_t ladder = 0, resting = 0
    cdef int resource, other, rung
    for resource in range(1, 6):
        rung = 0
        for other in range(1, 6):
            rung += pen.counts[other] < pen.counts[resource]
        ladder |= <uint64_t>1 << (RUNG * rung + place_on_rung(resource))
    ladder &= ALLOWED_BESIDE[pen.last]
    climb(&ladder, &resting, tile)
    pen.last = tile[0]
    pen.counts[pen.last] += 1


cdef inline void lay_marks(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """Replace `count` marks by their resources."""
    cdef int64_t laid = 0
    while laid < count:
        laid += lay_by_ladder(pen, tiles + laid, count - laid)
        if laid < count:
            lay_by_rank(pen, tiles + laid)
            laid += 1


cdef void_with_bmi lay_with_bmi(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """The same loop, compiled again for CPUs with BMI, whose `blsi` takes a word's lowest bit.

    Each tile waits for the ladder of the tile before it, and `blsi` cuts that wait from four
    instructions to three. On AMD's first Zen CPUs it takes two cycles, so they gain little.
    """
    lay_marks(pen, tiles, count)


cdef void lay(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    if uses_bmi:
        lay_with_bmi(pen, tiles, count)
    else:
        lay_marks(pen, tiles, count)


cdef uint64_t ladder_of(const int64_t* counts) noexcept nogil:
    """The ladder for these counts, or 0 if they are too far apart."""
    cdef int64_t least = min(counts[1], counts[2], counts[3], counts[4], counts[5])
    cdef uint64_t ladder = 0
    cdef int resource
    for resource in range(1, 6):
        if counts[resource] - least >= RUNGS:
            return 0
        ladder |= <uint64_t>1 << (RUNG * (counts[resource] - least) + place_on_rung(resource))
    return ladder


cdef void read_ladder(uint64_t ladder, int64_t* counts) noexcept nogil:
    """Set each count to its rung. The counts then differ as the true ones do."""
    cdef int resource
    for resource in range(1, 6):
        counts[resource] = lowest_bit(ladder & ~ALLOWED_BESIDE[resource]) // RUNG


cdef inline void mark_pairs(uint8_t* marks, const uint8_t* inner, int64_t count) noexcept nogil:
    """marks[p] = MARK_BASE * inner[p] + inner[p + 1], for `count` tiles and up to a WORD more.

    A mark fits its byte, so a whole word of them is one sum, with no carry between the bytes.
    """
    cdef uint64_t behind, ahead
    cdef int64_t p = 0
    while p < count:
        memcpy(&behind, inner + p, WORD)
        memcpy(&ahead, inner + p + 1, WORD)
        ahead += MARK_BASE * behind
        memcpy(marks + p, &ahead, WORD)
        p += WORD


cdef inline void mark_ring(uint8_t* side, const uint8_t* inner, int64_t ring) noexcept nogil:
    """Mark a ring. `side` starts at the ring's first tile, and `inner` at the inner ring's."""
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
    """`tiles` has room for the whole of the last ring, and a WORD more."""
    cdef int64_t ring = 1, inner = 0, first = 1
    tiles[0] = 1
    while first < count:
        mark_ring(tiles + first, tiles + inner, ring)
        lay(pen, tiles + first, 1)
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
    """The first `count` resources. Ctrl-C cannot stop it, so large counts go to far_c.pyx.

    `head_start` is added to the counts. Tests use it to reach states that no real ring has shown.
    """
    cdef Pen pen = pen_after_centre(head_start)
    cdef int64_t longest_ring = 6 * (<int64_t>sqrt(count / 3.0) + 1)
    cdef uint8_t* tiles = <uint8_t*>zeroed(count + longest_ring + WORD + 1, 1)
    try:
        with nogil:
            lay_rings(&pen, tiles, count)
        return tiles[:count]
    finally:
        free(tiles)


def allow_bmi(bint allowed):
    """Lets tests and benchmarks run the loop without BMI. Returns whether BMI is now in use."""
    global uses_bmi
    uses_bmi = allowed and cpu_has_bmi()
    return uses_bmi


cdef void fill_tables() noexcept:
    cdef uint64_t[MARK_BASE] bits_of = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef int resource, bit, mark
    for resource in range(1, 6):
        for bit in range(place_on_rung(resource), 64, RUNG):
            RESOURCE_OF_BIT[bit] = resource
            bits_of[resource] |= <uint64_t>1 << bit
    for mark in range(64):
        ALLOWED_BESIDE[mark] = ~(bits_of[mark // MARK_BASE] | bits_of[mark % MARK_BASE])


fill_tables()
