# cython: cdivision=True, binding=False
"""Shortcuts that pack plainly right games from lists, text and arrays.

Each stops at the first game that is bad or merely unusual. The Python checks take that game, so
they alone decide what is refused, and with what message.
"""

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .record cimport BLUE, HEADER, piece_count, record_length

cdef enum:
    MAX_SIZE = 200
    MAX_PIECES = 10_000
    TAKEN = 0x80


cdef inline bint write_header(uint8_t* game, Py_ssize_t size, Py_ssize_t count) noexcept nogil:
    game[0], game[1], game[2] = size & 255, count & 255, count >> 8 & 255
    return 1 <= size <= MAX_SIZE and 1 <= count <= MAX_PIECES


cdef bint is_legal(uint8_t* game) noexcept nogil:
    cdef int size = game[0], i
    cdef uint8_t* board = game + HEADER
    cdef const uint8_t* piece = board + size * size
    cdef uint8_t highest = 0
    for i in range(size * size):
        highest = max(highest, board[i])
    if highest > BLUE:
        return False
    for _ in range(piece_count(game)):
        if not (1 <= piece[0] <= size and 1 <= piece[1] <= size and 1 <= piece[2] <= 4):
            return False
        i = (piece[0] - 1) * size + piece[1] - 1
        if board[i] & TAKEN:
            return False
        board[i] |= TAKEN
        piece += 3
    for i in range(size * size):
        board[i] &= TAKEN - 1
    return True


cdef inline bint is_plain(values) noexcept:
    return type(values) is list or type(values) is tuple


cdef bint copy_lists(rows, Py_ssize_t height, Py_ssize_t width, uint8_t* out) noexcept:
    cdef PyObject** items
    cdef Py_ssize_t r, c
    cdef long value
    cdef int overflow
    if PySequence_Fast_GET_SIZE(rows) != height:
        return False
    for r in range(height):
        row = <object>PySequence_Fast_ITEMS(rows)[r]
        if not is_plain(row) or PySequence_Fast_GET_SIZE(row) != width:
            return False
        items = PySequence_Fast_ITEMS(row)
        for c in range(width):
            if type(<object>items[c]) is not int:
                return False
            value = PyLong_AsLongAndOverflow(<object>items[c], &overflow)
            if not 0 <= value <= 255:
                return False
            out[r * width + c] = value
    return True


def pack_lists(board, pieces):
    """The packed game, or None."""
    cdef uint8_t[HEADER] header
    if not (is_plain(board) and is_plain(pieces)):
        return None
    cdef Py_ssize_t size = len(board), count = len(pieces)
    if not write_header(header, size, count):
        return None
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, record_length(size, count))
    cdef uint8_t* game = <uint8_t*>PyBytes_AS_STRING(packed)
    memcpy(game, header, HEADER)
    if (copy_lists(board, size, size, game + HEADER)
            and copy_lists(pieces, count, 3, game + HEADER + size * size) and is_legal(game)):
        return packed
    return None


# The text ends with a line feed and then, as all bytes objects do, a NUL, which stops every loop.

cdef struct Cursor:
    const uint8_t* at
    Py_ssize_t lines


cdef inline const uint8_t* skip_gaps(const uint8_t* at) noexcept nogil:
    while at[0] == b" " or at[0] == b"\t" or at[0] == b"," or at[0] == b";":
        at += 1
    return at


cdef inline bint skip_line_ends(Cursor* cursor) noexcept nogil:
    """Step to the next number, and say whether it is on another line."""
    cdef Py_ssize_t before = cursor.lines
    cursor.at = skip_gaps(cursor.at)
    while cursor.at[0] == b"\n":
        cursor.lines += 1
        cursor.at = skip_gaps(cursor.at + 1)
    return cursor.lines != before


cdef inline int read_number(Cursor* cursor) noexcept nogil:
    """-1 where none stands here. Anything glued to its end fails the next read."""
    cdef const uint8_t* at = skip_gaps(cursor.at)
    cdef const uint8_t* start = at
    cdef int value = 0
    while <uint8_t>(at[0] - 48) <= 9:
        if at - start == 5:
            return -1
        value = 10 * value + at[0] - 48
        at += 1
    cursor.at = at
    return value if at != start else -1


cdef inline bint read_rows(
    Cursor* cursor, int height, int width, bint one_line, uint8_t* out
) noexcept nogil:
    cdef int value, row, column
    for row in range(height):
        if row and skip_line_ends(cursor) == one_line:
            return False
        for column in range(width):
            # Nearly every number is one digit and a space.
            if <uint8_t>(cursor.at[0] - 48) <= 9 and cursor.at[1] == b" ":
                value = cursor.at[0] - 48
                cursor.at += 2
            else:
                value = read_number(cursor)
                if not 0 <= value <= 255:
                    return False
                cursor.at += cursor.at[0] == b" "
            out[row * width + column] = value
    return True


