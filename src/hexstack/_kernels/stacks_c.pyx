# cython: cdivision=True, binding=False
"""One game at a time, with Brent's cycle check.

A stack is one word of 16-bit piece numbers, the top one lowest; at rest it holds at most three.
`routes[4 * cell + direction]` says where a piece goes from there, so a move meets no edge and no
colour: it holds the new 4 * cell + direction, above one bit for "lands on red".
Pieces count from 1, and keep their cell as 4 * cell.
"""

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from .record cimport BLUE, HEADER, RED, Watch, next_game, piece_count, watch_moves

cdef enum:
    TURNS_BETWEEN_CHECKS = 4
    FIRST_SNAPSHOT = 8
    FEWEST_FOR_LANES = 24

cdef struct Piece:
    uint32_t cell
    uint32_t direction

cdef struct Position:
    uint64_t* stacks
    Piece* pieces

cdef struct Table:
    const uint8_t* game
    int count
    bint bottom_only
    uint32_t* routes
    Position now
    Position other      # a snapshot, or a second runner


cdef inline uint32_t route(
    uint32_t here, uint32_t step, uint32_t way, uint32_t ahead, uint32_t behind
) noexcept nogil:
    """In arithmetic, since a branch on a random colour is mispredicted."""
    cdef uint32_t turns = 0 - (ahead >> 1), blocked = turns & (0 - (behind >> 1))
    cdef uint32_t target = here + (((step ^ turns) - turns) & ~blocked)
    return (4 * target + (way ^ (turns & 1))) << 1 | ((ahead | (behind & turns)) & RED)


cdef int open_table(Table* table, const uint8_t* game, bint bottom_only) except -1 nogil:
    cdef int size = game[0], count = piece_count(game), width = size + 2, row, column
    cdef int west = -1, north = -width
    cdef uint32_t here
    cdef uint32_t* routes
    cdef const uint8_t* colour
    cdef size_t cells = size * size
    cdef uint64_t* memory = <uint64_t*>malloc(32 * cells + 16 * (count + 1) + width * width)
    if not memory:
        with gil:
            raise MemoryError
    table.game, table.count, table.bottom_only = game, count, bottom_only
    table.now.stacks = memory
    table.other.stacks = memory + cells
    table.now.pieces = <Piece*>(memory + 2 * cells)
    table.other.pieces = table.now.pieces + count + 1
    table.routes = routes = <uint32_t*>(table.other.pieces + count + 1)
    cdef uint8_t* walled = <uint8_t*>(routes + 4 * cells)
    memset(walled, BLUE, width * width)
    for row in range(size):
        memcpy(walled + (row + 1) * width + 1, game + HEADER + row * size, size)
    for row in range(size):
        for column in range(size):
            here = row * size + column
            colour = walled + (row + 1) * width + column + 1
            routes[0] = route(here, 1, 0, colour[1], colour[west])
            routes[1] = route(here, <uint32_t>-1, 1, colour[west], colour[1])
            routes[2] = route(here, -size, 2, colour[north], colour[width])
            routes[3] = route(here, size, 3, colour[width], colour[north])
            routes += 4
    return 0


cdef inline void close_table(Table* table) noexcept nogil:
    free(table.now.stacks)


cdef void set_up(const Table* table, Position position) noexcept nogil:
    cdef int size = table.game[0], piece, cell
    cdef const uint8_t* start = table.game + HEADER + size * size
    memset(position.stacks, 0, size * size * sizeof(uint64_t))
    for piece in range(1, table.count + 1):
        cell = (start[0] - 1) * size + start[1] - 1
        position.pieces[piece] = Piece(4 * cell, start[2] - 1)
        position.stacks[cell] = piece
        start += 3


cdef inline bint play_turn(const Table* table, Position position) noexcept nogil:
    """Whether the game ends in this turn."""
    cdef const uint32_t* routes = table.routes
    cdef uint64_t* stacks = position.stacks
    cdef Piece* pieces = position.pieces
    cdef uint64_t piece, here, there, top, middle, load, mirrored, source, target, way
    cdef uint64_t last = table.count, held_down = <uint64_t>-1 if table.bottom_only else 0
    cdef int bits
    for piece in range(1, last + 1):
        source = pieces[piece].cell
        way = routes[source + pieces[piece].direction]
        source >>= 2
        target = way >> 3
        here = stacks[source]
        top = here & 0xFFFF
        # A blocked load is lifted and put back, so it needs no case of its own.
        if top == piece:
            if here >> 16 & held_down:
                continue
            stacks[source] = here >> 16
            there = stacks[target] << 16 | piece
            if there >> 48:
                return True
        else:
            middle = here >> 16 & 0xFFFF
            bits = 48 - 16 * (middle == piece)
            if here >> bits & held_down:
                continue
            stacks[source] = here >> bits
            there = stacks[target]
            if there >> (48 - bits):
                return True
            load = here & (<uint64_t>1 << bits) - 1
            mirrored = (top << 32 | middle << 16 | here >> 32) >> (48 - bits)
            there = there << bits | load ^ (load ^ mirrored) & (0 - (way & 1))
            pieces[top].cell = pieces[middle].cell = 4 * target
        stacks[target] = there
        pieces[piece] = Piece(4 * target, way >> 1 & 3)
    return False


