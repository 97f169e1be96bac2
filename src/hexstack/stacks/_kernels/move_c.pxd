# cython: boundscheck=False, wraparound=False, cdivision=True
cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from hexstack._common.game_limits cimport FULL_HEIGHT

cdef enum:
    WAYS = 4                        # right, left, up and down, from 0; must be 4
    PIECE_BITS = 64 // FULL_HEIGHT  # the width of a piece's number in a stack
    TOP = (1 << PIECE_BITS) - 1     # masks a stack's top piece
    # The stack that ends a game may be too tall for a word. Its lower part is then kept on this
    # cell, which is in the wall and so is otherwise empty.
    BENEATH = 0

cdef struct Board:
    uint8_t* colours    # by cell
    uint64_t* stacks    # by cell
    uint32_t* routes    # by pose
    uint32_t* poses     # by piece, from 1
    uint16_t* landings  # by piece: the cell where its own last move ended, for cycles_c.pyx


@cython.final
cdef class Table:
    cdef Board board
    cdef int width, count
    cdef bint bottom_only
    cdef readonly int64_t turn
    cdef readonly bint ended

    cdef void set_up(self, const uint8_t* game) noexcept nogil
    cdef void restart(self, const uint8_t* game) noexcept nogil
    cpdef bint move_piece(self, int piece) noexcept nogil
    cpdef bint play(self, int64_t turns) noexcept nogil


cdef inline int cell_count(int size) noexcept nogil:
    """The wall is counted too. One column of wall serves both the left edge and the right."""
    return (size + 2) * (size + 1)


cdef inline size_t cell_of(Table table, size_t piece) noexcept nogil:
    return table.board.poses[piece] // WAYS


cdef inline void lift_pieces(Table table) noexcept nogil:
    cdef int piece
    for piece in range(1, table.count + 1):
        table.board.stacks[cell_of(table, piece)] = 0
    table.board.stacks[BENEATH] = 0
