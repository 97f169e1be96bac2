# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The far spiral, with each side of a ring kept as runs of equal blocks.

Where generate_c.pyx lays every tile, this takes about sqrt(r) steps for a side of r tiles.
far_py.py is its twin.

A *block* is 15 tiles in a row, and a *run* is one block repeated. The *state* is what the next tile
depends on: the differences between the counts, the last tile, and the inner tile behind it.
A memo, filled during the call, maps a state and an inner block to the outer block and the next
state. A block that leaves the state as it found it gives the same outer block all along its run,
so the whole run costs one look-up.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from hexstack._common.integers_c cimport items_of
from hexstack._common.machine cimport unlikely, zeroed

from .generate_c cimport BLOCK, MARK_BASE, Pen, ladder_of, lay, pen_after_centre, read_ladder

cdef enum:
    OFFSET_BITS = 19    # the memo is 512 kB; must be 4 to 30
    SLOT_MASK = (1 << OFFSET_BITS) - 16     # a slot is a Step of 16 bytes
    TILE_BITS = 3   # must be 3
    TILE_MASK = 7   # must be 7
    OFF_LADDER = 0  # in place of a state, where the counts are too far apart; never in the memo

cdef struct State:
    Pen pen
    uint8_t behind          # the inner tile that the next tile shares with the last

cdef struct Run:
    uint32_t block
    uint32_t repeats

cdef struct Side:
    Run* runs               # runs[0] is a blank that no block equals; the side is runs[1:used]
    int64_t used
    uint8_t tail[BLOCK]     # the tiles after the last whole block
    uint8_t corner

cdef struct Step:       # 16 bytes
    uint32_t block          # 0 in an empty slot
    uint32_t state
    uint32_t outer_block
    uint32_t next_state


# Each look-up in the memo waits for the one before it, so hashing its key would slow them all.
# Blocks and states are therefore kept already hashed, in a way that can be undone, and the XOR of
# the two gives the slot. 0 hashes to 0, so it can still mean an empty slot or OFF_LADDER.
cdef inline uint32_t scrambled(uint32_t plain) noexcept nogil:
    cdef uint32_t mixed = plain * 0x9E3779B1U
    return mixed << OFFSET_BITS | mixed >> (32 - OFFSET_BITS)   # the best bits are the highest


cdef inline uint32_t unscrambled(uint32_t mixed) noexcept nogil:
    return (mixed >> OFFSET_BITS | mixed << (32 - OFFSET_BITS)) * 0x0E8B2F51U   # the inverse


cdef inline void mark(
    uint8_t* tiles, uint8_t behind, const uint8_t* inner, int64_t count
) noexcept nogil:
    """Give each new tile its mark, as in generate_c.pyx: the two inner tiles that it touches."""
    cdef int64_t p
    if count:
        tiles[0] = MARK_BASE * behind + inner[0]
    for p in range(1, count):
        tiles[p] = MARK_BASE * inner[p - 1] + inner[p]


cdef inline uint32_t pack_block(const uint8_t* tiles) noexcept nogil:
    """The first tile takes three bits. A later one takes two, since it differs from the last."""
    cdef uint32_t block = tiles[0]
    cdef int p
    for p in range(1, BLOCK):
        block |= <uint32_t>(tiles[p] - 1 - (tiles[p] > tiles[p - 1])) << (2 * p + 1)
    return scrambled(block)


cdef inline void unpack_block(uint32_t block, uint8_t* tiles) noexcept nogil:
    block = unscrambled(block)
    cdef uint8_t tile = block & TILE_MASK, rank
    cdef int p
    tiles[0] = tile
    for p in range(1, BLOCK):
        rank = (block >> (2 * p + 1) & 3) + 1
        tiles[p] = tile = rank + (rank >= tile)


cdef inline uint32_t key_of(const State* now) noexcept nogil:
    """A state in 32 bits, with its counts as a ladder."""
    cdef uint64_t ladder = ladder_of(now.pen.counts)
    if not ladder:
        return OFF_LADDER
    return scrambled((ladder << TILE_BITS | now.pen.last) << TILE_BITS | now.behind)


cdef inline void restore(State* now, uint32_t key) noexcept nogil:
    """Set `now` from a key. A state that is OFF_LADDER has no key, but `now` still holds it."""
    if key != OFF_LADDER:
        key = unscrambled(key)
        read_ladder(key >> 2 * TILE_BITS, now.pen.counts)
        now.pen.last, now.behind = key >> TILE_BITS & TILE_MASK, key & TILE_MASK


cdef struct Output:
    Run* run            # the last one
    uint32_t block      # its fields, kept in registers
    uint32_t repeats


cdef inline void append(Output* out, uint32_t block, uint32_t repeats) noexcept nogil:
    """Lengthen the last run or start a new one. The CPU cannot predict which, so no branch."""
    cdef uint32_t starts = block != out.block
    out.run += starts
    out.repeats = (out.repeats & (starts - 1)) + repeats
    out.block = block
    out.run[0] = Run(block, out.repeats)


