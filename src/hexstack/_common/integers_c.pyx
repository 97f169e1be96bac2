# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Integers between Python objects and packed bytes. integers_py.py is its twin."""

from cpython.buffer cimport PyBuffer_IsContiguous
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cpython.object cimport Py_TYPE
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport strchr, strcmp

from . import integers_py
from .buffers import holds_integers, native

cdef Py_ssize_t MOST_AT_ONCE = integers_py.MOST_AT_ONCE
cdef tuple BYTE_OBJECTS = tuple(range(256))


cdef memoryview plain_view(values, int dimensions):
    """An array of integers with no gaps and in native byte order, or None.

    Not any buffer will do: a subclass, such as a masked array, may mean more than its bytes.
    """
    cdef const char* kind = Py_TYPE(values).tp_name
    if strcmp(kind, b"numpy.ndarray") and strcmp(kind, b"array.array"):
        if type(values) is not memoryview:
            return None
    try:
        view = memoryview(values)
    except (ValueError, BufferError):
        return None
    cdef Py_buffer* buffer = PyMemoryView_GET_BUFFER(view)
    if buffer.ndim != dimensions or not 0 < buffer.len <= MOST_AT_ONCE * buffer.itemsize:
        return None
    if strchr(b"bBhHiIlLqQ", buffer.format[0]) and PyBuffer_IsContiguous(buffer, b"C"):
        return view
    return native(view) if holds_integers(view) else None


def pack(numbers, noun, int64_t highest):
    """Check numbers from 1 to `highest`. Returns them as native int64, their least and greatest."""
    cdef memoryview view = None if is_list(numbers) else plain_view(numbers, 1)
    cdef Py_ssize_t count = len(numbers) if is_list(numbers) or view is not None else 0, i
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, count * sizeof(int64_t))
    cdef int64_t* out = <int64_t*>PyBytes_AS_STRING(packed)
    cdef int64_t least = highest, greatest = 1
    if count and (
        copy_list(numbers, count, out) if view is None
        else copy_array(PyMemoryView_GET_BUFFER(view), 0, count, out)
    ):
        for i in range(count):
            least, greatest = min(least, out[i]), max(greatest, out[i])
        if least >= 1 and greatest <= highest:
            return packed, least, greatest
    return integers_py.pack(numbers, noun, highest)


def pick(bytes window not None, int64_t first, bytes packed=None):
    """`window[n - first]` for each packed number n. With no numbers, the whole window as a list."""
    cdef const uint8_t* values = window
    cdef const int64_t* numbers = NULL
    cdef Py_ssize_t count = len(window), i
    cdef uint64_t index
    if packed is not None:
        numbers = <const int64_t*>PyBytes_AS_STRING(packed)
        count = len(packed) // sizeof(int64_t)
    cdef list picked = PyList_New(count)
    for i in range(count):
        index = numbers[i] - first if numbers else i
        if index >= <uint64_t>len(window):
            raise IndexError("a number is outside the window")
        item = BYTE_OBJECTS[values[index]]
        Py_INCREF(item)
        PyList_SET_ITEM(picked, i, item)
    return picked
