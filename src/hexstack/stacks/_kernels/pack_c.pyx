# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Packs legal games that come as lists or arrays of integers. pack_py.py is its twin.

Any other value is handed to the twin, which packs it or words the error.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcpy

from hexstack._common.game_limits cimport FULL_HEIGHT, MAX_PIECES, MAX_SIZE
from hexstack._common.integers_c cimport copy_array, copy_list, is_list, plain_view

from .position cimport FIELDS
from .record cimport (
    HEADER, extent_of, is_legal, is_on_board, piece_count, record_length, write_header,
)

from .._position import Piece
from . import pack_py

LIMITS = FULL_HEIGHT, MAX_SIZE, MAX_PIECES  # as they were compiled, for a test to compare


cdef bint copy_rows(rows, Py_ssize_t height, Py_ssize_t width, uint8_t* out) except -1:
    cdef Py_ssize_t done = 0
    cdef const Py_buffer* view
    if not is_list(rows):
        view = PyMemoryView_GET_BUFFER(rows)
        return view.shape[1] == width and copy_array(view, 0, height * width, out)
    for row in rows:
        if done == height or not (is_list(row) or type(row) is Piece):
            return False
        if not copy_list(row, width, out + done * width):
            return False
        done += 1
    return done == height


def pack_game(board, pieces):
    """The packed game, once it is checked."""
    rows = board if is_list(board) else plain_view(board, 2)
    starts = pieces if is_list(pieces) else plain_view(pieces, 2)
    if rows is None or starts is None:
        return pack_py.pack_game(board, pieces)
    cdef Py_ssize_t size = len(rows), count = len(starts)
    cdef uint8_t[HEADER] header
    if not write_header(header, size, count):
        return pack_py.pack_game(board, pieces)
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, record_length(size, count))
    cdef uint8_t* game = <uint8_t*>PyBytes_AS_STRING(packed)
    memcpy(game, header, HEADER)
    if (copy_rows(rows, size, size, game + HEADER)
            and copy_rows(starts, count, 3, game + record_length(size, 0)) and is_legal(game)):
        return packed
    return pack_py.pack_game(board, pieces)


def pack_games(boards, pieces, Py_ssize_t games, first_index):
    """A chunk, from views of M x N x N and M x K x 3, where M is `games` or 1.

    An error counts games from `first_index`.
    """
    cdef memoryview plain_boards = plain_view(boards, 3), plain_pieces = plain_view(pieces, 3)
    if plain_boards is None or plain_pieces is None:
        return pack_py.pack_games(boards, pieces, games, first_index)
    cdef const Py_buffer* colours = PyMemoryView_GET_BUFFER(plain_boards)
    cdef const Py_buffer* starts = PyMemoryView_GET_BUFFER(plain_pieces)
    cdef Py_ssize_t size = colours.shape[1], count = starts.shape[1]
    cdef Py_ssize_t cells = size * size, length = record_length(size, count), done = 0
    cdef bytes chunk = PyBytes_FromStringAndSize(NULL, games * length)
    cdef uint8_t* game = <uint8_t*>PyBytes_AS_STRING(chunk)
    with nogil:
        while (
            done < games
            and write_header(game, size, count)
            and copy_array(colours, done % colours.shape[0] * cells, cells, game + HEADER)
            and copy_array(starts, done % starts.shape[0] * 3 * count, 3 * count,
                           game + HEADER + cells)
            and is_legal(game)
        ):
            game += length
            done += 1
    return chunk if done == games else pack_py.pack_games(boards, pieces, games, first_index)


def pack_position(bytes game not None, position):
    """The packed position of a game that has not ended, once it is checked."""
    extent_of(game)
    cdef int count = piece_count(game), i
    cdef bytearray values = bytearray(count * FIELDS)
    cdef const uint8_t* given = values
    rows = position if is_list(position) else plain_view(position, 2)
    if rows is None or len(rows) != count or not (
        copy_rows(rows, count, FIELDS, values) and is_legal_position(given, game[0], count)
    ):
        return pack_py.pack_position(game, position)
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, count * FIELDS * sizeof(int16_t))
    for i in range(count * FIELDS):
        (<int16_t*>PyBytes_AS_STRING(packed))[i] = given[i]
    return packed


cdef bint is_legal_position(const uint8_t* piece, int size, int count) except -1:
    """Level by level, each piece must land on a cell that holds as many as its level says."""
    cdef bytearray memory = bytearray(size * size)
    cdef uint8_t* heights = memory
    cdef const uint8_t* values
    cdef int level, i, cell, placed = 0
    for level in range(FULL_HEIGHT - 1):
        for i in range(count):
            values = piece + FIELDS * i
            if values[3] == level:
                cell = (values[0] - 1) * size + values[1] - 1
                if not is_on_board(values, size) or heights[cell] != level:
                    return False
                heights[cell] += 1
                placed += 1
    return placed == count


def gather(items, type kind not None, Py_ssize_t length, first_index):
    """The packed form of the next items, until there are `length` bytes of them.

    `kind` is Game, or bytes for items that are packed already.
    """
    cdef list held = []
    cdef bytes packed
    for item in items:
        if not isinstance(item, kind):
            return pack_py.gather(iter([item]), kind, length, first_index + len(held))
        packed = item if kind is bytes else item._packed
        held.append(packed)
        length -= len(packed)
        if length <= 0:
            break
    return held
