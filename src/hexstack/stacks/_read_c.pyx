"""Reads games that are plainly right. Its twin, _read_py.py, is handed all other text.

So Python alone decides what is refused, and in which words.
"""

from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject, PyObject_GenericSetAttr
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free, malloc

from hexstack._common.cursor cimport ZERO, Cursor, open_text, read_digits

from ._record cimport HEADER, is_legal, next_game, record_length, write_header

from hexstack._common.decode import text_blocks
from hexstack._common.lines import Lines

from . import _read_py


cdef extern from "Python.h":
    object PyType_GenericAlloc(type kind, Py_ssize_t items)
    void PyObject_GC_UnTrack(PyObject*)

cdef enum:
    GAMES_BETWEEN_POLLS = 4096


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


cdef Py_ssize_t read_line_of_games(Cursor* place, uint8_t** out, uint8_t* end) except -1 nogil:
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
        if games % GAMES_BETWEEN_POLLS == 0:
            with gil:
                PyErr_CheckSignals()
        game += record_length(size, count)
        if skip_line_ends(&cursor):
            place[0], out[0] = cursor, game
            return games
        if not one_line:
            return 0


cdef tuple read_plain_lines(lines, bytearray scratch):
    """A chunk of the plain games that come next in the block, and how many they are."""
    cdef bytes block = lines.block
    cdef Py_ssize_t start = lines.offset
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
        return b"", 0
    while (cursor.at - 1)[0] != b"\n":  # back to the start of the line
        cursor.at -= 1
    lines.offset = cursor.at - base
    lines.passed += cursor.lines
    return first[:out - first], games


def packed_games(lines):
    """The games in some lines, packed, one or many at a time."""
    reader, scratch = _read_py._Reader(lines), bytearray()
    while lines.fill():
        if len(scratch) < len(lines.block):     # a game is shorter packed than as text
            scratch = bytearray(len(lines.block))
        chunk, games = (b"", 0) if lines.is_mid_line() else read_plain_lines(lines, scratch)
        reader.games += games
        yield from [chunk] if games else reader.read_next()
    reader.finish()


cdef list read_plain_text(Cursor cursor, type kind):
    cdef Py_ssize_t room = cursor.end - cursor.at + HEADER
    cdef uint8_t* scratch = <uint8_t*>malloc(room)
    cdef uint8_t* end
    cdef const uint8_t* packed
    cdef list games = []
    if not scratch:
        raise MemoryError
    try:
        skip_line_ends(&cursor)
        while not games or cursor.at != cursor.end:
            packed = end = scratch
            if not read_line_of_games(&cursor, &end, scratch + room):
                return None
            while packed < end:
                game = PyType_GenericAlloc(kind, 0)
                PyObject_GenericSetAttr(game, "_packed", packed[:next_game(packed) - packed])
                # It holds only bytes, so the collector need not sweep millions like it.
                PyObject_GC_UnTrack(<PyObject*>game)
                games.append(game)
                packed = next_game(packed)
                PyErr_CheckSignals()
        return games
    finally:
        free(scratch)


def parse(text, kind):
    """A Game, which is `kind`, for each game in a text."""
    cdef Cursor cursor
    games = read_plain_text(cursor, kind) if open_text(&cursor, text) else None
    return games or _read_py._as_games(packed_games(Lines(text_blocks(text))), kind)
