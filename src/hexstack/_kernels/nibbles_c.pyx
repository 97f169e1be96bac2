"""One game that fits the grid, with a stack in 16 bits and no memory but the C stack.

A stack is a word of 4-bit piece numbers, from 1, with the top piece lowest. At rest it holds at
most three, so a fourth shows as bits in its highest nibble.

A game that does not end is cut short by the proof that stacks_c.pyx explains: pieces that visit
a common cell form a group, and every group has been back where a snapshot had it.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from .grid cimport CELLS, ROW, paint_grid
from .record cimport BLUE, RED, UNKNOWN, first_piece, piece_count

cdef extern from "machine.h" nogil:
    """
    static HEXSTACK_ALWAYS_INLINE int hexstack_move(void *, size_t, int);
    static HEXSTACK_ALWAYS_INLINE int hexstack_turn(void *, int, int, int);
    """
    bint likely "hexstack_likely"(bint)
    bint unlikely "hexstack_unlikely"(bint)
    uint32_t bytes_to_bits "hexstack_bytes_to_bits"(const uint8_t*)

cdef enum:
    PIECE_BITS = 4
    PIECE_MASK = 15
    SLOTS = 16
    FULL = 0x1000
    RIGHT = 0
    LEFT = 1
    UP = 2
    DOWN = 3
    NEVER = -1
    TURNS_A_CHECK = 2   # nearly every period is even
    FIRST_WINDOW = 12   # turns from one snapshot to the next; the windows double
    LONGEST_WATCH = 48  # turns of a window; watching slows play, and few groups need more
    LAST_TURN = 4096    # longer games are left to stacks_c.pyx, which heeds Ctrl-C

cdef struct Pile:               # a stack of two or three in the snapshot
    uint16_t cell
    uint16_t stack

cdef struct Table:
    uint16_t routes[4 * CELLS]  # from a place, CELLS * way + cell, to the place after the move
    uint16_t stacks[CELLS]
    uint16_t visitors[CELLS]    # since the snapshot; bit p is piece p
    uint8_t colours[CELLS]
    uint16_t places[SLOTS]      # by piece
    uint16_t snapshot[SLOTS]
    Pile piles[SLOTS]
    int pile_count
    uint16_t homes[LONGEST_WATCH]  # at each check: who stood as in the snapshot


cdef inline void lay_routes(Table* table, int way, int step, int size) noexcept nogil:
    """Without a branch, so that the compiler does many cells at once."""
    cdef int cell
    cdef uint8_t turns, blocked, target
    for cell in range(ROW, ROW * (size + 1)):
        turns = -(table.colours[cell + step] == BLUE)
        blocked = turns & -(table.colours[cell - step] == BLUE)
        target = cell + (((step ^ turns) - turns) & ~blocked)   # (x ^ -1) + 1 is -x
        table.routes[CELLS * way + cell] = CELLS * <uint8_t>(way ^ (turns & 1)) + target


cdef void set_up(Table* table, const uint8_t* game) noexcept nogil:
    cdef const uint8_t* start = first_piece(game)
    cdef int piece
    paint_grid(table.colours, game)
    lay_routes(table, RIGHT, 1, game[0])
    lay_routes(table, LEFT, -1, game[0])
    lay_routes(table, UP, -ROW, game[0])
    lay_routes(table, DOWN, ROW, game[0])
    memset(table.stacks, 0, sizeof(table.stacks))
    memset(table.places, 0, sizeof(table.places))
    for piece in range(1, piece_count(game) + 1):
        table.places[piece] = CELLS * (start[2] - 1) + ROW * start[0] + start[1]
        table.stacks[ROW * start[0] + start[1]] = piece
        start += 3


cdef uint16_t[2][FULL] LANDED      # a load as it lies after landing on white, and on red


cdef void fill_landed() noexcept:
    cdef uint16_t load, rest
    for load in range(FULL):
        LANDED[0][load] = rest = load
        while rest:
            LANDED[RED][load] = LANDED[RED][load] << PIECE_BITS | rest & PIECE_MASK
            rest >>= PIECE_BITS


fill_landed()


cdef inline bint carry(
    Table* table, size_t source, size_t target, uint32_t here, int load_bits
) noexcept nogil:
    cdef size_t reverses = table.colours[target] & (target != source)     # RED is 1
    table.stacks[source] = here >> load_bits
    cdef uint32_t there = table.stacks[target]
    table.stacks[target] = there << load_bits | LANDED[reverses][here & (1 << load_bits) - 1]
    return unlikely(there >= <uint32_t>FULL >> load_bits)


cdef inline bint move "hexstack_move"(void* state, size_t piece, bint watched) noexcept nogil:
    """Whether the game ends. A blocked load is lifted and put back, which needs no case."""
    cdef Table* table = <Table*>state
    cdef size_t before = table.places[piece], after = table.routes[before]
    cdef size_t source = <uint8_t>before, target = <uint8_t>after
    cdef uint32_t here = table.stacks[source], there
    table.places[piece] = after
    if watched:     # the mover stands for its riders, who shared its last cell and so its group
        table.visitors[target] |= 1 << piece
    if likely(here & PIECE_MASK == piece):
        table.stacks[source] = here >> PIECE_BITS
        there = table.stacks[target]
        table.stacks[target] = (there << PIECE_BITS) + piece
        return unlikely(there >= FULL >> PIECE_BITS)
    table.places[here & PIECE_MASK] += target - source
    if likely(here >> PIECE_BITS & PIECE_MASK == piece):
        return carry(table, source, target, here, 2 * PIECE_BITS)
    table.places[here >> PIECE_BITS & PIECE_MASK] += target - source
    return carry(table, source, target, here, 3 * PIECE_BITS)


cdef inline bint is_at_bottom(const Table* table, uint32_t piece) noexcept nogil:
    cdef uint32_t stack = table.stacks[table.places[piece] % CELLS]
    return (piece == stack) | (piece == stack >> PIECE_BITS) | (piece == stack >> 2 * PIECE_BITS)


cdef bint move_from(Table* table, int first, int count, bint bottom_only) noexcept nogil:
    cdef int piece
    for piece in range(first, count + 1):
        if (not bottom_only or is_at_bottom(table, piece)) and move(table, piece, True):
            return True
    return False


cdef inline bint play_turn "hexstack_turn"(
    void* table, int count, bint bottom_only, bint watched
) noexcept nogil:
    """Written out, so that the CPU predicts each piece's branch apart: a quarter faster."""
    if bottom_only:
        return move_from(<Table*>table, 1, count, True)
    return (
        move(table, 1, watched)
        or count >= 2 and move(table, 2, watched)
        or count >= 3 and move(table, 3, watched)
        or count >= 4 and move(table, 4, watched)
        or count >= 5 and move(table, 5, watched)
        or count >= 6 and move(table, 6, watched)
        or count >= 7 and move(table, 7, watched)
        or count >= 8 and move(table, 8, watched)
        or count >= 9 and move(table, 9, watched)
        or count >= 10 and move(table, 10, watched)
        or count >= 11 and move_from(<Table*>table, 11, count, False)
    )