cdef Py_ssize_t read_line_of_games(Cursor* cursor, uint8_t** out, uint8_t* end) noexcept nogil:
    """Read one game in the statement's layout, or all the games on one line. 0 if it cannot."""
    cdef Py_ssize_t games = 0
    cdef uint8_t* game = out[0]
    cdef int size, count
    cdef bint one_line
    while True:
        size = read_number(cursor)
        count = read_number(cursor)
        if end - game < HEADER or not write_header(game, size, count):
            return 0
        one_line = not skip_line_ends(cursor)
        if not (
            end - game >= record_length(size, count)
            and (one_line or not games)
            and read_rows(cursor, size, size, one_line, game + HEADER)
            and skip_line_ends(cursor) != one_line
            and read_rows(cursor, count, 3, one_line, game + HEADER + size * size)
            and is_legal(game)
        ):
            return 0
        games += 1
        game += record_length(size, count)
        if skip_line_ends(cursor):
            out[0] = game
            return games
        if not one_line:
            return 0


def pack_text(bytes text, Py_ssize_t start, bytearray scratch):
    """(chunk, games in it, where to go on, lines passed), from `start`, which begins a line."""
    cdef const uint8_t* base = text
    cdef uint8_t* first = scratch
    cdef uint8_t* end = first + len(scratch)
    cdef uint8_t* out = first
    cdef Cursor cursor = Cursor(base + start, 0), done = cursor
    cdef Py_ssize_t games = 0, more
    with nogil:
        skip_line_ends(&cursor)
        while True:
            more = read_line_of_games(&cursor, &out, end)
            if not more:
                break
            games += more
            done = cursor
    return first[:out - first], games, done.at - base, done.lines


ctypedef fused Item:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef inline uint64_t copy_items(
    Item item, const char* at, Py_ssize_t count, Py_ssize_t stride, int shift, uint8_t* out
) noexcept nogil:
    """Keep one byte of each item, and return all their bits together."""
    cdef Item seen = 0
    cdef Py_ssize_t i
    for i in range(count):
        memcpy(&item, at + i * stride, sizeof(Item))
        seen |= item
        out[i] = <uint8_t>(item >> shift)
    return seen


cdef bint copy_plane(
    const Py_buffer* view, Py_ssize_t index, bint swapped, bint is_signed, uint8_t* out
) noexcept nogil:
    """Whether every number of view[index] fits the byte that it is copied to."""
    cdef Py_ssize_t height = view.shape[1], width = view.shape[2], stride = view.strides[2], row
    cdef int shift = 8 * (view.itemsize - 1) if swapped else 0
    cdef uint64_t seen = 0, allowed = 127 if is_signed and view.itemsize == 1 else 255
    cdef const char* at
    if view.strides[1] == width * stride:
        height, width = 1, height * width
    for row in range(height):
        at = <const char*>view.buf + index * view.strides[0] + row * view.strides[1]
        if view.itemsize == 1:
            seen |= copy_items(<uint8_t>0, at, width, stride, 0, out + row * width)
        elif view.itemsize == 2:
            seen |= copy_items(<uint16_t>0, at, width, stride, shift, out + row * width)
        elif view.itemsize == 4:
            seen |= copy_items(<uint32_t>0, at, width, stride, shift, out + row * width)
        else:
            seen |= copy_items(<uint64_t>0, at, width, stride, shift, out + row * width)
    return seen & ~(allowed << shift) == 0


def pack_arrays(boards, pieces, Py_ssize_t start, Py_ssize_t stop):
    """A chunk of the games from `start` on. Each array is (memoryview, swapped, signed)."""
    cdef Py_buffer board_view, piece_view
    cdef bint board_swapped = boards[1], board_signed = boards[2]
    cdef bint piece_swapped = pieces[1], piece_signed = pieces[2]
    cdef int size = boards[0].shape[1], count = pieces[0].shape[1]
    cdef Py_ssize_t length = record_length(size, count), done = 0
    cdef bytes chunk = PyBytes_FromStringAndSize(NULL, (stop - start) * length)
    cdef uint8_t* game = <uint8_t*>PyBytes_AS_STRING(chunk)
    PyObject_GetBuffer(boards[0], &board_view, PyBUF_RECORDS_RO)
    try:
        PyObject_GetBuffer(pieces[0], &piece_view, PyBUF_RECORDS_RO)
        with nogil:
            while (
                start + done < stop
                and write_header(game, size, count)
                and copy_plane(&board_view, start + done, board_swapped, board_signed,
                               game + HEADER)
                and copy_plane(&piece_view, start + done, piece_swapped, piece_signed,
                               game + HEADER + size * size)
                and is_legal(game)
            ):
                done += 1
                game += length
        PyBuffer_Release(&piece_view)
    finally:
        PyBuffer_Release(&board_view)
    return chunk[:done * length]
