# cython: cdivision=True, auto_pickle=False, binding=False
"""The spiral, laid one side of a ring at a time.

Side s of ring r has r tiles and ends on a corner. Its tile p touches the tile laid before it and
tiles p - 1 and p of side s of the inner ring, where tile -1 is the corner before that side and
the corner has no tile p. A ring's last tile also touches its first.

`head_start` is added to the five counts. Tests use it to reach states that no real ring has shown.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef extern from "machine.h" nogil:
    """
    /* Inlined, it pushes the hot loop's state out of the registers. */
    static HEXSTACK_NEVER_INLINE uint64_t hexstack_learn(void *, uint32_t, uint32_t);
    """
    int lowest_bit "hexstack_lowest_bit"(uint64_t)
    bint unlikely "hexstack_unlikely"(bint)

cdef enum:
    BLOCK = 15      # outer rings are runs of period 5 or 15, so their blocks repeat
    RUNGS = 4       # the ladder is used while the counts differ by less than this
    MEMO_BITS = 15

# The ladder holds the counts in one word: bit 5 * rung + resource - 1 is set where the resource
# has been used `rung` times more than the rarest. Its lowest allowed bit is the next tile.
# A resource climbs at most 8 rungs in a block, so a block that starts below RUNGS fits in 12.
cdef uint64_t[64] ALLOWED_BESIDE    # by 8 * one tile + another, where 0 is no tile
cdef uint8_t[64] RESOURCE_OF_BIT
cdef uint8_t[64] RUNG_START_OF_BIT


cdef void fill_bit_tables() noexcept:
    cdef uint64_t[8] bits_of = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef int bit, pair
    for bit in range(64):
        RESOURCE_OF_BIT[bit] = bit % 5 + 1
        RUNG_START_OF_BIT[bit] = bit - bit % 5
        bits_of[bit % 5 + 1] |= <uint64_t>1 << bit
    for pair in range(64):
        ALLOWED_BESIDE[pair] = ~(bits_of[pair >> 3] | bits_of[pair & 7])


fill_bit_tables()


cdef struct Pen:
    uint64_t ladder     # 0 while the counts are too far apart for it
    int64_t counts[5]   # valid only then
    uint8_t last        # the tile laid last
    uint8_t behind      # the inner tile that the next tile shares with the last


cdef inline void ladder_to_counts(uint64_t ladder, int64_t* counts) noexcept nogil:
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


cdef inline void mark(
    uint8_t* tiles, uint8_t behind, const uint8_t* inner, int64_t count
) noexcept nogil:
    """Write into each empty place the pair of inner tiles that it touches."""
    cdef int64_t p
    if count:
        tiles[0] = 8 * behind + inner[0]
    for p in range(1, count):
        tiles[p] = 8 * inner[p - 1] + inner[p]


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


cdef inline int64_t lay_by_ladder(
    Pen* pen, uint8_t* tiles, int64_t blocks, int length
) noexcept nogil:
    """Lay blocks of `length` until the counts leave the ladder, and say how many tiles that was."""
    # The last tile's bit rests outside the ladder for one step, which bars it at no cost.
    cdef uint64_t resting = pen.ladder & ~ALLOWED_BESIDE[pen.last]
    cdef uint64_t ladder = pen.ladder ^ resting, ready, bit
    cdef uint8_t* block = tiles
    cdef int p, shift
    for _ in range(blocks):
        for p in range(length):
            ready = ladder & ALLOWED_BESIDE[block[p]]
            bit = ready & (0 - ready)
            ladder = (ladder | resting) ^ bit
            resting = bit << 5
            block[p] = RESOURCE_OF_BIT[lowest_bit(bit)]
        block += length
        shift = RUNG_START_OF_BIT[lowest_bit(ladder | resting)]
        ladder >>= shift
        resting >>= shift
        if unlikely((ladder | resting) >> (5 * RUNGS) != 0):
            break
    pen.ladder = ladder | resting
    pen.last = (block - 1)[0]
    if unlikely(pen.ladder >> (5 * RUNGS) != 0):
        ladder_to_counts(pen.ladder, pen.counts)
        pen.ladder = 0
    return block - tiles


cdef inline void lay(Pen* pen, uint8_t* tiles, int64_t count) noexcept nogil:
    """Replace `count` marks by their tiles."""
    cdef int64_t p = 0
    while p < count:
        if unlikely(not pen.ladder):
            lay_by_counts(pen, tiles + p, min(BLOCK, count - p))
            p += BLOCK
        elif count - p >= BLOCK:    # a constant length unrolls
            p += lay_by_ladder(pen, tiles + p, (count - p) // BLOCK, BLOCK)
        else:
            p += lay_by_ladder(pen, tiles + p, 1, count - p)


cdef int lay_all(Pen* pen, uint8_t* tiles, int64_t count) except -1 nogil:
    cdef int64_t ring = 0, left = count - 1, start, side
    cdef const uint8_t* inner
    cdef uint8_t* first = tiles
    cdef uint8_t behind
    tiles[0] = 1
    while left:
        ring += 1
        inner, first = first, tiles + count - left
        behind = pen.last
        for side in range(6):
            start = side * ring
            mark(first + min(start, left), behind, inner, max(0, min(ring - 1, left - start)))
            inner += ring - 1
            if ring > 1:
                behind = (inner - 1)[0]
            if start + ring <= left:
                first[start + ring - 1] = 8 * behind
        lay(pen, first, 1)
        if 6 * ring <= left:
            first[6 * ring - 1] += first[0]
        lay(pen, first + 1, min(6 * ring, left) - 1)
        left -= min(6 * ring, left)
        if ring % 256 == 0:
            with gil:
                PyErr_CheckSignals()
    return 0


def sequence(int64_t count, head_start=(0, 0, 0, 0, 0)):
    """The first `count` resources."""
    cdef Pen pen = pen_after_centre(head_start)
    cdef bytes result = PyBytes_FromStringAndSize(NULL, count)
    cdef uint8_t* tiles = <uint8_t*>PyBytes_AS_STRING(result)
    if count:
        with nogil:
            lay_all(&pen, tiles, count)
    return result


# Far out, a side is kept as runs of equal blocks. A block that leaves the pen as it found it
# gives the same block all along its run, so the whole run costs one look-up.

cdef struct Run:
    uint32_t block
    uint32_t repeats

cdef struct Side:
    Run* runs               # runs[0] is a blank that no block equals; the side is runs[1:used]
    int64_t used
    uint8_t tail[BLOCK]     # the tiles after the last whole block
    uint8_t corner

cdef struct Step:
    uint32_t block          # 0 in an empty slot
    uint32_t state
    uint32_t outer_block
    uint32_t next_state

# A state is scrambled, reversibly, so that it is its own hash.
cdef uint32_t SCRAMBLE = 0x9E3779B1U
cdef uint32_t UNSCRAMBLE = 0x0E8B2F51U


cdef inline uint32_t pack_block(const uint8_t* tiles) noexcept nogil:
    """The first tile, then two bits a tile: it is one of the four that its neighbour is not."""
    cdef uint32_t block = tiles[0]
    cdef int p
    for p in range(1, BLOCK):
        block |= <uint32_t>(tiles[p] - 1 - (tiles[p] > tiles[p - 1])) << (2 * p + 1)
    return block


cdef inline void unpack_block(uint32_t block, uint8_t* tiles) noexcept nogil:
    cdef uint8_t tile = block & 7, rank
    cdef int p
    tiles[0] = tile
    for p in range(1, BLOCK):
        rank = (block >> (2 * p + 1) & 3) + 1
        tiles[p] = tile = rank + (rank >= tile)


cdef inline uint32_t state_of(const Pen* pen) noexcept nogil:
    """0, which the memo never holds, where the counts are too far apart for the ladder."""
    if not pen.ladder:
        return 0
    return <uint32_t>(pen.ladder << 6 | pen.last << 3 | pen.behind) * SCRAMBLE


cdef inline void restore(Pen* pen, uint32_t state) noexcept nogil:
    if state:
        state *= UNSCRAMBLE
        pen.ladder, pen.last, pen.behind = state >> 6, state >> 3 & 7, state & 7


cdef uint64_t learn "hexstack_learn"(void* any_pen, uint32_t state, uint32_t block) noexcept nogil:
    """The outer block, above the next state."""
    cdef Pen* pen = <Pen*>any_pen
    cdef uint8_t[BLOCK] inner, outer
    restore(pen, state)
    unpack_block(block, inner)
    mark(outer, pen.behind, inner, BLOCK)
    lay(pen, outer, BLOCK)
    pen.behind = inner[BLOCK - 1]
    return <uint64_t>pack_block(outer) << 32 | state_of(pen)


cdef Run* lay_runs(Pen* pen, Step* memo, const Side* side, Run* out) noexcept nogil:
    """Lay the whole blocks outside `side` into out[1:], and return the last run written."""
    cdef const Run* run = side.runs + 1
    cdef const Run* end = side.runs + side.used
    cdef uint32_t state = state_of(pen), block, left, outer, after, open_block = 0, total = 0
    cdef uint32_t fresh
    cdef Step* slot
    cdef uint64_t learned
    while run < end:
        block, left = run.block, run.repeats
        run += 1
        while True:
            slot = memo + (<uint32_t>(block * SCRAMBLE ^ state) >> (32 - MEMO_BITS))
            outer, after = slot.outer_block, slot.next_state
            if unlikely(slot.block != block or slot.state != state):
                learned = learn(pen, state, block)
                outer, after = <uint32_t>(learned >> 32), <uint32_t>learned
                if state and after:
                    slot[0] = Step(block, state, outer, after)
                else:
                    state = 1 + after   # nothing is known to repeat off the ladder
            # Without a branch: whether the run goes on is close to a coin toss.
            fresh = outer != open_block
            out += fresh
            total &= fresh - 1
            out.block = open_block = outer
            if unlikely(<uint64_t>(after ^ state) * (left - 1) != 0):
                state = after
                out.repeats = total = total + 1
                left -= 1
            else:
                state = after
                out.repeats = total = total + left
                break
    restore(pen, state)
    return out


@cython.final
cdef class Walker:
    """Lays side after side up to `last_ring`, and keeps one ring. For one thread at a time."""

    cdef Pen pen
    cdef Side sides[6]
    cdef Run* spare
    cdef Run* storage
    cdef Step* memo
    cdef int64_t laid, capacity
    cdef uint8_t first, corner_before

    def __cinit__(self, int64_t last_ring, head_start=(0, 0, 0, 0, 0)):
        cdef int64_t room = last_ring // BLOCK + 2
        cdef int s
        self.pen = pen_after_centre(head_start)
        self.capacity = 6 * last_ring
        self.storage = <Run*>calloc(7 * room, sizeof(Run))
        self.memo = <Step*>calloc(1 << MEMO_BITS, sizeof(Step))
        if not self.storage or not self.memo:
            raise MemoryError
        for s in range(6):
            self.sides[s].runs = self.storage + s * room
            self.sides[s].used = self.sides[s].corner = 1
        self.spare = self.storage + 6 * room

    def __dealloc__(self):
        free(self.storage)
        free(self.memo)

    cdef void lay_side(self) noexcept nogil:
        cdef int s = self.laid % 6, loose = self.laid // 6 % BLOCK
        cdef Side* side = &self.sides[s]
        cdef uint8_t[BLOCK] tail
        cdef uint32_t block
        self.pen.behind = self.corner_before if s else self.sides[5].corner
        self.corner_before = side.corner
        cdef Run* last = lay_runs(&self.pen, self.memo, side, self.spare)
        side.tail[loose] = self.first if s == 5 else 0
        mark(tail, self.pen.behind, side.tail, loose + 1)
        lay(&self.pen, tail, loose + 1)
        memcpy(side.tail, tail, loose + 1)
        side.corner = tail[loose]
        if loose + 1 == BLOCK:
            block = pack_block(tail)
            if block != last.block:
                last += 1
                last[0] = Run(block, 0)
            last.repeats += 1
        side.used = last - self.spare + 1
        side.runs, self.spare = self.spare, side.runs
        if s == 0:
            self.first = side.runs[1].block & 7 if side.used > 1 else tail[0]
        self.laid += 1

    def lay_until(self, int64_t sides):
        """Go on until `sides` sides are laid, counted from the first of ring 1."""
        sides = min(sides, self.capacity)
        with nogil:
            while self.laid < sides:
                self.lay_side()

    def last_side(self):
        """The resources of the side laid last."""
        cdef int64_t ring = (self.laid + 5) // 6, i, length, done, more
        cdef const Side* side = &self.sides[(self.laid + 5) % 6]
        cdef bytes result = PyBytes_FromStringAndSize(NULL, ring)
        cdef uint8_t* out = <uint8_t*>PyBytes_AS_STRING(result)
        for i in range(1, side.used):
            unpack_block(side.runs[i].block, out)
            length, done = side.runs[i].repeats * BLOCK, BLOCK
            while done < length:
                more = min(done, length - done)
                memcpy(out + done, out, more)
                done += more
            out += length
        memcpy(out, side.tail, ring % BLOCK)
        return result

    def surplus(self):
        """How much more each resource has been used than the rarest."""
        if self.pen.ladder:
            ladder_to_counts(self.pen.ladder, self.pen.counts)
        cdef list counts = self.pen.counts
        least = min(counts)
        return [count - least for count in counts]
