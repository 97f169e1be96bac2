# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Integers between Python objects and packed bytes. integers_py.py is its twin."""

from cpython.buffer cimport (
    PyBUF_SIMPLE, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer,
)
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cpython.object cimport Py_TYPE
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset, strchr, strcmp

from .machine cimport allocated

from . import integers_py
from .buffers import holds_integers, native, room_for_indices

cdef enum:
    DIGIT_BITS = 11     # of the radix sort; must be 1 to 16
    DIGITS = 1 << DIGIT_BITS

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


def pick(bytes window not None, int64_t first, packed):
    """`window[n - first]` for each n in a buffer of native 64-bit integers."""
    cdef Py_buffer view
    PyObject_GetBuffer(packed, &view, PyBUF_SIMPLE)
    cdef const uint8_t* values = window
    cdef const int64_t* numbers = <const int64_t*>view.buf
    cdef Py_ssize_t count = view.len // sizeof(int64_t), i
    cdef uint64_t index, length = len(window)
    cdef uint8_t* out
    try:
        picked = PyBytes_FromStringAndSize(NULL, count)
        out = <uint8_t*>PyBytes_AS_STRING(picked)
        for i in range(count):
            index = numbers[i] - first
            if index >= length:
                raise IndexError("a number is outside the window")
            out[i] = values[index]
        return picked
    finally:
        PyBuffer_Release(&view)


def as_list(bytes values not None):
    """`list(values)`, several times as fast."""
    cdef const uint8_t* value = values
    cdef list items = PyList_New(len(values))
    cdef Py_ssize_t i
    for i in range(len(values)):
        item = BYTE_OBJECTS[value[i]]
        Py_INCREF(item)
        PyList_SET_ITEM(items, i, item)
    return items


cdef void sort_by_digit(
    const uint16_t* digits, const uint32_t* order, uint32_t* new_order, Py_ssize_t count
) noexcept nogil:
    """A counting sort of the indices in `order`. Those with equal digits keep their order."""
    cdef uint32_t[DIGITS + 1] places    # by digit: where its next index goes
    cdef Py_ssize_t i
    memset(places, 0, sizeof(places))
    for i in range(count):
        places[digits[i] + 1] += 1
    for i in range(DIGITS):
        places[i + 1] += places[i]
    for i in range(count):
        new_order[places[digits[order[i]]]] = order[i]
        places[digits[order[i]]] += 1


def ascending(memoryview numbers not None, int64_t least, int64_t greatest):
    """The indices that sort the native 64-bit `numbers`, as 32-bit integers.

    It is a radix sort: it sorts by each digit of `n - least` in turn, from the lowest digit.
    """
    cdef const int64_t* values = <const int64_t*>items_of(numbers)
    cdef Py_ssize_t count = len(numbers), i
    cdef int shift = 0
    cdef bint is_sorted = True
    cdef memoryview order = room_for_indices(count), spare
    cdef uint32_t* indices = <uint32_t*>items_of(order)
    for i in range(count):
        indices[i] = i
        is_sorted &= i == 0 or values[i - 1] <= values[i]
    if is_sorted:
        return order
    spare = room_for_indices(count)
    cdef uint16_t* digits = <uint16_t*>allocated(count, sizeof(uint16_t))
    try:
        while (greatest - least) >> shift:
            indices, new_indices = <uint32_t*>items_of(order), <uint32_t*>items_of(spare)
            with nogil:
                for i in range(count):
                    digits[i] = (values[i] - least) >> shift & (DIGITS - 1)
                sort_by_digit(digits, indices, new_indices, count)
            order, spare, shift = spare, order, shift + DIGIT_BITS
            PyErr_CheckSignals()
        return order
    finally:
        free(digits)
