# cython: boundscheck=False, wraparound=False, cdivision=True
# A position in ASCII text. Every bytes and str object is followed by a NUL, which stops every loop.

from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int64_t, uint8_t

cdef extern from "Python.h":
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


cdef inline int64_t read_digits(Cursor* cursor) noexcept nogil:
    """If a letter or a sign directly follows the number, the next read fails."""
    cdef const uint8_t* start = cursor.at
    cdef int64_t value = 0
    while <uint8_t>(cursor.at[0] - ZERO) <= 9:
        if cursor.at - start == MOST_DIGITS:
            return NO_NUMBER
        value = 10 * value + cursor.at[0] - ZERO
        cursor.at += 1
    return value if cursor.at != start else NO_NUMBER
