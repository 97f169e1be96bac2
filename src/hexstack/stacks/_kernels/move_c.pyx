# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The loop that plays a turn of the stacking game. move_py.py is its twin.

A *cell* is the number width * row + column. A wall of blue runs all round the board, so that the
edge needs no test. One column of wall serves both the left edge and the right.
A *way* is a direction: 0 right, 1 left, 2 up, 3 down.
A *pose* is a piece's cell and the way that it faces, as one number: WAYS * cell + way.
A *route* leads from a pose to the pose after one move. It depends on the board alone, so all routes
are worked out once, and a move needs no test for blue, which the CPU could not predict.
A *stack* is one 64-bit word of piece numbers, with the top piece in the lowest bits. Piece 7 on
piece 2 is 0x0002_0007.
The *load* of a move is the moving piece and its *riders*, the pieces on top of it.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from hexstack._common.game_limits cimport FULL_HEIGHT
from hexstack._common.machine cimport allocated, likely, unlikely, zeroed

from .record cimport BLUE, RED, Extent, extent_of, first_piece, paint, piece_count


cdef inline bint move(Board board, size_t piece, bint bottom_only) noexcept nogil:
    """Move the piece along its route, with its riders. Returns whether that ends the game."""
    cdef size_t before = board.poses[piece], after = board.routes[before]
    cdef size_t source = before // WAYS, target = after // WAYS
    cdef uint64_t here = board.stacks[source]
    cdef uint64_t top = here & TOP, second = here >> PIECE_BITS & TOP
    if bottom_only and not is_at_bottom(piece, here):
        return False
    board.poses[piece], board.landings[piece] = after, target
    if likely(top == piece):
        return land(board, source, target, piece, 1)

    # Riders change their cell and keep their way. Red reverses the load, which swaps its top and
    # bottom. A blocked load has its own cell as its target, so it is put back as it was.
    cdef uint64_t bottom = piece
    board.poses[top] += WAYS * (target - source)
    swap_if((board.colours[target] == RED) & (target != source), &bottom, &top)
    if likely(second == piece):
        return land(board, source, target, bottom << PIECE_BITS | top, 2)
    board.poses[second] += WAYS * (target - source)
    return land(board, source, target, (bottom << PIECE_BITS | second) << PIECE_BITS | top, 3)


cdef inline bint land(
    Board board, size_t source, size_t target, uint64_t load, int pieces
) noexcept nogil:
    """Move the load from the source onto the target's stack. Returns whether that is now full."""
    board.stacks[source] >>= PIECE_BITS * pieces
    cdef uint64_t there = board.stacks[target]
    cdef int room = FULL_HEIGHT - 1 - pieces
    if unlikely(there >> PIECE_BITS * room != 0):
        # The full stack may not fit in one word, so its lower part goes on a spare cell.
        board.stacks[target], board.stacks[BENEATH] = load, there
        return True
    board.stacks[target] = there << PIECE_BITS * pieces | load
    return False


cdef inline bint is_at_bottom(size_t piece, uint64_t stack) noexcept nogil:
    """A stack has at most three pieces, so the bottom one is left after zero, one or two shifts."""
    return (piece == stack) | (piece == stack >> PIECE_BITS) | (piece == stack >> 2 * PIECE_BITS)


cdef inline void swap_if(bint condition, uint64_t* one, uint64_t* other) noexcept nogil:
    """Swap without a branch, since the CPU cannot predict a cell's colour."""
    cdef uint64_t difference = (one[0] ^ other[0]) * condition
    one[0] ^= difference
    other[0] ^= difference


cdef inline bint play_turn(Board board, size_t count, bint bottom_only) noexcept nogil:
    """Pieces 1 to K move in order. Returns whether one of them ends the game.

    The loop is unrolled for the statement's ten pieces, so that the CPU predicts the branches of
    each piece separately. As a plain loop, a turn takes about 1.5 times as long.
    """
    cdef size_t piece
    if (
        move(board, 1, bottom_only)
        or count >= 2 and move(board, 2, bottom_only)
        or count >= 3 and move(board, 3, bottom_only)
        or count >= 4 and move(board, 4, bottom_only)
        or count >= 5 and move(board, 5, bottom_only)
        or count >= 6 and move(board, 6, bottom_only)
        or count >= 7 and move(board, 7, bottom_only)
        or count >= 8 and move(board, 8, bottom_only)
        or count >= 9 and move(board, 9, bottom_only)
        or count >= 10 and move(board, 10, bottom_only)
    ):
        return True
    for piece in range(11, count + 1):
        if move(board, piece, bottom_only):
            return True
    return False


