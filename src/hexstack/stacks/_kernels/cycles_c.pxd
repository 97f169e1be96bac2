# cython: boundscheck=False, wraparound=False, cdivision=True
cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from .move_c cimport WAYS, Table, cell_of

cdef struct Stand:      # how one piece stands
    uint32_t pose
    uint64_t stack      # the stack on the piece's cell

cdef struct Member:     # one piece, as a member of a group
    Stand home          # as at the snapshot
    Stand earlier       # as at the snapshot before that
    uint16_t next       # a group is a circular list of its members
    uint16_t size       # for a leader: the pieces in its group
    int64_t period      # for a leader: the turns that its group took to come home, or 0
    int64_t due         # in a jump: the turns to play until the piece stands where it should


@cython.final
cdef class Prover:
    cdef Table table
    cdef object poll
    cdef Member* members    # by piece
    cdef uint16_t* leaders  # by piece: the piece that stands for its group
    cdef uint16_t* visitor  # by cell: the last piece to land there since the snapshot, or 0
    cdef uint16_t* away     # the leaders of the groups that have not come home
    cdef int away_count, group_count
    cdef int64_t snapshot_turn, earlier_turn, moves

    cdef int count_moves(self, int64_t moves) except -1 nogil
    cpdef bint play_to(self, int64_t last) except -1 nogil
    cdef void take_snapshot(self) noexcept nogil
    cdef void join(self, int ours, int theirs) noexcept nogil
    cdef inline void note_landings(self) noexcept nogil
    cdef inline bint is_home(self, int leader) noexcept nogil
    cdef inline bint every_group_came_home(self) noexcept nogil
    cpdef bint watch_to(self, int64_t last, bint exact) except -1 nogil
    cdef bint wait_for_only_group(self, int64_t last, bint exact) except -1 nogil
    cpdef bint prove(self, int64_t limit, bint exact) except -1 nogil
    cpdef int64_t answer(self, int64_t limit) except 0 nogil
    cpdef int64_t period_of(self, int piece) noexcept nogil
    cdef int advance_each_group(self) except -1 nogil
    cpdef int wind_to(self, int64_t turn) except -1 nogil
    cpdef int skip_to(self, int64_t last) except -1 nogil


cdef inline Stand stand_of(Table table, int piece) noexcept nogil:
    return Stand(table.board.poses[piece], table.board.stacks[cell_of(table, piece)])


cdef inline void put_piece(Table table, int piece, Stand stand) noexcept nogil:
    table.board.poses[piece] = stand.pose
    table.board.stacks[stand.pose // WAYS] = stand.stack


cdef inline bint stands_as(Table table, int piece, Stand stand) noexcept nogil:
    cdef Stand now = stand_of(table, piece)
    # One test and not two, since the CPU cannot predict whether the stack alone is the same.
    return (now.pose ^ stand.pose) | (now.stack ^ stand.stack) == 0
