# The tuned way to the answer of one game of up to 14 x 14 with 15 pieces. On the statement's
# largest games it is about half as fast again as a Table with the proof of _cycles_c.pyx. It adds:
#
# - a table of routes, so that a move needs no test for blue, which the CPU would mispredict;
# - a turn that is written out piece by piece;
# - the same proof, with a set of pieces in 16 bits, so that watching takes almost no branches.
#
# A cell is 16 * row + column, and a *place* is 256 * direction + cell. Loads are moved by `carry`.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from hexstack._common.machine cimport bytes_to_bits

from ._record cimport BLUE, CELLS, ROW, first_piece, is_small, paint, piece_count


cdef extern from "machine.h":
    """
    struct hexstack_small;
    static HEXSTACK_ALWAYS_INLINE int hexstack_follow(struct hexstack_small *, size_t, int);
    static HEXSTACK_ALWAYS_INLINE int hexstack_turn(struct hexstack_small *, int, int, int);
    """

cdef enum:
    NIBBLE = 4          # bits of a piece number
    TOP = 15
    SLOTS = 16
    RIGHT = 0
    LEFT = 1
    UP = 2
    DOWN = 3
    NEVER = -1
    UNKNOWN = 0
    TURNS_A_CHECK = 2   # nearly every period is even
    FIRST_WINDOW = 12   # turns from one snapshot to the next; the windows double
    LONGEST_WATCH = 48  # turns of a window; watching slows play, and few groups need more
    LAST_TURN = 4096    # longer games are left to _cycles_c.pyx, which heeds Ctrl-C

cdef struct Pile:               # a stack of two or three in the snapshot
    uint16_t cell
    uint16_t stack

cdef struct Small "hexstack_small":
    uint16_t routes[4 * CELLS]  # from a place, CELLS * way + cell, to the place after the move
    uint16_t stacks[CELLS]
    uint16_t visitors[CELLS]    # since the snapshot; bit p is piece p
    uint8_t colours[CELLS]
    uint16_t places[SLOTS]      # by piece
    uint16_t snapshot[SLOTS]
    Pile piles[SLOTS]
    int pile_count
    uint16_t homes[LONGEST_WATCH]  # at each check: who stood as in the snapshot


cdef inline void lay_routes(Small* table, int way, int step, int size) noexcept nogil:
    """Without a branch, so that the compiler does many cells at once."""
    cdef int cell
    cdef uint8_t turns, blocked, target
    for cell in range(ROW, ROW * (size + 1)):
        turns = -(table.colours[cell + step] == BLUE)
        blocked = turns & -(table.colours[cell - step] == BLUE)
        target = cell + (((step ^ turns) - turns) & ~blocked)   # (x ^ -1) + 1 is -x
        table.routes[CELLS * way + cell] = CELLS * <uint8_t>(way ^ (turns & 1)) + target


cdef void set_up_small(Small* table, const uint8_t* game) noexcept nogil:
    cdef const uint8_t* start = first_piece(game)
    cdef int piece
    memset(table.colours, BLUE, CELLS)
    paint(table.colours, ROW, game)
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


cdef inline bint follow_route "hexstack_follow"(
    Small* table, size_t piece, bint watched
) noexcept nogil:
    """Whether the game ends. A blocked load is lifted and put back, which needs no case."""
    cdef size_t before = table.places[piece], after = table.routes[before]
    cdef size_t source = before % CELLS, target = after % CELLS
    table.places[piece] = after
    if watched:
        table.visitors[target] |= 1 << piece
    return carry(&table.stacks[0], table.places, table.colours, piece, source, target)


cdef bint move_from(Small* table, int first, int count, bint bottom_only) noexcept nogil:
    cdef int piece
    for piece in range(first, count + 1):
        if not bottom_only or is_at_bottom(piece, table.stacks[table.places[piece] % CELLS]):
            if follow_route(table, piece, True):
                return True
    return False


