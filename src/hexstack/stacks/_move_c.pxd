cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t

cdef enum:
    PIECE_BITS = 16     # in a Board's stacks
    # The stack that ends a game may be too tall for a word, so its lower part is put on this
    # cell, which is in the wall.
    BENEATH = 0

cdef struct Board:
    # By cell. A wall of blue runs all round, so that the edge needs no test.
    uint8_t* colours
    uint64_t* stacks    # each a word of piece numbers, with the top piece in the lowest bits
    # By piece, from 1.
    uint16_t* cells
    int16_t* steps      # its direction, as what a move adds to its cell
    uint16_t* landings  # the cell to which its own last move took it


@cython.final
cdef class Table:
    cdef Board board
    cdef int width, count       # a cell is width * row + column
    cdef bint bottom_only
    cdef readonly int64_t turn
    cdef readonly bint ended

    cdef void set_up(self, const uint8_t* game) noexcept nogil
    cdef bint move_piece(self, int piece) noexcept nogil
    cdef bint play(self, int64_t turns) noexcept nogil


cdef int64_t answer_if_small(const uint8_t* game, int64_t limit, bint bottom_only) noexcept nogil


cdef inline int cell_count(int size) noexcept nogil:
    """With the wall. One column of it serves both the left edge and the right."""
    return (size + 2) * (size + 1)


cdef inline void lift_pieces(Table table) noexcept nogil:
    cdef int piece
    for piece in range(1, table.count + 1):
        table.board.stacks[table.board.cells[piece]] = 0
    table.board.stacks[BENEATH] = 0
