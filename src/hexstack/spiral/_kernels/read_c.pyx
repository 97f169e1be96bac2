# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Reads lines of plain numbers. read_py.py is its twin, and _parse.py reads all other lines."""

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_FromLongLong
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free

from hexstack._common.cursor cimport ZERO, Cursor, open_text
from hexstack._common.machine cimport allocated

from hexstack._common import lines

cdef Py_ssize_t MOST_DIGITS = lines.MOST_DIGITS
cdef bint[256] IS_GAP
for gap in lines.GAPS + b"\r":
    IS_GAP[gap] = True


cdef Py_ssize_t read_lines(
    Cursor* cursor, int64_t* out, Py_ssize_t most, uint64_t highest
) noexcept nogil:
    """Returns how many numbers it has read. The cursor moves only past lines that are whole."""
    cdef const uint8_t* at = cursor.at
    cdef const uint8_t* word
    cdef Py_ssize_t count = 0, in_whole_lines = 0
    cdef uint64_t number
    while True:
        word, number = at, 0
        # It stops once the number is above `highest`, at most 10^12, so the number cannot overflow.
        while <uint8_t>(at[0] - ZERO) <= 9 and number <= highest:
            number, at = 10 * number + at[0] - ZERO, at + 1
        if at != word:
            if count == most or not 1 <= number <= highest or at - word > MOST_DIGITS:
                return in_whole_lines
            out[count] = number
            count += 1
        if at[0] == b"\n":
            cursor.at, in_whole_lines = at + 1, count
        elif at == cursor.end:
            cursor.at = at
            return count
        elif not IS_GAP[at[0]]:
            return in_whole_lines
        at += 1


cdef inline Py_ssize_t most_numbers(Cursor cursor) noexcept nogil:
    """A number and the gap after it take at least two bytes."""
    return (cursor.end - cursor.at) // 2 + 1


def plain_numbers(text, Py_ssize_t start, Py_ssize_t most, int64_t highest):
    """The numbers of whole lines from `start` on, as native int64, and where those lines end.

    It stops at a line that has anything but numbers from 1 to `highest`, or too many for `most`.
    """
    cdef Cursor cursor
    if not open_text(&cursor, text) or not 0 <= start <= cursor.end - cursor.at:
        return b"", start
    cdef const uint8_t* first = cursor.at
    cursor.at += start
    most = min(most, most_numbers(cursor))
    cdef int64_t* found = <int64_t*>allocated(most + 1, sizeof(int64_t))
    cdef Py_ssize_t count = read_lines(&cursor, found, most, highest)
    try:
        return (<char*>found)[:count * sizeof(int64_t)], cursor.at - first
    finally:
        free(found)


def clean_queries(text, int64_t highest):
    """The queries, if the text is just a count and that many numbers up to `highest`; or None."""
    cdef Cursor cursor
    if not open_text(&cursor, text):
        return None
    cdef int64_t* found = <int64_t*>allocated(most_numbers(cursor), sizeof(int64_t))
    cdef Py_ssize_t count = read_lines(&cursor, found, most_numbers(cursor), highest) - 1, i
    try:
        if count < 1 or count != found[0] or cursor.at != cursor.end:
            return None
        queries = PyList_New(count)
        for i in range(count):
            item = PyLong_FromLongLong(found[i + 1])
            Py_INCREF(item)
            PyList_SET_ITEM(queries, i, item)
        return queries
    finally:
        free(found)
