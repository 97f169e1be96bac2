# cython: cdivision=True, binding=False
"""64 small games side by side, one byte a game, each with its own Brent cycle check.

Every loop over LANES is free of branches, so the C compiler turns it into vector code, once for
each instruction set. After each round, finished lanes are given the next games.

A cell is 16 * row + column. A direction is one bit, set in both halves of a byte, and
`around[lane][cell]` has the bits of the blue neighbours below and of the red ones above.
Lanes with fewer pieces than the rest park the spare ones on row 0, where all four ways are blue.
"""

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from .record cimport BLUE, HEADER, Watch, next_game, piece_count, watch_moves

cdef extern from "machine.h" nogil:
    """
    static HEXSTACK_ALWAYS_INLINE void hexstack_round(void *);
    static HEXSTACK_AVX2 void hexstack_round_avx2(void *);
    static HEXSTACK_AVX512 void hexstack_round_avx512(void *);
    """
    bint has_avx2 "hexstack_has_avx2"()
    bint has_avx512 "hexstack_has_avx512"()

cdef enum:
    LANES = 64
    LARGEST_BOARD = 14
    MOST_PIECES = 16
    ROUND = 8           # turns
    STRAGGLERS = 6      # this few games are faster one at a time ...
    LONG_WAIT = 4096    # ... if the limit is far enough to pay for starting them again

cdef enum:
    RIGHT = 0x11
    LEFT = 0x22
    UP = 0x44
    DOWN = 0x88

cdef struct Pieces:
    uint8_t cell[MOST_PIECES][LANES]
    uint8_t level[MOST_PIECES][LANES]
    uint8_t way[MOST_PIECES][LANES]

cdef struct Lanes:
    Pieces now
    Pieces saved
    uint8_t ended_on[LANES]     # the turn of this round, or 0
    uint8_t repeated[LANES]
    uint8_t around[LANES][256]
    int64_t age[LANES]
    int64_t* answer[LANES]      # NULL in an idle lane
    int count
    bint bottom_only

ctypedef void (*Round)(void*) noexcept nogil


