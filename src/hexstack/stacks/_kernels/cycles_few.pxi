# The proof of cycles_c.pyx for a small game, where a set of pieces fits one word: bit p is piece p.
# Watching then takes almost no branches, and a random game about half the time. It says only
# whether the game ends, and gives no periods.

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from .move_c cimport WAYS, Board, Table
from .record cimport CELLS, SMALL_PIECES, SMALL_SIZE

cdef enum:
    NEVER = -1
    UNKNOWN = 0
    TURNS_A_CHECK = 2   # nearly every period is even
    # Watching slows play, so only the start of each window is watched. These are in turns, and
    # were the fastest on the statement's largest random games.
    FIRST_SNAPSHOT = 24
    WINDOW_GROWTH = 16
    SHORTEST_WATCH = 24
    LONGEST_WATCH = 96
    LAST_TURN = 4096    # longer games are left to the Prover, which heeds Ctrl-C

ctypedef uint16_t Pieces

cdef struct Watch:
    # By piece, in the snapshot. Pieces can come back to their places piled in another order, as
    # 1 on 2 for 2 on 1. So a piece is home only if the stack on its cell is the same too.
    uint32_t places[SMALL_PIECES + 1]
    uint64_t stacks[SMALL_PIECES + 1]
    # Since the snapshot.
    Pieces visitors[CELLS]          # by cell
    Pieces met[SMALL_PIECES + 1]    # by piece: itself, and who was on its cells before it
    Pieces homes[LONGEST_WATCH]     # who was home at each check


cdef inline void start_watch(Watch* watch, Board board, size_t count) noexcept nogil:
    cdef size_t piece
    memset(watch.visitors, 0, sizeof(watch.visitors))
    for piece in range(1, count + 1):
        board.landings[piece] = board.places[piece] // WAYS
        watch.places[piece] = board.places[piece]
        watch.stacks[piece] = board.stacks[board.landings[piece]]
        watch.met[piece] = 0
    note_visitors(watch, board, count)


cdef inline void note_visitors(Watch* watch, Board board, size_t count) noexcept nogil:
    cdef size_t piece, cell
    cdef Pieces bit = 1, visitors
    for piece in range(1, count + 1):
        cell, bit = board.landings[piece], bit << 1
        watch.visitors[cell] = visitors = watch.visitors[cell] | bit
        watch.met[piece] |= visitors


cdef inline Pieces pieces_at_home(const Watch* watch, Board board, size_t count) noexcept nogil:
    cdef size_t piece, place
    cdef uint64_t unlike
    cdef Pieces home = 0
    for piece in range(count, 0, -1):
        place = board.places[piece]
        unlike = (place ^ watch.places[piece]) | (board.stacks[place // WAYS] ^ watch.stacks[piece])
        home = home << 1 | (unlike == 0)
    return home << 1


cdef inline Pieces group_of(const Watch* watch, size_t count, Pieces member) noexcept nogil:
    cdef Pieces group = 0, grown = member
    cdef size_t piece
    while grown != group:
        group = grown
        for piece in range(1, count + 1):
            grown |= watch.met[piece] & -(watch.met[piece] & grown != 0)
    return group


cdef bint every_group_was_home(const Watch* watch, size_t count, int checks) noexcept nogil:
    cdef Pieces unjudged = (2 << count) - 2, group
    cdef bint was_home
    cdef int check
    while unjudged:
        group, was_home = group_of(watch, count, unjudged & -unjudged), False
        for check in range(checks):
            was_home |= watch.homes[check] & group == group
        if not was_home:
            return False
        unjudged &= ~group
    return True


cdef bint proves_few(Table table, int64_t last) noexcept nogil:
    """Whether every group comes home, from a snapshot now, by that turn."""
    cdef Watch watch
    cdef Board board = table.board
    cdef size_t count = table.count
    cdef Pieces everyone = (2 << count) - 2, ever_home = 0
    cdef int checks = 0, next_proof = 0
    start_watch(&watch, board, count)
    while table.turn < last and not table.play(1):
        note_visitors(&watch, board, count)
        if table.turn % TURNS_A_CHECK == 0:
            watch.homes[checks] = pieces_at_home(&watch, board, count)
            ever_home |= watch.homes[checks]
            checks += 1
            # The proof is dear, and cannot hold until every piece has been home.
            if ever_home == everyone and (checks >= next_proof or table.turn == last):
                if every_group_was_home(&watch, count, checks):
                    return True
                next_proof = 2 * checks
    return False


cdef int64_t answer_few(Table table, int64_t limit) noexcept nogil:
    """The last turn, or NEVER within the limit, or UNKNOWN for a large or long game."""
    cdef int64_t last = min(limit, LAST_TURN), watch
    cdef int64_t window_end = min(max(table.turn, FIRST_SNAPSHOT), last)
    if table.width - 1 > SMALL_SIZE or table.count > SMALL_PIECES:
        return UNKNOWN
    while not table.play(window_end - table.turn):
        if table.turn == last:
            return NEVER if last == limit else UNKNOWN
        window_end = min(2 * table.turn + WINDOW_GROWTH, last)
        watch = min(SHORTEST_WATCH + table.turn // 8, LONGEST_WATCH)
        if proves_few(table, min(table.turn + watch, window_end)):
            return NEVER
    return table.turn