cdef inline bint same_position(const Table* table) noexcept nogil:
    cdef const Piece* now = table.now.pieces
    cdef const Piece* other = table.other.pieces
    cdef uint32_t differs = 0, cell
    cdef int piece
    # The cells of a few pieces settle nearly every call, with one well-predicted branch.
    for piece in range(1, min(table.count, 4) + 1):
        differs |= now[piece].cell ^ other[piece].cell
    if differs:
        return False
    for piece in range(1, table.count + 1):
        cell = now[piece].cell
        if cell != other[piece].cell or now[piece].direction != other[piece].direction:
            return False
        if table.now.stacks[cell >> 2] != table.other.stacks[cell >> 2]:
            return False
    return True


cdef inline void take_snapshot(Table* table) noexcept nogil:
    """Only the occupied cells are copied: `same_position` reads no others."""
    cdef int piece, cell
    for piece in range(1, table.count + 1):
        table.other.pieces[piece] = table.now.pieces[piece]
        cell = table.now.pieces[piece].cell >> 2
        table.other.stacks[cell] = table.now.stacks[cell]


cdef int run(Table* table, int64_t limit, int64_t* played, Watch* watch) except -1 nogil:
    """Play to the end (1), or to a repeat or the limit (0)."""
    cdef int64_t turn = 0, next_snapshot = FIRST_SNAPSHOT
    set_up(table, table.now)
    take_snapshot(table)
    while turn < limit:
        turn += 1
        if play_turn(table, table.now):
            played[0] = turn
            return 1
        if turn % TURNS_BETWEEN_CHECKS == 0:
            if same_position(table):
                break
            if turn == next_snapshot:
                take_snapshot(table)
                next_snapshot *= 2
            watch_moves(watch, TURNS_BETWEEN_CHECKS * table.count)
    played[0] = turn
    return 0


cdef int64_t answer(
    const uint8_t* game, int64_t limit, bint bottom_only, Watch* watch
) except 0 nogil:
    cdef Table table
    cdef int64_t turn = 0
    open_table(&table, game, bottom_only)
    try:
        return turn if run(&table, limit, &turn, watch) else -1
    finally:
        close_table(&table)


def play(bytes game, int64_t limit, bint bottom_only):
    """The turn on which the game ends, or -1."""
    cdef const uint8_t* start = game
    cdef Watch watch = Watch(0, <PyObject*>None)
    cdef int64_t turn
    with nogil:
        turn = answer(start, limit, bottom_only, &watch)
    return turn


def play_chunk(bytes chunk, int64_t limit, bint bottom_only, poll=None, path=None):
    """The answers, as native 64-bit integers. `path` names the vector code; None is the best."""
    cdef const uint8_t* game = chunk
    cdef const uint8_t* end = game + len(chunk)
    cdef Watch watch = Watch(0, <PyObject*>poll)
    cdef Py_ssize_t count = 0, i
    while game < end:
        game = next_game(game)
        count += 1
    cdef bytes result = bytes(count * sizeof(int64_t))
    cdef int64_t* answers = <int64_t*>PyBytes_AS_STRING(result)
    if count >= FEWEST_FOR_LANES or path is not None:
        from . import lanes_c
        lanes_c.fill_answers(chunk, result, limit, bottom_only, poll, path)
    game = chunk
    with nogil:
        for i in range(count):
            if not answers[i]:
                answers[i] = answer(game, limit, bottom_only, &watch)
            game = next_game(game)
    return result


cdef int64_t turns_until_same(
    Table* table, int64_t most, bint both_move, Watch* watch
) except -1 nogil:
    """How long until the two positions agree, or `most` if that is not sooner."""
    cdef int64_t turn = 0
    while turn < most and not same_position(table):
        play_turn(table, table.now)
        if both_move:
            play_turn(table, table.other)
        turn += 1
        watch_moves(watch, 2 * table.count)
    return turn


def decide(bytes game, int64_t limit, bint bottom_only, poll=None):
    """(last turn, 0, 0), or (-1, first turn of the cycle, period), or (-1, 0, 0) if undecided."""
    cdef const uint8_t* packed = game
    cdef Watch watch = Watch(0, <PyObject*>poll)
    cdef Table table
    cdef int64_t played = 0, last_turn = -1, start = 0, period = 0, _
    open_table(&table, packed, bottom_only)
    try:
        with nogil:
            if run(&table, limit, &played, &watch):
                last_turn = played
            else:
                # Brent's check can lag behind the first repeat, so look for the last position
                # among all the earlier ones.
                take_snapshot(&table)
                set_up(&table, table.now)
                if turns_until_same(&table, played, False, &watch) < played:
                    play_turn(&table, table.now)
                    period = 1 + turns_until_same(&table, played, False, &watch)
                    set_up(&table, table.now)
                    set_up(&table, table.other)
                    for _ in range(period):
                        play_turn(&table, table.now)
                        watch_moves(&watch, table.count)
                    start = turns_until_same(&table, played, True, &watch)
    finally:
        close_table(&table)
    return last_turn, start, period
