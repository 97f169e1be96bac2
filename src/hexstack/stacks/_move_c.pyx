"""The loop that plays a turn of the stacking game. _move_py.py is its twin."""

cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from hexstack._common.machine cimport likely, unlikely, zeroed

from ._record cimport BLUE, RED, Extent, extent_of, first_piece, paint, piece_count

# A stack is a word of four piece numbers, with the top piece in the lowest bits.
ctypedef fused Stack:
    uint64_t
    uint16_t    # for the small games of _move_small.pxi


cdef inline bint play_turn(Board board, size_t count, bint bottom_only) noexcept nogil:
    """Pieces 1 to K move in order. Returns whether one of them ends the game."""
    cdef size_t piece
    for piece in range(1, count + 1):
        if move(board, piece, bottom_only):
            return True
    return False


cdef inline bint move(Board board, size_t piece, bint bottom_only) noexcept nogil:
    cdef size_t source = board.cells[piece], target = source + board.steps[piece]
    if bottom_only and not is_at_bottom(piece, board.stacks[source]):
        return False
    # Before blue or the edge it turns round. If that way is blue too, it stays.
    if board.colours[target] == BLUE:
        board.steps[piece] = -board.steps[piece]
        target = source + board.steps[piece]
        if board.colours[target] == BLUE:
            return False
    board.cells[piece] = board.landings[piece] = target
    return carry(board.stacks, board.cells, board.colours, piece, source, target)


cdef inline bint carry(
    Stack* stacks, uint16_t* cells, const uint8_t* colours, size_t piece, size_t source,
    size_t target,
) noexcept nogil:
    """Its load is the piece and those above it, which are two at most. Red reverses the load."""
    cdef int bits = 2 * sizeof(Stack)   # of one piece number
    cdef uint64_t here = stacks[source], number_mask = (1 << bits) - 1
    cdef uint64_t top = here & number_mask, second = here >> bits & number_mask
    if likely(top == piece):
        return land(stacks, source, target, piece, bits)
    # _move_small.pxi carries a blocked load to its own cell, and keeps a direction above each cell.
    cdef bint reverses = (colours[target] == RED) & (target != source)
    cells[top] += target - source
    if likely(second == piece):
        swap_if(reverses, &top, &second)
        return land(stacks, source, target, second << bits | top, 2 * bits)
    cells[second] += target - source
    cdef uint64_t third = piece
    swap_if(reverses, &top, &third)
    return land(stacks, source, target, (third << bits | second) << bits | top, 3 * bits)


cdef inline bint land(
    Stack* stacks, size_t source, size_t target, uint64_t load, int load_bits
) noexcept nogil:
    """The load goes on top of what is there. Four or more on a cell end the game."""
    cdef int bits_of_three = 3 * 2 * sizeof(Stack)
    stacks[source] >>= load_bits
    cdef uint64_t there = stacks[target]
    if unlikely(there >= <uint64_t>1 << (bits_of_three - load_bits)):
        stacks[target], stacks[BENEATH] = load, there
        return True
    stacks[target] = there << load_bits | load
    return False


cdef inline bint is_at_bottom(size_t piece, Stack word) noexcept nogil:
    cdef int bits = 2 * sizeof(Stack)
    cdef uint64_t stack = word
    return (piece == stack) | (piece == stack >> bits) | (piece == stack >> 2 * bits)


cdef inline void swap_if(bint condition, uint64_t* one, uint64_t* other) noexcept nogil:
    """Without a branch, since the CPU cannot predict a cell's colour."""
    cdef uint64_t difference = (one[0] ^ other[0]) * condition
    one[0] ^= difference
    other[0] ^= difference


@cython.final
cdef class Table:
    """Table(games, bottom_only)\n--\n
    The first of some packed games, set up to be played. It has room for any of the others.
    """

    def __cinit__(self, bytes games not None, bint bottom_only):
        cdef Extent most = extent_of(games)
        self.board.colours = <uint8_t*>zeroed(cell_count(most.size), sizeof(uint8_t))
        self.board.stacks = <uint64_t*>zeroed(cell_count(most.size), sizeof(uint64_t))
        self.board.cells = <uint16_t*>zeroed(most.pieces + 1, sizeof(uint16_t))
        self.board.steps = <int16_t*>zeroed(most.pieces + 1, sizeof(int16_t))
        self.board.landings = <uint16_t*>zeroed(most.pieces + 1, sizeof(uint16_t))
        self.bottom_only = bottom_only
        self.set_up(games)

    def __dealloc__(self):
        free(self.board.colours)
        free(self.board.stacks)
        free(self.board.cells)
        free(self.board.steps)
        free(self.board.landings)

    cdef void set_up(self, const uint8_t* game) noexcept nogil:
        cdef const uint8_t* start = first_piece(game)
        cdef int width = game[0] + 1, piece, cell
        cdef int[5] steps = [0, 1, -1, -width, width]   # by direction: right, left, up, down
        lift_pieces(self)
        self.width, self.count, self.turn, self.ended = width, piece_count(game), 0, False
        memset(self.board.colours, BLUE, cell_count(game[0]))
        paint(self.board.colours, width, game)
        for piece in range(1, self.count + 1):
            cell = width * start[0] + start[1]
            self.board.cells[piece], self.board.steps[piece] = cell, steps[start[2]]
            self.board.stacks[cell] = piece
            start += 3

    cdef bint move_piece(self, int piece) noexcept nogil:
        return move(self.board, piece, self.bottom_only)

    cdef bint play(self, int64_t turns) noexcept nogil:
        cdef Board board = self.board
        cdef int64_t played = 0
        cdef size_t count = self.count
        cdef bint ended = self.ended
        while played < turns and not ended:
            if self.bottom_only or count > WRITTEN_OUT:
                ended = play_turn(board, count, self.bottom_only)
            else:
                ended = play_written_out(board, count)
            played += 1
        self.turn += played
        self.ended = ended
        return ended

    def play_turns(self, int64_t turns):
        """Play up to that many turns, and say whether the game has ended."""
        return self.play(turns)


include "_move_written_out.pxi"
include "_move_small.pxi"
