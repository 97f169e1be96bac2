# cython: boundscheck=False, wraparound=False, cdivision=True
# A packed position is K times (row, column, direction, level), as native 16-bit integers.

from libc.stdint cimport int16_t, uint64_t

from hexstack._common.game_limits cimport FULL_HEIGHT

from .move_c cimport BENEATH, PIECE_BITS, TOP, WAYS, Table, cell_of, lift_pieces

cdef enum:
    FIELDS = 4  # must be 4


cdef inline int height_of(uint64_t stack) noexcept nogil:
    return (stack != 0) + (stack >> PIECE_BITS != 0) + (stack >> 2 * PIECE_BITS != 0)


cdef inline void write_stack(Table table, uint64_t stack, int level, int16_t* out) noexcept nogil:
    """Write the pieces of a stack, the lowest of which is at that level."""
    cdef unsigned int width = table.width, cell = cell_of(table, stack & TOP)
    cdef int16_t* fields
    level += height_of(stack)
    while stack:
        level -= 1
        fields = out + FIELDS * ((stack & TOP) - 1)
        fields[0], fields[1] = cell // width, cell % width
        fields[2], fields[3] = table.board.poses[stack & TOP] % WAYS + 1, level
        stack >>= PIECE_BITS


cdef inline void write_cell(Table table, size_t cell, int16_t* out) noexcept nogil:
    cdef uint64_t beneath = table.board.stacks[BENEATH]
    if beneath and cell_of(table, beneath & TOP) == cell:
        write_stack(table, beneath, 0, out)
        write_stack(table, table.board.stacks[cell], height_of(beneath), out)
    else:
        write_stack(table, table.board.stacks[cell], 0, out)


cdef inline void write_position(Table table, int16_t* out) noexcept nogil:
    cdef int piece
    for piece in range(1, table.count + 1):
        write_cell(table, cell_of(table, piece), out)


cdef inline int take_position(Table table, bytes position) except -1:
    """Put the pieces as in a position of a game that has not ended."""
    if len(position) != table.count * FIELDS * <Py_ssize_t>sizeof(int16_t):
        raise ValueError("the position is for another game")
    cdef const int16_t* fields
    cdef int piece, level, cell
    lift_pieces(table)
    for level in range(FULL_HEIGHT - 1):
        for piece in range(1, table.count + 1):
            fields = <const int16_t*><const char*>position + FIELDS * (piece - 1)
            if fields[3] == level:
                cell = table.width * fields[0] + fields[1]
                table.board.poses[piece] = WAYS * cell + fields[2] - 1
                table.board.stacks[cell] = table.board.stacks[cell] << PIECE_BITS | piece
    return 0
