# cython: boundscheck=False, wraparound=False, cdivision=True
# A *packed game*, or record, is these bytes: N, K (two bytes, low first), N * N colours, and
# K times (row, column, direction). A *chunk* is packed games end to end.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from hexstack._common.game_limits cimport MAX_PIECES, MAX_SIZE


cdef extern from *:
    const int64_t NO_LIMIT "((int64_t)1 << 62)"     # turns; centuries of play

cdef enum:
    HEADER = 3          # must be 3
    # A *small* game fits a SIMD lane. With its wall it fits a grid of 16 x 16, so a cell is a byte.
    SMALL_SIZE = 14     # must be 0 to 14
    # Spare pieces are parked on one row of 16 cells, and `least_period` is safe for 15 pieces.
    SMALL_PIECES = 15   # must be 1 to 15
    ROW = 16            # must be 16
    CELLS = 256         # must be 256
    RED = 1             # must be 1
    BLUE = 2            # must be 2
    TAKEN = 0x80    # `is_legal` marks a cell with this bit while it looks for two pieces on it

cdef struct Extent:     # the sizes in a chunk
    Py_ssize_t games
    int size            # the largest N
    int pieces          # the largest K
    int small_pieces    # the largest K of a small game
    bint is_mixed       # not all have the same N and K


cdef inline int piece_count(const uint8_t* game) noexcept nogil:
    return game[1] | game[2] << 8


cdef inline bint is_small(const uint8_t* game) noexcept nogil:
    return game[0] <= SMALL_SIZE and piece_count(game) <= SMALL_PIECES


cdef inline Py_ssize_t record_length(int size, int count) noexcept nogil:
    return HEADER + size * size + 3 * count


cdef inline const uint8_t* first_piece(const uint8_t* game) noexcept nogil:
    return game + record_length(game[0], 0)


cdef inline const uint8_t* next_game(const uint8_t* game) noexcept nogil:
    return game + record_length(game[0], piece_count(game))


cdef inline Extent extent_of(bytes chunk) except *:
    """Every kernel calls this before it reads a chunk, so that none reads past the chunk's end."""
    cdef const uint8_t* start = chunk
    cdef Py_ssize_t at = 0
    cdef Extent most = Extent(0, 0, 0, 0, False)
    while at + HEADER <= len(chunk):
        most.games += 1
        most.size = max(most.size, start[at])
        most.pieces = max(most.pieces, piece_count(start + at))
        if is_small(start + at):
            most.small_pieces = max(most.small_pieces, piece_count(start + at))
        most.is_mixed |= (start[at] != start[0]) | (piece_count(start + at) != piece_count(start))
        at += record_length(start[at], piece_count(start + at))
    if at != len(chunk) or not most.games:
        raise ValueError("a packed game is not as long as its header says")
    return most


cdef inline void paint(uint8_t* colours, int width, const uint8_t* game) noexcept nogil:
    """Copy the board to the cells width * row + column, where both count from 1."""
    cdef int size = game[0], row
    cdef const uint8_t* source
    cdef uint8_t* target
    for row in range(size):
        source, target = game + HEADER + row * size, colours + width * (row + 1) + 1
        # Copying two overlapping words is quicker than calling memcpy with a variable length.
        if 8 <= size <= SMALL_SIZE:
            memcpy(target, source, 8)
            memcpy(target + size - 8, source + size - 8, 8)
        else:
            memcpy(target, source, size)


cdef inline bint write_header(uint8_t* game, Py_ssize_t size, Py_ssize_t count) noexcept nogil:
    """Write N and K, and return whether they are within the limits."""
    game[0], game[1], game[2] = size & 255, count & 255, count >> 8 & 255
    return 1 <= size <= MAX_SIZE and 1 <= count <= MAX_PIECES


cdef inline bint is_on_board(const uint8_t* piece, int size) noexcept nogil:
    """Whether the piece's row, column and direction are in range."""
    return 1 <= piece[0] <= size and 1 <= piece[1] <= size and 1 <= piece[2] <= 4


cdef inline bint is_legal(uint8_t* game) noexcept nogil:
    """Whether all values are in range and no two pieces share a cell. It may alter a bad game."""
    cdef int size = game[0], cell
    cdef uint8_t* board = game + HEADER
    cdef const uint8_t* piece = first_piece(game)
    cdef uint8_t highest = 0
    for cell in range(size * size):
        highest = max(highest, board[cell])
    if highest > BLUE:
        return False
    for _ in range(piece_count(game)):
        if not is_on_board(piece, size):
            return False
        cell = (piece[0] - 1) * size + piece[1] - 1
        if board[cell] & TAKEN:
            return False
        board[cell] |= TAKEN
        piece += 3
    for _ in range(piece_count(game)):
        piece -= 3
        board[(piece[0] - 1) * size + piece[1] - 1] ^= TAKEN
    return True