cdef void play_round "hexstack_round"(void* state) noexcept nogil:
    cdef Lanes* lanes = <Lanes*>state
    cdef Pieces* now = &lanes.now
    cdef uint8_t[LANES] near, source, target, lowest, landing, leaving, mirror, offset, differs
    cdef uint8_t way, back, step, colour, idle, moved, level, height, cell
    cdef uint8_t bottom_only = 0xFF if lanes.bottom_only else 0, turn
    cdef Py_ssize_t piece, other, group, lane, count = lanes.count
    for turn in range(1, ROUND + 1):
        for piece in range(count):
            for group in range(LANES // 16):    # short enough for the compiler to unroll
                for lane in range(16):
                    near[16 * group + lane] = lanes.around[16 * group + lane][
                        now.cell[piece][16 * group + lane]]
            for lane in range(LANES):
                way = now.way[piece][lane]
                lowest[lane] = now.level[piece][lane]
                source[lane] = now.cell[piece][lane]
                idle = bottom_only & -(lowest[lane] != 0)
                back = way ^ 0x33 ^ -(<uint8_t>(way & 0x33) == 0)
                way ^= (way ^ back) & -(<uint8_t>(near[lane] & way & 0x0F & ~idle) != 0)
                now.way[piece][lane] = way
                colour = near[lane] & way
                idle |= -(<uint8_t>(colour & 0x0F) != 0)
                step = ((1 & -(way == RIGHT)) | -(way == LEFT)
                        | (0xF0 & -(way == UP)) | (16 & -(way == DOWN)))
                target[lane] = source[lane] + (step & ~idle)
                mirror[lane] = -(colour != 0)
                # An idle piece lifts nothing: no level is this high.
                lowest[lane] |= idle & 0x40
                landing[lane] = leaving[lane] = 0
            for other in range(count):
                for lane in range(LANES):
                    landing[lane] += now.cell[other][lane] == target[lane]
                    leaving[lane] += now.cell[other][lane] == source[lane]
            for lane in range(LANES):
                height = landing[lane] + leaving[lane] - lowest[lane]
                lanes.ended_on[lane] |= turn & -(<signed char>height > 3) & -(
                    lanes.ended_on[lane] == 0)
                # The new level is offset + level, or on red offset + ~level.
                offset[lane] = landing[lane] + (
                    (leaving[lane] & mirror[lane]) - (lowest[lane] & ~mirror[lane]))
            for other in range(count):
                for lane in range(LANES):
                    cell, level = now.cell[other][lane], now.level[other][lane]
                    moved = -(cell == source[lane]) & ~-(
                        <signed char>lowest[lane] > <signed char>level)
                    now.cell[other][lane] = cell ^ ((cell ^ target[lane]) & moved)
                    height = offset[lane] + (level ^ mirror[lane])
                    now.level[other][lane] = level ^ ((level ^ height) & moved)
        if turn % 2 == 0:
            for lane in range(LANES):
                differs[lane] = 0
            for piece in range(count):
                for lane in range(LANES):
                    differs[lane] |= ((now.cell[piece][lane] ^ lanes.saved.cell[piece][lane])
                                      | (now.level[piece][lane] ^ lanes.saved.level[piece][lane])
                                      | (now.way[piece][lane] ^ lanes.saved.way[piece][lane]))
            for lane in range(LANES):
                lanes.repeated[lane] |= differs[lane] == 0


cdef void round_portable(void* lanes) noexcept nogil:
    play_round(lanes)


cdef void round_avx2 "hexstack_round_avx2"(void* lanes) noexcept nogil:
    play_round(lanes)


cdef void round_avx512 "hexstack_round_avx512"(void* lanes) noexcept nogil:
    play_round(lanes)


cdef inline bint fits(const uint8_t* game) noexcept nogil:
    return game[0] <= LARGEST_BOARD and piece_count(game) <= MOST_PIECES


cdef void take_snapshot(Lanes* lanes, int lane) noexcept nogil:
    cdef int piece
    for piece in range(lanes.count):
        lanes.saved.cell[piece][lane] = lanes.now.cell[piece][lane]
        lanes.saved.level[piece][lane] = lanes.now.level[piece][lane]
        lanes.saved.way[piece][lane] = lanes.now.way[piece][lane]


cdef void load(Lanes* lanes, int lane, const uint8_t* game) noexcept nogil:
    cdef int size = game[0], count = piece_count(game), row, cell, piece
    cdef const uint8_t* start = game + HEADER + size * size
    cdef uint8_t[256] colour, bits
    memset(colour, BLUE, 256)
    for row in range(size):
        memcpy(&colour[16 * row + 17], game + HEADER + row * size, size)
    for cell in range(256):
        bits[cell] = (0x0F & -(colour[cell] == BLUE)) | (0xF0 & -(colour[cell] == 1))
    memset(lanes.around[lane], 0x0F, 16)
    for cell in range(16, 240):
        lanes.around[lane][cell] = ((bits[cell + 1] & RIGHT) | (bits[cell - 1] & LEFT)
                                    | (bits[cell - 16] & UP) | (bits[cell + 16] & DOWN))
    for piece in range(lanes.count):
        lanes.now.level[piece][lane] = 0
        if piece < count:
            lanes.now.cell[piece][lane] = 16 * start[0] + start[1]
            lanes.now.way[piece][lane] = RIGHT << (start[2] - 1)
            start += 3
        else:
            lanes.now.cell[piece][lane] = piece
            lanes.now.way[piece][lane] = RIGHT
    lanes.age[lane] = lanes.ended_on[lane] = lanes.repeated[lane] = 0
    take_snapshot(lanes, lane)


cdef inline bint settle(Lanes* lanes, int lane, int64_t limit) noexcept nogil:
    """After a round: write the lane's answer if it has one, and say whether it had."""
    cdef int64_t last_turn = lanes.age[lane] + lanes.ended_on[lane]
    cdef int64_t age = lanes.age[lane] + ROUND
    if lanes.ended_on[lane] | lanes.repeated[lane] | (age >= limit):
        lanes.answer[lane][0] = last_turn if lanes.ended_on[lane] and last_turn <= limit else -1
        lanes.answer[lane] = NULL
        return True
    lanes.age[lane] = age
    if age & (age - 1) == 0:
        take_snapshot(lanes, lane)
    return False


cdef int play_all(
    Lanes* lanes, Round play, const uint8_t* game, const uint8_t* end, int64_t* answer,
    int64_t limit, Watch* watch,
) except -1 nogil:
    cdef const uint8_t* scout = game
    cdef int lane, busy = 0
    while scout < end:
        if fits(scout):
            lanes.count = max(lanes.count, piece_count(scout))
        scout = next_game(scout)
    while True:
        for lane in range(LANES):
            if lanes.answer[lane]:
                if not settle(lanes, lane, limit):
                    continue
                busy -= 1
            while game < end and not lanes.answer[lane]:
                if fits(game):
                    load(lanes, lane, game)
                    lanes.answer[lane] = answer
                    busy += 1
                game = next_game(game)
                answer += 1
        if busy <= (STRAGGLERS if limit > LONG_WAIT else 0):
            return 0
        play(lanes)
        watch_moves(watch, ROUND * lanes.count * LANES // 8)


def paths():
    """The vector paths that this machine can run, best first."""
    return ["avx512"] * has_avx512() + ["avx2"] * has_avx2() + ["portable"]


def fill_answers(bytes chunk, bytes answers, int64_t limit, bint bottom_only, poll, path):
    """Write into the new, zeroed `answers`. Games too large for a lane, and stragglers, keep 0."""
    path = path or paths()[0]
    if path not in paths():
        raise ValueError(f"this machine has no {path} path")
    cdef Round play = round_portable
    if path == "avx512":
        play = round_avx512
    elif path == "avx2":
        play = round_avx2
    cdef const uint8_t* game = chunk
    cdef const uint8_t* end = game + len(chunk)
    cdef int64_t* answer = <int64_t*>PyBytes_AS_STRING(answers)
    cdef Watch watch = Watch(0, <PyObject*>poll)
    cdef void* memory = calloc(sizeof(Lanes) + LANES, 1)
    if not memory:
        raise MemoryError
    # Aligned, so that no vector straddles two cache lines.
    cdef Lanes* lanes = <Lanes*>((<uintptr_t>memory + LANES) & ~<uintptr_t>(LANES - 1))
    lanes.bottom_only = bottom_only
    try:
        with nogil:
            play_all(lanes, play, game, end, answer, limit, &watch)
    finally:
        free(memory)
