"""Shortcuts that read plainly right text.

Each stops at the first case that is bad or merely unusual. The Python readers take that case, so
they alone decide what is refused, and with what message.

Every text is followed by a NUL, as all bytes and str objects are, which stops every loop.
"""

from cpython.long cimport PyLong_FromLongLong
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free, malloc

from .record cimport HEADER, is_legal, next_game, record_length, write_header

cdef extern from "Python.h":
    """
    static PyObject *hexstack_with_slot(PyObject *type, PyObject *slot, PyObject *value) {
        PyObject *made = ((PyTypeObject *)type)->tp_alloc((PyTypeObject *)type, 0);
        if (made && Py_TYPE(slot)->tp_descr_set(slot, made, value) < 0) Py_CLEAR(made);
        return made;
    }
    """
    object new_with_slot "hexstack_with_slot"(object kind, object slot, object value)
    bint is_ascii "PyUnicode_IS_ASCII"(object)

cdef enum:
    ZERO = 48           # in ASCII
    MOST_DIGITS = 15
    NO_NUMBER = -1

cdef struct Cursor:
    const uint8_t* at
    const uint8_t* end
    Py_ssize_t lines


cdef inline bint open_text(Cursor* cursor, text) except -1:
    cdef Py_ssize_t length
    if type(text) is bytes:
        cursor.at, length = <bytes>text, len(<bytes>text)
    elif type(text) is str and is_ascii(text):
        cursor.at = <const uint8_t*>PyUnicode_AsUTF8AndSize(text, &length)
    else:
        return False
    cursor.end, cursor.lines = cursor.at + length, 0
    return True


cdef inline const uint8_t* skip_gaps(const uint8_t* at) noexcept nogil:
    while at[0] == b" " or at[0] == b"\t" or at[0] == b"," or at[0] == b";":
        at += 1
    return at + (at[0] == b"\r" and at[1] == b"\n")


cdef inline bint skip_line_ends(Cursor* cursor) noexcept nogil:
    """Step to the next number, and say whether a line ended before it."""
    cdef Py_ssize_t before = cursor.lines
    cursor.at = skip_gaps(cursor.at)
    while cursor.at[0] == b"\n":
        cursor.lines += 1
        cursor.at = skip_gaps(cursor.at + 1)
    return cursor.lines != before or cursor.at == cursor.end


cdef inline int64_t read_digits(Cursor* cursor) noexcept nogil:
    """Anything glued to the end of the number fails the next read."""
    cdef const uint8_t* start = cursor.at
    cdef int64_t value = 0
    while <uint8_t>(cursor.at[0] - ZERO) <= 9:
        if cursor.at - start == MOST_DIGITS:
            return NO_NUMBER
        value = 10 * value + cursor.at[0] - ZERO
        cursor.at += 1
    return value if cursor.at != start else NO_NUMBER


cdef inline int64_t read_number(Cursor* cursor) noexcept nogil:
    if cursor.at[0] < ZERO or cursor.at[0] == b";":
        cursor.at = skip_gaps(cursor.at)
    return read_digits(cursor)


cdef inline bint read_exact_board(Cursor* cursor, int size, uint8_t* out) noexcept nogil:
    """A board as the statement prints it has a digit at every even offset, so it needs no scan."""
    cdef const uint8_t* text = cursor.at
    cdef uint8_t highest = 0
    cdef int cell, row, spaces = 0, line_ends = 0
    if cursor.end - text < 2 * size * size or text[2 * size - 1] != b"\n":
        return False
    for cell in range(size * size):
        out[cell] = text[2 * cell] - ZERO
        highest = max(highest, out[cell])
        spaces += text[2 * cell + 1] == b" "
    for row in range(1, size + 1):
        line_ends += text[2 * size * row - 1] == b"\n"
    if highest > 9 or line_ends != size or spaces != size * (size - 1):
        return False
    cursor.at += 2 * size * size - 1
    cursor.lines += size - 1
    return True


