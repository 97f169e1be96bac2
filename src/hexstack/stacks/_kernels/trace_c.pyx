# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""A game move by move, as objects or as positions. trace_py.py is its twin."""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject, PyTypeObject
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy

from .move_c cimport PIECE_BITS, TOP, WAYS, Table, cell_count, cell_of
from .position cimport FIELDS, take_position, write_cell, write_position
from .record cimport RED

from .._position import Move, Piece
from .position import unpacked_position


cdef extern from "Python.h":
    object new_tuple "PyTuple_Type.tp_new"(PyTypeObject* kind, tuple arguments, PyObject* keywords)

cdef enum:
    BYTES_BETWEEN_POLLS = 1 << 24


cdef inline object named(type kind, tuple values):
    """`kind._make(values)` for a named tuple, without a call of Python."""
    return new_tuple(<PyTypeObject*>kind, (values,), NULL)


cdef tuple load_of(int piece, uint64_t stack):
    """The piece and those above it, bottom first."""
    cdef int top = stack & TOP, second = stack >> PIECE_BITS & TOP
    if top == piece:
        return (piece,)
    if second == piece:
        return piece, top
    return piece, second, top


def moves(bytes game not None, bint bottom_only, bytes position, limit):
    """Each Move, from a packed position or from the start."""
    cdef Table table = Table(game, bottom_only)
    if position is not None:
        take_position(table, position)
    cdef bytes packed = bytes(table.count * FIELDS * sizeof(int16_t))
    cdef int16_t* now = <int16_t*>PyBytes_AS_STRING(packed)
    write_position(table, now)
    cdef list pieces = list(unpacked_position(packed))
    cdef list cells = [None] * cell_count(game[0])  # each (row, column) is made once
    cdef int piece, rider, cell, source, target, way
    cdef int16_t* fields
    cdef bint ends, on_red
    cdef tuple load
    cdef object turn = 0
    while turn < limit:
        turn += 1
        PyErr_CheckSignals()
        for piece in range(1, table.count + 1):
            source, way = cell_of(table, piece), table.board.poses[piece] % WAYS
            load = load_of(piece, table.board.stacks[source])
            ends = table.move_piece(piece)
            target = cell_of(table, piece)
            on_red = target != source and table.board.colours[target] == RED
            if table.board.poses[piece] % WAYS != <size_t>way:
                rule = "turned" if target != source else "blocked"
            else:
                rule = "red" if on_red else "white" if target != source else "not at the bottom"
            for cell in (source, target):
                if cells[cell] is None:
                    cells[cell] = cell // table.width, cell % table.width
            write_cell(table, target, now)
            for rider in load:
                fields = now + FIELDS * (rider - 1)
                pieces[rider - 1] = named(Piece, (fields[0], fields[1], fields[2], fields[3]))
            yield named(Move, (
                turn, piece, load, cells[source], cells[target], rule, on_red, ends, tuple(pieces),
            ))
            if ends:
                return


def positions(bytes game not None, bint bottom_only, Py_ssize_t turns):
    """The packed position after each move of that many turns, end to end."""
    cdef Table table = Table(game, bottom_only)
    cdef Py_ssize_t length = table.count * FIELDS, size = length * sizeof(int16_t)
    cdef Py_ssize_t most = turns * table.count, made = 0, stop
    cdef bytearray result = PyByteArray_FromStringAndSize(NULL, most * size)
    cdef int16_t* row = <int16_t*>PyByteArray_AS_STRING(result)
    cdef int piece = 0
    cdef bint ends = False
    if most:
        write_position(table, row)
    while made < most and not ends:
        PyErr_CheckSignals()
        stop = min(most, made + BYTES_BETWEEN_POLLS // size)
        with nogil:
            while made < stop and not ends:
                if made:
                    row = <int16_t*>memcpy(row + length, row, size)
                piece = piece + 1 if piece < table.count else 1
                ends = table.move_piece(piece)
                # A move changes no piece but those that end up on the mover's cell.
                write_cell(table, cell_of(table, piece), row)
                made += 1
    del result[made * size:]
    return result
