# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Reads legal queries in plain ASCII. read_py.py is its twin, and _parse.py reads the rest."""

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_FromLongLong
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int64_t

from hexstack._common.cursor cimport Cursor, open_text, read_digits


cdef inline void skip_white_space(Cursor* cursor) noexcept nogil:
    while cursor.at[0] == b"\n" or cursor.at[0] == b" " or cursor.at[0] == b"\r":
        cursor.at += 1


def plain_queries(text, int64_t highest):
    """The queries, if the text is just a count and that many numbers up to `highest`; or None."""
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