cdef Run* lay_runs(Walker walker, const Side* side, Run* blank) noexcept nogil:
    """Lay the whole blocks outside `side` after `blank`, and return the last run written."""
    cdef Step* memo = walker.memo
    cdef const Run* run = side.runs + 1
    cdef const Run* end = side.runs + side.used
    cdef Output out = Output(blank, 0, 0)
    cdef uint32_t state = key_of(&walker.now), block, left, outer, after
    cdef uint64_t change, learned
    cdef Step* slot
    while run < end:
        block, left = run.block, run.repeats
        run += 1
        while True:
            slot = <Step*>(<char*>memo + ((block ^ state) & SLOT_MASK))
            outer, after = slot.outer_block, slot.next_state
            if unlikely(slot.block != block or slot.state != state):
                learned = walker.learn(state, block)
                outer, after = <uint32_t>(learned >> 32), <uint32_t>learned
                if state != OFF_LADDER and after != OFF_LADDER:
                    slot[0] = Step(block, state, outer, after)
                else:
                    state = ~after  # forces a change: nothing is known to repeat off the ladder
            change, state = after ^ state, after
            # The run is done if `change == 0 or left == 1`. The CPU could not predict either test,
            # but their product is nearly always 0.
            if not unlikely(change * (left - 1) != 0):
                break
            append(&out, outer, 1)
            left -= 1
        append(&out, outer, left)
    restore(&walker.now, state)
    return out.run


include "far_queries.pxi"


cdef class Walker:
    """Walker(last_ring, head_start=(0, 0, 0, 0, 0))\n--\n
    Lays side after side up to `last_ring`, and keeps one ring. For one thread at a time.
    """

    cdef State now
    cdef Side sides[6]
    cdef Run* spare             # room for the runs of the side that is being laid
    cdef Step* memo
    cdef readonly int64_t laid  # sides
    cdef int64_t capacity       # the most sides that can be laid
    cdef int64_t start, end     # the side laid last has the tiles from `start` to `end - 1`
    cdef Pen pen_at_start
    cdef uint8_t first          # the ring's first tile, which its last tile touches
    cdef uint8_t corner_before  # the inner ring's corner from which the next side starts

    def __cinit__(self, int64_t last_ring, head_start=(0, 0, 0, 0, 0)):
        cdef int64_t room = last_ring // BLOCK + 2
        cdef int s
        self.now.pen = pen_after_centre(head_start)
        self.capacity = 6 * last_ring
        self.memo = <Step*>zeroed(1 << OFFSET_BITS, 1)
        self.spare = <Run*>zeroed(room, sizeof(Run))
        for s in range(6):
            self.sides[s].runs = <Run*>zeroed(room, sizeof(Run))
            self.sides[s].used = self.sides[s].corner = 1
        # The centre stands in for the side before the first.
        self.start, self.end, self.sides[5].tail[0] = 1, 2, 1

    def __dealloc__(self):
        cdef int s
        for s in range(6):
            free(self.sides[s].runs)
        free(self.spare)
        free(self.memo)

    cdef uint64_t learn(self, uint32_t key, uint32_t block) noexcept nogil:
        """Lay one block tile by tile. Returns the outer block << 32 | the next state's key.

        As a method of a class that is not final, it is never inlined. Inside `lay_runs` it would
        push that loop's state out of the registers.
        """
        cdef uint8_t[BLOCK] inner, outer
        restore(&self.now, key)
        unpack_block(block, inner)
        mark(outer, self.now.behind, inner, BLOCK)
        lay(&self.now.pen, outer, BLOCK)
        self.now.behind = inner[BLOCK - 1]
        return <uint64_t>pack_block(outer) << 32 | key_of(&self.now)

    cdef void lay_side(self) noexcept nogil:
        """Replace side s by the side outside it.

        The whole blocks are laid first. Then come the `loose` tiles after them, and the corner,
        which together are the new tail. A tail that has grown to a whole block joins the runs.
        """
        cdef int s = self.laid % 6, loose = self.laid // 6 % BLOCK
        cdef Side* side = &self.sides[s]
        cdef uint8_t[BLOCK] tail
        cdef uint32_t block
        self.start, self.end = self.end, self.end + self.laid // 6 + 1
        self.pen_at_start = self.now.pen
        self.now.behind = self.corner_before if s else self.sides[5].corner
        self.corner_before = side.corner
        cdef Run* last = lay_runs(self, side, self.spare)
        side.tail[loose] = self.first if s == 5 else 0
        mark(tail, self.now.behind, side.tail, loose + 1)
        lay(&self.now.pen, tail, loose + 1)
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
            self.first = unscrambled(side.runs[1].block) & TILE_MASK if side.used > 1 else tail[0]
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

    def answer(
        self, memoryview numbers not None, memoryview order not None, int64_t sides,
        memoryview resources not None, memoryview counts,
    ):
        """Lay up to `sides` more sides, and return how many queries were answered on the way.

        `order` has indices of `numbers`, from the lowest tile. The answers go to the same indices
        of `resources`, and to those rows of five `counts` unless that is None.
        """
        cdef const uint32_t* first = <const uint32_t*>items_of(order)
        cdef Queries queries = Queries(
            <const int64_t*>items_of(numbers), first, first + len(order),
            <uint8_t*>items_of(resources), NULL,
        )
        if counts is not None:
            queries.counts = <int64_t*>items_of(counts)
        cdef int64_t stop = min(self.laid + sides, self.capacity)
        with nogil:
            while queries.next < queries.end:
                if next_tile(&queries) < self.end:
                    side = &self.sides[(self.laid + 5) % 6]
                    answer_side(&queries, side, self.start, self.end, &self.pen_at_start)
                elif self.laid < stop:
                    self.lay_side()
                else:
                    break
        return queries.next - first