cdef inline bint read_rows(
    Cursor* cursor, int height, int width, bint one_line, uint8_t* out
) noexcept nogil:
    cdef int64_t value
    cdef int row, column
    for row in range(height):
        if row and skip_line_ends(cursor) == one_line:
            return False
        for column in range(width):
            value = read_number(cursor)
            if not 0 <= value <= 255:
                return False
            cursor.at += cursor.at[0] == b" "
            out[row * width + column] = value
    return True


cdef Py_ssize_t read_line_of_games(Cursor* place, uint8_t** out, uint8_t* end) noexcept nogil:
    """Read one game in the statement's layout, or all the games on one line. 0 if it cannot."""
    cdef Cursor cursor = place[0]   # a local, so that no byte written can alias it
    cdef Py_ssize_t games = 0
    cdef uint8_t* game = out[0]
    cdef int64_t size, count
    cdef bint one_line
    while True:
        size = read_number(&cursor)
        count = read_number(&cursor)
        if end - game < HEADER or not write_header(game, size, count):
            return 0
        one_line = not skip_line_ends(&cursor)
        if not (
            end - game >= record_length(size, count)
            and (one_line or not games)
            and (not one_line and read_exact_board(&cursor, size, game + HEADER)
                 or read_rows(&cursor, size, size, one_line, game + HEADER))
            and skip_line_ends(&cursor) != one_line
            and read_rows(&cursor, count, 3, one_line, game + record_length(size, 0))
            and is_legal(game)
        ):
            return 0
        games += 1
        game += record_length(size, count)
        if skip_line_ends(&cursor):
            place[0], out[0] = cursor, game
            return games
        if not one_line:
            return 0


def pack_games(bytes block not None, Py_ssize_t start, bytearray scratch not None):
    """(chunk, games in it, where to go on, lines passed), from `start`, which begins a line."""
    cdef const uint8_t* base = block
    cdef uint8_t* first = scratch
    cdef uint8_t* end = first + len(scratch)
    cdef uint8_t* out = first
    cdef Cursor cursor = Cursor(base + start, base + len(block), 0)
    cdef Py_ssize_t games = 0, more = 1
    with nogil:
        skip_line_ends(&cursor)
        while more:
            more = read_line_of_games(&cursor, &out, end)
            games += more
    if not games:
        return b"", 0, start, 0
    while (cursor.at - 1)[0] != b"\n":  # back to the start of the line
        cursor.at -= 1
    return first[:out - first], games, cursor.at - base, cursor.lines


def games(text, kind, slot):
    """An object of class `kind` for each game, with the packed game in `slot`; or None."""
    cdef Cursor cursor
    if not open_text(&cursor, text):
        return None
    cdef Py_ssize_t room = cursor.end - cursor.at + HEADER  # a game is shorter packed than as text
    cdef uint8_t* scratch = <uint8_t*>malloc(room)
    cdef uint8_t* end
    cdef const uint8_t* game
    cdef list found = []
    if not scratch:
        raise MemoryError
    try:
        skip_line_ends(&cursor)
        while not found or cursor.at != cursor.end:
            game = end = scratch
            if not read_line_of_games(&cursor, &end, scratch + room):
                return None
            while game < end:
                found.append(new_with_slot(kind, slot, game[:next_game(game) - game]))
                game = next_game(game)
        return found
    finally:
        free(scratch)


cdef inline void skip_white_space(Cursor* cursor) noexcept nogil:
    while cursor.at[0] == b"\n" or cursor.at[0] == b" " or cursor.at[0] == b"\r":
        cursor.at += 1


def queries(text, int64_t highest):
    """The numbers after a count, if they are as many, from 1 to `highest`, and all; or None."""
    cdef Cursor cursor
    if not open_text(&cursor, text):
        return None
    skip_white_space(&cursor)
    cdef int64_t count = read_digits(&cursor), number, i
    if not 1 <= count <= cursor.end - cursor.at:
        return None
    cdef list found = PyList_New(count)
    for i in range(count):
        skip_white_space(&cursor)
        number = read_digits(&cursor)
        if not 1 <= number <= highest:
            return None
        item = PyLong_FromLongLong(number)
        Py_INCREF(item)
        PyList_SET_ITEM(found, i, item)
    skip_white_space(&cursor)
    return found if cursor.at == cursor.end else None
