# A packed position is K times (row, column, direction, level), as native 16-bit integers.

from libc.stdint cimport int16_t, uint64_t

from ._move_c cimport BENEATH, PIECE_BITS, Table, lift_pieces

cdef enum:
    FIELDS = 4
    TOP = (1 << PIECE_BITS) - 1


cdef inline int height_of(uint64_t stack) noexcept nogil:
    return (stack != 0) + (stack >> PIECE_BITS != 0) + (stack >> 2 * PIECE_BITS != 0)


cdef inline int direction_of(int step) noexcept nogil:
    return 1 + (step < 0) if -1 <= step <= 1 else 3 + (step > 0)


cdef inline void write_stack(Table table, uint64_t stack, int level, int16_t* out) noexcept nogil:
    """The pieces of a stack whose lowest is at that level."""
    cdef unsigned int width = table.width, cell = table.board.cells[stack & TOP]
    cdef int16_t* fields
    level += height_of(stack)
    while stack:
        level -= 1
        fields = out + FIELDS * ((stack & TOP) - 1)
        fields[0], fields[1] = cell // width, cell % width
        fields[2], fields[3] = direction_of(table.board.steps[stack & TOP]), level
        stack >>= PIECE_BITS


cdef inline void write_cell(Table table, int cell, int16_t* out) noexcept nogil:
    cdef uint64_t beneath = table.board.stacks[BENEATH]
    if beneath and table.board.cells[beneath & TOP] == cell:
        write_stack(table, beneath, 0, out)
        write_stack(table, table.board.stacks[cell], height_of(beneath), out)
    else:
        write_stack(table, table.board.stacks[cell], 0, out)


cdef inline void write_position(Table table, int16_t* out) noexcept nogil:
    cdef int piece
    for piece in range(1, table.count + 1):
        write_cell(table, table.board.cells[piece], out)


cdef inline int take_position(Table table, bytes position) except -1:
    """With no more than three pieces on a cell."""
    if len(position) != table.count * FIELDS * <Py_ssize_t>sizeof(int16_t):
        raise ValueError("the position is for another game")
    cdef const int16_t* start = <const int16_t*><const char*>position
    cdef const int16_t* fields
    cdef int[5] steps = [0, 1, -1, -table.width, table.width]
    cdef int piece, level, cell
    lift_pieces(table)
    for level in range(3):
        for piece in range(1, table.count + 1):
            fields = start + FIELDS * (piece - 1)
            if fields[3] == level:
                cell = table.width * fields[0] + fields[1]
                table.board.cells[piece], table.board.steps[piece] = cell, steps[fields[2]]
                table.board.stacks[cell] = table.board.stacks[cell] << PIECE_BITS | piece
    return 0