cdef inline bint play_small_turn "hexstack_turn"(
    Small* table, int count, bint bottom_only, bint watched
) noexcept nogil:
    """Written out, so that the CPU predicts each piece's branches by that piece's own habits."""
    if bottom_only:
        return move_from(table, 1, count, True)
    return (
        follow_route(table, 1, watched)
        or count >= 2 and follow_route(table, 2, watched)
        or count >= 3 and follow_route(table, 3, watched)
        or count >= 4 and follow_route(table, 4, watched)
        or count >= 5 and follow_route(table, 5, watched)
        or count >= 6 and follow_route(table, 6, watched)
        or count >= 7 and follow_route(table, 7, watched)
        or count >= 8 and follow_route(table, 8, watched)
        or count >= 9 and follow_route(table, 9, watched)
        or count >= 10 and follow_route(table, 10, watched)
        or count >= 11 and move_from(table, 11, count, False)
    )


cdef inline void take_snapshot(Small* table, int count) noexcept nogil:
    cdef int piece, cell
    memcpy(table.snapshot, table.places, sizeof(table.places))
    table.pile_count = 0
    memset(table.visitors, 0, sizeof(table.visitors))
    for piece in range(1, count + 1):
        cell = table.places[piece] % CELLS
        table.piles[table.pile_count] = Pile(cell, table.stacks[cell])
        table.pile_count += table.stacks[cell] >> NIBBLE & TOP == piece
        table.visitors[cell] |= 1 << piece


cdef inline uint16_t pieces_at_home(const Small* table) noexcept nogil:
    cdef uint8_t[SLOTS] same
    cdef int i
    for i in range(SLOTS):
        same[i] = -(table.places[i] == table.snapshot[i])
    cdef uint32_t home = bytes_to_bits(same), reordered
    # One piece of a pile that is not as it was is enough to keep its group away.
    for i in range(table.pile_count):
        reordered = table.stacks[table.piles[i].cell] != table.piles[i].stack
        home &= ~(reordered << (table.piles[i].stack & TOP))
    return home


cdef inline uint16_t group_of(const Small* table, uint16_t piece_bit) noexcept nogil:
    cdef uint16_t group = 0, grown = piece_bit
    cdef int cell
    while grown != group:
        group = grown
        for cell in range(ROW, CELLS - ROW):
            grown |= table.visitors[cell] & -(<uint16_t>(table.visitors[cell] & group) != 0)
    return group


cdef bint every_group_came_home(const Small* table, uint16_t unjudged, int checks) noexcept nogil:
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


cdef int watch_turns(Small* table, int turn, int last, int count, bint bottom_only) noexcept nogil:
    """Play on from a snapshot to turn `last`: the turn that ends the game, NEVER or UNKNOWN."""
    cdef uint16_t everyone = (2 << count) - 2, ever_home = 0
    cdef int checks = 0, next_proof = 0
    take_snapshot(table, count)
    for turn in range(turn + 1, last + 1):
        if play_small_turn(table, count, bottom_only, True):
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


cdef int play_turns(Small* table, int turn, int last, int count, bint bottom_only) noexcept nogil:
    for turn in range(turn + 1, last + 1):
        if play_small_turn(table, count, bottom_only, False):
            return turn
    return UNKNOWN


cdef int64_t answer_if_small(const uint8_t* game, int64_t limit, bint bottom_only) noexcept nogil:
    """The last turn, or NEVER within the limit, or UNKNOWN for a large or long game."""
    cdef Small table
    cdef int count = piece_count(game), last = min(limit, LAST_TURN)
    cdef int turn = 0, watched_to, window_end, answer = UNKNOWN
    if not is_small(game):
        return UNKNOWN
    set_up_small(&table, game)
    while answer == UNKNOWN and turn < last:
        window_end = min(2 * turn + FIRST_WINDOW, last)
        watched_to = min(turn + LONGEST_WATCH, window_end)
        answer = (watch_turns(&table, turn, watched_to, count, bottom_only)
                  or play_turns(&table, watched_to, window_end, count, bottom_only))
        turn = window_end
    return NEVER if answer == UNKNOWN and turn == limit else answer