cdef inline void take_snapshot(Table* table, int count) noexcept nogil:
    cdef int piece, cell
    memcpy(table.snapshot, table.places, sizeof(table.places))
    table.pile_count = 0
    memset(table.visitors, 0, sizeof(table.visitors))
    for piece in range(1, count + 1):
        cell = table.places[piece] % CELLS
        table.piles[table.pile_count] = Pile(cell, table.stacks[cell])
        table.pile_count += table.stacks[cell] >> PIECE_BITS & PIECE_MASK == piece
        table.visitors[cell] |= 1 << piece


cdef inline uint16_t pieces_at_home(const Table* table) noexcept nogil:
    cdef uint8_t[SLOTS] same
    cdef int i
    for i in range(SLOTS):
        same[i] = -(table.places[i] == table.snapshot[i])
    cdef uint32_t home = bytes_to_bits(same), reordered
    # One piece of a pile that is not as it was is enough to keep its group away.
    for i in range(table.pile_count):
        reordered = table.stacks[table.piles[i].cell] != table.piles[i].stack
        home &= ~(reordered << (table.piles[i].stack & PIECE_MASK))
    return home


cdef inline uint16_t group_of(const Table* table, uint16_t piece_bit) noexcept nogil:
    cdef uint16_t group = 0, grown = piece_bit
    cdef int cell
    while grown != group:
        group = grown
        for cell in range(ROW, CELLS - ROW):
            grown |= table.visitors[cell] & -(<uint16_t>(table.visitors[cell] & group) != 0)
    return group


cdef bint every_group_came_home(const Table* table, uint16_t unjudged, int checks) noexcept nogil:
    cdef uint16_t group, came_home
    cdef int check
    while unjudged:
        group = group_of(table, unjudged & -unjudged)
        came_home = 0
        for check in range(checks):
            came_home |= <uint16_t>(table.homes[check] & group) == group
        if not came_home:
            return False
        unjudged &= ~group
    return True


cdef int watch_turns(Table* table, int turn, int last, int count, bint bottom_only) noexcept nogil:
    """Play on from a snapshot to turn `last`: the turn that ends the game, NEVER or UNKNOWN."""
    cdef uint16_t everyone = (2 << count) - 2, ever_home = 0
    cdef int checks = 0, next_proof = 0
    take_snapshot(table, count)
    for turn in range(turn + 1, last + 1):
        if play_turn(table, count, bottom_only, True):
            return turn
        if turn % TURNS_A_CHECK == 0:
            table.homes[checks] = pieces_at_home(table)
            ever_home |= table.homes[checks] & everyone
            checks += 1
            # The proof is dear, and cannot hold until every piece has been home.
            if ever_home == everyone and (checks >= next_proof or turn == last):
                if every_group_came_home(table, everyone, checks):
                    return NEVER
                next_proof = 2 * checks
    return UNKNOWN


cdef int play_turns(Table* table, int turn, int last, int count, bint bottom_only) noexcept nogil:
    for turn in range(turn + 1, last + 1):
        if play_turn(table, count, bottom_only, False):
            return turn
    return UNKNOWN


cdef int64_t play_small(const uint8_t* game, int64_t limit, bint bottom_only) noexcept nogil:
    """The last turn, or NEVER within the limit, or UNKNOWN."""
    cdef Table table
    cdef int count = piece_count(game), last = min(limit, LAST_TURN)
    cdef int turn = 0, watched_to, window_end, answer = UNKNOWN
    set_up(&table, game)
    while answer == UNKNOWN and turn < last:
        window_end = min(2 * turn + FIRST_WINDOW, last)
        watched_to = min(turn + LONGEST_WATCH, window_end)
        answer = (watch_turns(&table, turn, watched_to, count, bottom_only)
                  or play_turns(&table, watched_to, window_end, count, bottom_only))
        turn = window_end
    return NEVER if answer == UNKNOWN and turn == limit else answer
