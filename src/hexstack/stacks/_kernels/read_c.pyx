# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Reads games that are legal and hold nothing but ASCII numbers. read_py.py is its twin.

All other text is handed to _reader.py, which reads it or words the error, for both backends.
"""

from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject, PyObject_GenericSetAttr
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from hexstack._common.cursor cimport ZERO, Cursor, open_text, read_digits

from .record cimport HEADER, is_legal, next_game, record_length, write_header

from hexstack._common.decode import text_blocks
from hexstack._common.lines import Lines

from .._reader import Reader, as_games


cdef extern from "Python.h":
    object PyType_GenericAlloc(type kind, Py_ssize_t items)
    void PyObject_GC_UnTrack(PyObject*)
    const bint PY_LITTLE_ENDIAN

cdef enum:
    GAMES_BETWEEN_POLLS = 4096
    LONGEST_PIECE = 8   # bytes of a line that `read_exact_pieces` takes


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
    cdef uint64_t wrong = 0
    cdef int column
    if not PY_LITTLE_ENDIAN or size < 4 or cursor.end - text < 2 * size * size:
        return False
    for _ in range(size):
        column = 0
        while column < size - 4:
            wrong |= read_four(text + 2 * column, b"0 0 0 0 ", out + column)
            column += 4
        wrong |= read_four(text + 2 * (size - 4), b"0 0 0 0\n", out + size - 4)     # may overlap
        text, out = text + 2 * size, out + size
    if wrong:
        return False
    cursor.at, cursor.lines = text - 1, cursor.lines + size - 1
    return True


cdef inline uint64_t read_four(const uint8_t* text, const char* white, uint8_t* out) noexcept nogil:
    """Read four digits from 0 to 3. Returns 0 if the text is otherwise the same as `white`."""
    cdef uint64_t digit_bits = 0x0003_0003_0003_0003ULL
    cdef uint64_t word = word_at(text) ^ word_at(<const uint8_t*>white)     # a, 0, b, 0, c, 0, d, 0
    cdef uint64_t pairs = word | word >> 8                                  # a, b, _, _, c, d, _, _
    cdef uint32_t colours = (pairs & 0xFFFF) | (pairs >> 16 & 0xFFFF0000U)
    memcpy(out, &colours, 4)
    return word & ~digit_bits


cdef inline uint64_t word_at(const uint8_t* text) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, text, 8)
    return word


cdef inline int read_exact_pieces(Cursor* cursor, int most, uint8_t* out) noexcept nogil:
    """Read lines as the statement prints them, such as "12 3 4". Returns how many there were."""
    cdef const uint8_t* text
    cdef int done = 0
    while done < most and cursor.end - cursor.at > LONGEST_PIECE:
        text = cursor.at
        if not (read_short(&text, out) and read_short(&text, out + 1)
                and <uint8_t>(text[0] - ZERO) <= 9 and text[1] == b"\n"):
            break
        out[2] = text[0] - ZERO
        cursor.at, out, done = text + 2, out + 3, done + 1
    cursor.lines += done
    skip_line_ends(cursor)
    return done


cdef inline bint read_short(const uint8_t** text, uint8_t* out) noexcept nogil:
    """Read one digit or two, and a space. The CPU cannot predict which, so there is no branch."""
    cdef uint8_t first = text[0][0] - ZERO, second = text[0][1] - ZERO
    cdef bint has_two = second <= 9
    out[0] = first + has_two * (9 * first + second)
    text[0] += 2 + has_two
    return (first <= 9) & ((text[0] - 1)[0] == b" ")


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


cdef Py_ssize_t read_line_of_games(Cursor* shared, uint8_t** out, uint8_t* end) except -1 nogil:
    """Read one game in the statement's layout, or all the games on one line. 0 if it cannot."""
    cdef Cursor cursor = shared[0]  # a local, so that no byte written can alias it
    cdef Py_ssize_t games = 0
    cdef uint8_t* game = out[0]
    cdef int64_t size, count, done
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
        ):
            return 0
        # The last piece is left to `read_rows`, which stops before the end of its line.
        done = read_exact_pieces(&cursor, 0 if one_line else count - 1,
                                 game + record_length(size, 0))
        if not (read_rows(&cursor, count - done, 3, one_line, game + record_length(size, done))
                and is_legal(game)):
            return 0
        games += 1
        if games % GAMES_BETWEEN_POLLS == 0:
            with gil:
                PyErr_CheckSignals()
        game += record_length(size, count)
        if skip_line_ends(&cursor):
            shared[0], out[0] = cursor, game
            return games
        if not one_line:
            return 0


cdef tuple read_plain_lines(lines, bytearray scratch):
    """A chunk of the next games in the block that this reader can take, and how many they are."""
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
    reader, scratch = Reader(lines), bytearray()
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
    """A Game for each game in a text. `kind` is that class, which a kernel cannot import."""
    cdef Cursor cursor
    games = read_plain_text(cursor, kind) if open_text(&cursor, text) else None
    return games or as_games(packed_games(Lines(text_blocks(text))), kind)
