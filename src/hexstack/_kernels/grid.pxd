# A small board on a 16 x 16 grid, so that a cell is one byte: 16 * row + column, counted from 1.
# All around the board is blue, so no move needs a test for the edge.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from .record cimport BLUE, HEADER, piece_count

cdef enum:
    ROW = 16
    CELLS = 256
    LARGEST_BOARD = 14
    MOST_PIECES = 15


cdef inline bint fits_grid(const uint8_t* game) noexcept nogil:
    return game[0] <= LARGEST_BOARD and piece_count(game) <= MOST_PIECES


cdef inline void paint_grid(uint8_t* colours, const uint8_t* game) noexcept nogil:
    cdef int size = game[0], row
    cdef const uint8_t* source
    cdef uint8_t* target
    memset(colours, BLUE, CELLS)
    for row in range(size):
        source, target = game + HEADER + row * size, colours + ROW * (row + 1) + 1
        if size >= 8:   # two overlapping words, where a copy of unknown length is a call
            memcpy(target, source, 8)
            memcpy(target + size - 8, source + size - 8, 8)
        else:
            memcpy(target, source, size)