cdef inline bint play_turns(Table table, int64_t turns, bint bottom_only) noexcept nogil:
    """The table's fields are copied to local variables, which the compiler keeps in registers."""
    cdef Board board = table.board
    cdef size_t count = table.count
    cdef int64_t played = 0
    cdef bint ended = table.ended
    while played < turns and not ended:
        ended = play_turn(board, count, bottom_only)
        played += 1
    table.turn += played
    table.ended = ended
    return ended


cdef inline uint32_t route(int way, int step, bint blue_ahead, bint blue_behind) noexcept nogil:
    """The pose after a move from cell 0. Opposite ways differ in their lowest bit."""
    if not blue_ahead:
        return WAYS * step + way
    # Facing blue or the edge, a piece turns round. If that way is blue too, it stays.
    return (0 if blue_behind else WAYS * -step) + (way ^ 1)


cdef inline void lay_routes(Board board, int size, int way, int step) noexcept nogil:
    """Fill in the routes of one way and of its opposite, which lie side by side as a pair.

    A cell's pair depends only on the blue cells ahead and behind, and on the cell's number. So the
    four possible pairs are made once, for the first cell of row 1. The two routes of a pair share
    one 64-bit word, so adding `one_cell`, which is WAYS in each half, gives the next cell's pair.
    """
    cdef size_t width = size + 1, cell
    cdef size_t blues   # bit 0: blue ahead; bit 1: blue behind
    cdef uint32_t[2] routes
    cdef uint64_t[4] at_first
    cdef uint64_t pair, offset = 0, one_cell = <uint64_t>WAYS << 32 | WAYS
    for blues in range(4):
        routes[0] = WAYS * width + route(way, step, blues & 1, blues & 2)
        routes[1] = WAYS * width + route(way ^ 1, -step, blues & 2, blues & 1)
        memcpy(&at_first[blues], routes, sizeof(pair))
    for cell in range(width, width * width):
        # BLUE is 2, and no other colour has that bit.
        blues = board.colours[cell + step] // BLUE | board.colours[cell - step] & BLUE
        pair, offset = at_first[blues] + offset, offset + one_cell
        memcpy(board.routes + WAYS * cell + way, &pair, sizeof(pair))


@cython.final
cdef class Table:
    """Table(games, bottom_only)\n--\n
    A board with its pieces, ready to be played. `games` is one or more packed games, as in
    record.pxd. The table starts with the first, and is large enough to be set up for any other.
    """

    def __cinit__(self, bytes games not None, bint bottom_only):
        cdef Extent most = extent_of(games)
        cdef int cells = cell_count(most.size)
        self.board.colours = <uint8_t*>allocated(cells, sizeof(uint8_t))
        self.board.stacks = <uint64_t*>zeroed(cells, sizeof(uint64_t))
        self.board.routes = <uint32_t*>allocated(WAYS * cells, sizeof(uint32_t))
        self.board.poses = <uint32_t*>allocated(most.pieces + 1, sizeof(uint32_t))
        self.board.landings = <uint16_t*>allocated(most.pieces + 1, sizeof(uint16_t))
        self.bottom_only = bottom_only
        self.set_up(games)

    def __dealloc__(self):
        free(self.board.colours)
        free(self.board.stacks)
        free(self.board.routes)
        free(self.board.poses)
        free(self.board.landings)

    cdef void set_up(self, const uint8_t* game) noexcept nogil:
        cdef int size = game[0]
        self.width = size + 1
        memset(self.board.colours, BLUE, cell_count(size))
        paint(self.board.colours, self.width, game)
        lay_routes(self.board, size, 0, 1)              # right and left
        lay_routes(self.board, size, 2, -self.width)    # up and down
        self.restart(game)

    cdef void restart(self, const uint8_t* game) noexcept nogil:
        """Put the pieces on their first cells, on a board that is set up for this game."""
        cdef const uint8_t* start = first_piece(game)
        cdef int piece, cell
        lift_pieces(self)
        self.count, self.turn, self.ended = piece_count(game), 0, False
        for piece in range(1, self.count + 1):
            cell = self.width * start[0] + start[1]
            self.board.poses[piece] = WAYS * cell + start[2] - 1
            self.board.stacks[cell] = piece
            start += 3

    cpdef bint move_piece(self, int piece) noexcept nogil:
        """Make one piece's move, for a trace. Returns whether that move ends the game."""
        return move(self.board, piece, self.bottom_only)

    cpdef bint play(self, int64_t turns) noexcept nogil:
        """Play up to that many turns. Returns whether the game has ended."""
        # With bottom_only as a constant, the compiler makes a copy of the loop for each rule.
        if self.bottom_only:
            return play_turns(self, turns, True)
        return play_turns(self, turns, False)
