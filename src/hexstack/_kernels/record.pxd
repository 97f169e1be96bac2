# A packed game: N, K (two bytes, low first), N * N colours, K times (row, column, direction).
# A chunk is packed games end to end.

from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t

cdef enum:
    HEADER = 3
    MAX_SIZE = 200
    MAX_PIECES = 10_000
    RED = 1
    BLUE = 2
    UNKNOWN = 0     # in place of an answer: another kernel must play this game
    MOVES_BETWEEN_POLLS = 8_000_000
    TAKEN = 0x80    # marks a cell of a board for the length of a loop over the pieces


cdef inline int piece_count(const uint8_t* game) noexcept nogil:
    return game[1] | game[2] << 8


cdef inline Py_ssize_t record_length(int size, int count) noexcept nogil:
    return HEADER + size * size + 3 * count


cdef inline const uint8_t* first_piece(const uint8_t* game) noexcept nogil:
    return game + record_length(game[0], 0)


cdef inline const uint8_t* next_game(const uint8_t* game) noexcept nogil:
    return game + record_length(game[0], piece_count(game))


cdef inline Py_ssize_t count_games(bytes chunk) except -1:
    """Every kernel asks this before it reads a record, so that none runs past its bytes."""
    cdef const uint8_t* start = chunk
    cdef Py_ssize_t at = 0, games = 0
    while at + HEADER <= len(chunk):
        at += record_length(start[at], piece_count(start + at))
        games += 1
    if at != len(chunk) or not games:
        raise ValueError("a packed game is not as long as its header says")
    return games


cdef inline bint write_header(uint8_t* game, Py_ssize_t size, Py_ssize_t count) noexcept nogil:
    """Whether N and K are within the limits."""
    game[0], game[1], game[2] = size & 255, count & 255, count >> 8 & 255
    return 1 <= size <= MAX_SIZE and 1 <= count <= MAX_PIECES


cdef inline bint is_legal(uint8_t* game) noexcept nogil:
    """Whether all values are in range and no two pieces share a cell. It may spoil a bad game."""
    cdef int size = game[0], cell
    cdef uint8_t* board = game + HEADER
    cdef const uint8_t* piece = first_piece(game)
    cdef uint8_t highest = 0
    for cell in range(size * size):
        highest = max(highest, board[cell])
    if highest > BLUE:
        return False
    for _ in range(piece_count(game)):
        if not (1 <= piece[0] <= size and 1 <= piece[1] <= size and 1 <= piece[2] <= 4):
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


cdef struct Watch:
    int64_t moves
    PyObject* poll      # None, or a function that raises to stop a thread that gets no signals


cdef inline int watch_moves(Watch* watch, int64_t moves) except -1 nogil:
    watch.moves += moves
    if watch.moves > MOVES_BETWEEN_POLLS:
        watch.moves = 0
        with gil:
            PyErr_CheckSignals()
            if <object>watch.poll is not None:
                (<object>watch.poll)()
    return 0
