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
    int lowest_bit "hexstack_lowest_bit"(uint64_t)
    bint unlikely "hexstack_unlikely"(bint)

cdef enum:
    BLOCK = 15      # outer rings are runs of period 5 or 15, so their blocks repeat
    RUNGS = 4       # the ladder is used while the counts differ by less than this
    MEMO_BITS = 16

# The ladder holds the counts in one word: bit 5 * rung + resource - 1 is set where the resource
# has been used `rung` times more than the rarest. Its lowest allowed bit is the next tile.
# A resource climbs at most 8 rungs in a block, so a block that starts below RUNGS fits in 12.
cdef uint64_t[6] ALLOWED_BESIDE
cdef uint8_t[64] RESOURCE_OF_BIT
cdef uint8_t[64] RUNG_START_OF_BIT


cdef void fill_bit_tables() noexcept:
    cdef int bit
    for bit in range(6):
        ALLOWED_BESIDE[bit] = <uint64_t>-1
    for bit in range(64):
        RESOURCE_OF_BIT[bit] = bit % 5 + 1
        RUNG_START_OF_BIT[bit] = bit - bit % 5
        ALLOWED_BESIDE[bit % 5 + 1] &= ~(<uint64_t>1 << bit)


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


cdef void lay_by_counts(Pen* pen, const uint8_t* inner, uint8_t* out, int count) noexcept nogil:
    """The rule as stated, right for any counts."""
    cdef int p, resource, best
    for p in range(count):
        best = 0
        for resource in range(1, 6):
            if resource != pen.last and resource != pen.behind and resource != inner[p]:
                if not best or pen.counts[resource - 1] < pen.counts[best - 1]:
                    best = resource
        pen.counts[best - 1] += 1
        out[p] = pen.last = best
        pen.behind = inner[p]
    pen.ladder = counts_to_ladder(pen.counts)


cdef inline void lay(Pen* pen, const uint8_t* inner, uint8_t* out, int64_t count) noexcept nogil:
    """Lay `count` tiles along `inner`, where 0 stands for no tile."""
    cdef uint64_t ladder, resting, ready, bit, allowed, allowed_behind
    cdef int64_t p = 0, stop
    cdef int shift
    while p < count:
        if unlikely(not pen.ladder):
            stop = min(p + BLOCK, count)
            lay_by_counts(pen, inner + p, out + p, stop - p)
            p = stop
            continue
        # The last tile's bit rests outside the ladder for one step, which bars it at no cost.
        resting = pen.ladder & ~ALLOWED_BESIDE[pen.last]
        ladder = pen.ladder ^ resting
        allowed_behind = ALLOWED_BESIDE[pen.behind]
        while True:
            stop = min(p + BLOCK, count)
            while p < stop:
                allowed = ALLOWED_BESIDE[inner[p]]
                ready = ladder & (allowed & allowed_behind)
                allowed_behind = allowed
                bit = ready & (0 - ready)
                ladder = (ladder | resting) ^ bit
                resting = bit << 5
                out[p] = RESOURCE_OF_BIT[lowest_bit(bit)]
                p += 1
            shift = RUNG_START_OF_BIT[lowest_bit(ladder | resting)]
            ladder >>= shift
            resting >>= shift
            if p == count or (ladder | resting) >> (5 * RUNGS):
                break
        pen.ladder = ladder | resting
        pen.last = out[p - 1]
        pen.behind = inner[p - 1]
        if unlikely(pen.ladder >> (5 * RUNGS) != 0):
            ladder_to_counts(pen.ladder, pen.counts)
            pen.ladder = 0


cdef int lay_all(Pen* pen, uint8_t* tiles, int64_t count) except -1 nogil:
    cdef int64_t done = 1, ring = 0, run, checked = 0
    cdef const uint8_t* inner
    cdef const uint8_t* first = tiles
    cdef uint8_t closing
    cdef int side
    tiles[0] = 1
    while True:
        ring += 1
        inner, first = first, tiles + done
        for side in range(6):
            pen.behind = ((inner if side and ring > 1 else first) - 1)[0]
            run = min(ring - 1, count - done)
            lay(pen, inner, tiles + done, run)
            inner += run
            done += run
            if done == count:
                return 0
            closing = first[0] if side == 5 else 0
            lay(pen, &closing, tiles + done, 1)
            done += 1
        if done - checked > 1 << 24:
            checked = done
            with gil:
                PyErr_CheckSignals()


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


cdef Step learn(Pen* pen, uint32_t state, uint32_t block) noexcept nogil:
    cdef uint8_t[BLOCK] inner, outer
    restore(pen, state)
    unpack_block(block, inner)
    lay(pen, inner, outer, BLOCK)
    return Step(block, state, pack_block(outer), state_of(pen))


cdef Run* lay_runs(Pen* pen, Step* memo, const Side* side, Run* out) noexcept nogil:
    """Lay the whole blocks outside `side` into out[1:], and return the last run written."""
    cdef const Run* run = side.runs + 1
    cdef const Run* end = side.runs + side.used
    cdef uint32_t state = state_of(pen), block, left, outer, after, open_block = 0, total = 0
    cdef uint32_t fresh
    cdef Step* slot
    cdef Step step
    while run < end:
        block, left = run.block, run.repeats
        run += 1
        while True:
            slot = memo + (<uint32_t>(block * SCRAMBLE ^ state) >> (32 - MEMO_BITS))
            outer, after = slot.outer_block, slot.next_state
            if unlikely(slot.block != block or slot.state != state):
                step = learn(pen, state, block)
                outer, after = step.outer_block, step.next_state
                if state and after:
                    slot[0] = step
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
        cdef uint8_t closing = self.first if s == 5 else 0
        cdef uint32_t block
        self.pen.behind = self.corner_before if s else self.sides[5].corner
        self.corner_before = side.corner
        cdef Run* last = lay_runs(&self.pen, self.memo, side, self.spare)
        lay(&self.pen, side.tail, tail, loose)
        lay(&self.pen, &closing, tail + loose, 1)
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
