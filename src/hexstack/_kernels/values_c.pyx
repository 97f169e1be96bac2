"""Shortcuts that pack plainly right values from lists and arrays, and unpack answers into lists.

Each stops at the first value that is bad or merely unusual. The Python checks take that value,
so they alone decide what is refused, and with what message. No user code runs in here.
"""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.object cimport Py_TYPE, PyObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, strchr, strcmp

from .record cimport HEADER, is_legal, record_length, write_header

cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN

ctypedef fused Item:
    uint8_t
    uint16_t
    uint32_t
    uint64_t

ctypedef fused Packed:
    uint8_t
    int64_t

cdef struct Array:
    Py_buffer view
    bint is_signed
    bint is_swapped


cdef inline bint is_list(values) noexcept:
    return type(values) is list or type(values) is tuple


cdef inline bint is_array(values) noexcept:
    """Not any buffer: a subclass, such as a masked array, may mean more than its bytes."""
    cdef const char* name = Py_TYPE(values).tp_name
    return (strcmp(name, b"numpy.ndarray") == 0 or strcmp(name, b"array.array") == 0
            or type(values) is memoryview)


cdef bint open_array(Array* array, values, int dimensions) noexcept:
    """Whether it is such an array of integers. If so, the caller releases the view."""
    try:
        PyObject_GetBuffer(values, &array.view, PyBUF_RECORDS_RO)
    except (ValueError, BufferError):
        return False
    cdef const char* code = array.view.format
    array.is_swapped = code[0] in b">!" if PY_LITTLE_ENDIAN else code[0] == b"<"
    code += code[0] in b"@=<>!"
    array.is_signed = code[0] >= b"a"
    if (array.view.ndim == dimensions and code[0] and not code[1]
            and strchr(b"bBhHiIlLqQnN", code[0]) and array.view.itemsize in (1, 2, 4, 8)):
        return True
    PyBuffer_Release(&array.view)
    return False


cdef inline uint64_t copy_items(
    Item item, const char* at, Py_ssize_t count, Py_ssize_t stride, bint is_swapped, Packed* out
) noexcept nogil:
    """Returns the bits of all the items together, which is enough to tell whether all fit."""
    cdef Item seen = 0, swapped
    cdef Py_ssize_t i
    for i in range(count):
        memcpy(&item, at + i * stride, sizeof(Item))
        if is_swapped:
            swapped = 0
            for _ in range(sizeof(Item)):
                swapped = <Item>(swapped << 8 | item & 255)
                item >>= 8
            item = swapped
        seen |= item
        out[i] = <Packed>item
    return seen


cdef bint copy_line(
    const Array* array, const char* at, Py_ssize_t count, Py_ssize_t stride, Packed* out
) noexcept nogil:
    """Whether no number is negative, or too large for its new type."""
    cdef int width = array.view.itemsize
    cdef uint64_t seen
    if width == 1:
        seen = copy_items(<uint8_t>0, at, count, stride, False, out)
    elif width == 2:
        seen = copy_items(<uint16_t>0, at, count, stride, array.is_swapped, out)
    elif width == 4:
        seen = copy_items(<uint32_t>0, at, count, stride, array.is_swapped, out)
    else:
        seen = copy_items(<uint64_t>0, at, count, stride, array.is_swapped, out)
    return not seen >> min(8 * width - array.is_signed, 8 if Packed is uint8_t else 63)


cdef bint copy_plane(const Array* array, const char* at, uint8_t* out) noexcept nogil:
    """The last two dimensions, from `at`."""
    cdef int last = array.view.ndim - 1
    cdef Py_ssize_t height = array.view.shape[last - 1], width = array.view.shape[last], row
    cdef Py_ssize_t row_stride = array.view.strides[last - 1], stride = array.view.strides[last]
    if row_stride == width * stride:
        height, width = 1, height * width
    for row in range(height):
        if not copy_line(array, at + row * row_stride, width, stride, out + row * width):
            return False
    return True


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


cdef bint copy_rows(rows, Py_ssize_t height, Py_ssize_t width, uint8_t* out) except -1:
    cdef Array array
    cdef Py_ssize_t done = 0
    if is_list(rows):
        for row in rows:
            if done == height or not (is_list(row) and copy_list(row, width, out + done * width)):
                return False
            done += 1
        return done == height
    if not open_array(&array, rows, 2):
        return False
    cdef bint copied = (array.view.shape[0] == height and array.view.shape[1] == width
                        and copy_plane(&array, <const char*>array.view.buf, out))
    PyBuffer_Release(&array.view)
    return copied


