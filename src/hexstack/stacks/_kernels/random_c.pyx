# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Random games from SplitMix64, the same on every machine. random_py.py is its twin.

Each game has a stream of its own, so a game does not depend on how many are made.
A draw gives four 16-bit rolls for cells, or a cell and a direction for a piece.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from .record cimport BLUE, RED, TAKEN

cdef enum:
    ROLL_BITS = 16
    ROLLS_A_DRAW = 4


cdef inline uint64_t draw(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (state[0] ^ state[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return mixed ^ mixed >> 31


cdef inline void paint(
    uint8_t* cells, int count, uint64_t rolls, uint32_t blue_below, uint32_t red_below
) noexcept nogil:
    cdef uint32_t roll
    cdef int cell
    for cell in range(count):
        roll = rolls >> ROLL_BITS * cell & (1 << ROLL_BITS) - 1
        cells[cell] = RED * (roll < red_below) + (BLUE - RED) * (roll < blue_below)


cdef inline void scatter(
    uint8_t* board, uint8_t* piece, int size, int count, uint64_t* state
) noexcept nogil:
    cdef uint64_t bits, row, column
    cdef uint8_t* end = piece + 3 * count
    while piece < end:
        bits = draw(state)
        row, column = (bits >> 40) * size >> 24, (bits >> 16 & 0xFFFFFF) * size >> 24
        if not board[row * size + column] & TAKEN:
            board[row * size + column] |= TAKEN
            piece[0], piece[1], piece[2] = row + 1, column + 1, (bits & 3) + 1
            piece += 3
    for _ in range(count):
        piece -= 3
        board[(piece[0] - 1) * size + piece[1] - 1] ^= TAKEN


def games(
    Py_ssize_t many, int size, int count, uint32_t blue_below, uint32_t red_below, uint64_t seed,
    uint64_t first,
):
    """The boards and the pieces of that many of the seed's games, from its game `first` on.

    A roll is blue or red if it is below that bound.
    """
    cdef int cells = size * size, rest = cells % ROLLS_A_DRAW, i
    if count > cells:
        raise ValueError("the pieces do not fit")
    cdef bytes boards = PyBytes_FromStringAndSize(NULL, many * cells)
    cdef bytes pieces = PyBytes_FromStringAndSize(NULL, many * 3 * count)
    cdef uint8_t* board = <uint8_t*>PyBytes_AS_STRING(boards)
    cdef uint8_t* piece = <uint8_t*>PyBytes_AS_STRING(pieces)
    cdef uint64_t first_stream = draw(&seed) + first, state
    cdef Py_ssize_t game
    with nogil:
        for game in range(many):
            state = first_stream + game
            state = draw(&state)
            for i in range(cells // ROLLS_A_DRAW):
                paint(board + ROLLS_A_DRAW * i, ROLLS_A_DRAW, draw(&state), blue_below, red_below)
            if rest:
                paint(board + cells - rest, rest, draw(&state), blue_below, red_below)
            scatter(board, piece, size, count, &state)
            board += cells
            piece += 3 * count
    return boards, pieces
