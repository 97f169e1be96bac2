# cython: boundscheck=False, wraparound=False, cdivision=True
# Copies plain integers out of lists and arrays. Each function returns whether it copied them all.
# If not, the caller hands the value to Python, which converts it or words the error.

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

ctypedef fused Item:
    uint8_t
    uint16_t
    uint32_t
    uint64_t

ctypedef fused Packed:
    uint8_t
    int64_t


cdef memoryview plain_view(values, int dimensions)


cdef inline void* items_of(memoryview view) noexcept:
    """The view must have no gaps."""
    return PyMemoryView_GET_BUFFER(view).buf


cdef inline bint is_list(values) noexcept:
    return type(values) is list or type(values) is tuple


cdef inline bint copy_list(values, Py_ssize_t count, Packed* out) noexcept:
    cdef PyObject** items
    cdef Py_ssize_t i
    cdef long long value
    cdef int overflow
    with cython.critical_section(values):
        if PySequence_Fast_GET_SIZE(values) != count:
            return False
        items = PySequence_Fast_ITEMS(values)
        for i in range(count):
            if type(<object>items[i]) is not int:
                return False
            value = PyLong_AsLongLongAndOverflow(<object>items[i], &overflow)
            if value < 0 or value != <Packed>value:
                return False
            out[i] = <Packed>value
    return True


cdef inline uint64_t copy_items(
    Item item, const char* start, Py_ssize_t count, Packed* out
) noexcept nogil:
    """Returns all the items ORed together, which is enough to tell whether they all fit."""
    cdef Item seen = 0
    cdef Py_ssize_t i
    for i in range(count):
        memcpy(&item, start + i * sizeof(Item), sizeof(Item))   # it may be unaligned
        seen |= item
        out[i] = <Packed>item
    return seen


cdef inline bint copy_array(
    const Py_buffer* view, Py_ssize_t first, Py_ssize_t count, Packed* out
) noexcept nogil:
    """Copy from a `plain_view`. Fails if a number is negative, or too large for its new type."""
    cdef const char* start = <const char*>view.buf + first * view.itemsize
    cdef bint is_signed = view.format[0] >= b"a"
    cdef uint64_t seen
    if view.itemsize == 1:
        seen = copy_items(<uint8_t>0, start, count, out)
    elif view.itemsize == 2:
        seen = copy_items(<uint16_t>0, start, count, out)
    elif view.itemsize == 4:
        seen = copy_items(<uint32_t>0, start, count, out)
    else:
        seen = copy_items(<uint64_t>0, start, count, out)
    return not seen >> min(8 * view.itemsize - is_signed, 8 if Packed is uint8_t else 63)