def pack_game(board, pieces):
    """The packed game, or None."""
    cdef uint8_t[HEADER] header
    cdef Py_ssize_t size, count
    if not ((is_list(board) or is_array(board)) and (is_list(pieces) or is_array(pieces))):
        return None
    try:
        size, count = len(board), len(pieces)
    except (TypeError, ValueError):     # an array of no dimensions, or a released view
        return None
    if not write_header(header, size, count):
        return None
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, record_length(size, count))
    cdef uint8_t* game = <uint8_t*>PyBytes_AS_STRING(packed)
    memcpy(game, header, HEADER)
    if (copy_rows(board, size, size, game + HEADER)
            and copy_rows(pieces, count, 3, game + record_length(size, 0)) and is_legal(game)):
        return packed
    return None


cdef inline bint copy_game(
    const Array* boards, const Array* pieces, Py_ssize_t index, uint8_t* game
) noexcept nogil:
    cdef Py_ssize_t size = boards.view.shape[1]
    return (
        write_header(game, size, pieces.view.shape[1])
        and copy_plane(boards, <char*>boards.view.buf + index * boards.view.strides[0],
                       game + HEADER)
        and copy_plane(pieces, <char*>pieces.view.buf + index * pieces.view.strides[0],
                       game + record_length(size, 0))
        and is_legal(game)
    )


def pack_games(memoryview boards, memoryview pieces, Py_ssize_t start, Py_ssize_t stop):
    """A chunk of the games from `start` on, out of views whose shapes have been checked."""
    cdef Array board_array, piece_array
    cdef Py_ssize_t length = record_length(boards.shape[1], pieces.shape[1]), done = 0
    cdef bytes chunk = PyBytes_FromStringAndSize(NULL, (stop - start) * length)
    cdef uint8_t* out = <uint8_t*>PyBytes_AS_STRING(chunk)
    if open_array(&board_array, boards, 3):
        if open_array(&piece_array, pieces, 3):
            with nogil:
                while start + done < stop and copy_game(
                    &board_array, &piece_array, start + done, out + done * length
                ):
                    done += 1
            PyBuffer_Release(&piece_array.view)
        PyBuffer_Release(&board_array.view)
    return chunk[:done * length]


def pack_numbers(numbers):
    """(the numbers as native 64-bit integers, the least, the greatest), or None."""
    cdef Array array
    cdef bint is_open = is_array(numbers) and open_array(&array, numbers, 1), copied
    cdef Py_ssize_t count, i
    if not (is_open or is_list(numbers)):
        return None
    try:
        count = array.view.shape[0] if is_open else len(numbers)
        if count > 1 << 40:     # a broadcast array, which takes no memory
            return None
        packed = PyBytes_FromStringAndSize(NULL, count * sizeof(int64_t))
        out = <int64_t*>PyBytes_AS_STRING(packed)
        if is_open:
            copied = copy_line(&array, <char*>array.view.buf, count, array.view.strides[0], out)
        else:
            copied = copy_list(numbers, count, out)
    finally:
        if is_open:
            PyBuffer_Release(&array.view)
    if not (copied and count):
        return None
    cdef int64_t least = out[0], greatest = out[0]
    for i in range(count):
        least, greatest = min(least, out[i]), max(greatest, out[i])
    return packed, least, greatest


cdef tuple BYTE_OBJECTS = tuple(range(256))


def pick(bytes window not None, int64_t first, bytes packed_numbers=None):
    """[window[n - first] for n in the numbers], or with none all of the window."""
    cdef const uint8_t* values = window
    cdef const int64_t* numbers = NULL
    cdef Py_ssize_t count = len(window), i
    cdef uint64_t index
    if packed_numbers is not None:
        numbers = <const int64_t*>PyBytes_AS_STRING(packed_numbers)
        count = len(packed_numbers) // sizeof(int64_t)
    cdef list picked = PyList_New(count)
    for i in range(count):
        index = numbers[i] - first if numbers else i
        if index >= <uint64_t>len(window):
            raise IndexError("a number is outside the window")
        item = BYTE_OBJECTS[values[index]]
        Py_INCREF(item)
        PyList_SET_ITEM(picked, i, item)
    return picked
