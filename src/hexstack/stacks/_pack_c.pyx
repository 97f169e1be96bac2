"""Packs games that are plainly right. Its twin, _pack_py.py, is handed all others."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from hexstack._common.integers_c cimport copy_array, copy_list, is_list, plain_view

from ._record cimport HEADER, is_legal, record_length, write_header

from . import _pack_py


cdef bint copy_rows(rows, Py_ssize_t height, Py_ssize_t width, uint8_t* out) except -1:
    cdef Py_ssize_t done = 0
    cdef const Py_buffer* view
    if not is_list(rows):
        view = PyMemoryView_GET_BUFFER(rows)
        return view.shape[1] == width and copy_array(view, 0, height * width, out)
    for row in rows:
        if done == height or not (is_list(row) and copy_list(row, width, out + done * width)):
            return False
        done += 1
    return done == height


def pack_game(board, pieces):
    """The packed game, once it is checked."""
    rows = board if is_list(board) else plain_view(board, 2)
    starts = pieces if is_list(pieces) else plain_view(pieces, 2)
    if rows is None or starts is None:
        return _pack_py.pack_game(board, pieces)
    cdef Py_ssize_t size = len(rows), count = len(starts)
    cdef uint8_t[HEADER] header
    if not write_header(header, size, count):
        return _pack_py.pack_game(board, pieces)
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, record_length(size, count))
    cdef uint8_t* game = <uint8_t*>PyBytes_AS_STRING(packed)
    memcpy(game, header, HEADER)
    if (copy_rows(rows, size, size, game + HEADER)
            and copy_rows(starts, count, 3, game + record_length(size, 0)) and is_legal(game)):
        return packed
    return _pack_py.pack_game(board, pieces)


def pack_games(boards, pieces, first_index):
    """A chunk, from views of M x N x N and M x K x 3. An error counts games from `first_index`."""
    cdef memoryview plain_boards = plain_view(boards, 3), plain_pieces = plain_view(pieces, 3)
    if plain_boards is None or plain_pieces is None:
        return _pack_py.pack_games(boards, pieces, first_index)
    cdef const Py_buffer* colours = PyMemoryView_GET_BUFFER(plain_boards)
    cdef const Py_buffer* starts = PyMemoryView_GET_BUFFER(plain_pieces)
    cdef Py_ssize_t games = colours.shape[0], size = colours.shape[1], count = starts.shape[1]
    cdef Py_ssize_t cells = size * size, length = record_length(size, count), done = 0
    cdef bytes chunk = PyBytes_FromStringAndSize(NULL, games * length)
    cdef uint8_t* game = <uint8_t*>PyBytes_AS_STRING(chunk)
    with nogil:
        while (
            done < games
            and write_header(game, size, count)
            and copy_array(colours, done * cells, cells, game + HEADER)
            and copy_array(starts, done * 3 * count, 3 * count, game + HEADER + cells)
            and is_legal(game)
        ):
            game += length
            done += 1
    if done == games:
        return chunk
    rest = _pack_py.pack_games(boards[done:], pieces[done:], first_index + done)
    return chunk[:done * length] + rest


def gather(games, type kind not None, Py_ssize_t length, first_index):
    """The packed forms of the next games, until they are `length` bytes. `kind` is Game."""
    cdef list held = []
    cdef bytes packed
    for game in games:
        if not isinstance(game, kind):
            return _pack_py.gather(iter([game]), kind, length, first_index + len(held))
        packed = game._packed
        held.append(packed)
        length -= len(packed)
        if length <= 0:
            break
    return held
