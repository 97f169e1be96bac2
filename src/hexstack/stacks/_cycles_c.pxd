cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t

from ._move_c cimport Table

cdef struct Place:
    uint16_t cell
    int16_t step
    uint64_t stack      # the one on that cell

cdef struct Member:
    Place home          # as at the snapshot
    Place earlier       # as at the snapshot before that
    uint16_t leader     # the piece that speaks for its group
    uint16_t next       # a group is a ring of its members
    uint16_t size       # of the group that it leads
    int64_t period      # the turns that the group which it leads took to come home; 0 until then
    int64_t due         # while winding: the turns until it stands where it is wanted


@cython.final
cdef class Prover:
    cdef Table table
    cdef object poll
    cdef Member* members    # by piece
    cdef uint16_t* visitor  # by cell: the last piece to land there since the snapshot, or 0
    cdef uint16_t* away     # the leaders of the groups that have not come home
    cdef int away_count, group_count
    cdef int64_t snapshot_turn, earlier_turn, moves

    cdef int count_moves(self, int64_t moves) except -1 nogil
    cdef int play_to(self, int64_t last) except -1 nogil
    cdef void take_snapshot(self) noexcept nogil
    cdef void join(self, int ours, int theirs) noexcept nogil
    cdef void note_landings(self) noexcept nogil
    cdef bint is_home(self, int leader) noexcept nogil
    cdef bint every_group_came_home(self) noexcept nogil
    cdef int watch_to(self, int64_t last) except -1 nogil
    cdef int prove(self, int64_t limit) except -1 nogil
    cdef int64_t answer(self, const uint8_t* game, int64_t limit) except 0 nogil
    cdef int wind(self) except -1 nogil
    cdef int skip_to(self, int64_t last) except -1 nogil


cdef inline int64_t period_of(Prover prover, int piece) noexcept nogil:
    return prover.members[prover.members[piece].leader].period


cdef inline Place place_of(Table table, int piece) noexcept nogil:
    cdef uint16_t cell = table.board.cells[piece]
    return Place(cell, table.board.steps[piece], table.board.stacks[cell])


cdef inline void put_piece(Table table, int piece, Place place) noexcept nogil:
    table.board.cells[piece], table.board.steps[piece] = place.cell, place.step
    table.board.stacks[place.cell] = place.stack


cdef inline bint stands_on(Table table, int piece, Place place) noexcept nogil:
    cdef Place now = place_of(table, piece)
    return (now.cell == place.cell) & (now.step == place.step) & (now.stack == place.stack)
