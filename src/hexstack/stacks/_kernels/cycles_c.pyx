# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""The proof that a game never ends. cycles_py.py is its twin.

Snapshots are taken at ever longer intervals, as in Brent's cycle check. Pieces that have visited a
common cell since the last one form a group, so no two groups have touched. A group is *home* when
its pieces stand as in the snapshot. From there it does the same again, on the same cells, unless
another group comes to them. So once every group has come home, each at a turn of its own, all of
them repeat for ever.

Only the cell on which a mover lands is noted. Its riders shared its last cell, and so are in its
group already.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint16_t
from libc.stdlib cimport free
from libc.string cimport memset

from hexstack._common.machine cimport unlikely, zeroed

from .move_c cimport Board, Table, cell_count, cell_of, lift_pieces
from .record cimport Extent, extent_of

cdef enum:
    FIRST_WINDOW = 12           # turns to the second snapshot; later windows grow by half
    FIRST_SKIP = 250            # up to this turn, playing is quicker than looking for a cycle
    MOVES_BETWEEN_POLLS = 4_000_000

include "cycles_few.pxi"


@cython.final
cdef class Prover:
    """Prover(games, bottom_only, poll)\n--\n
    Plays on a table, and watches its groups.

    `poll` is None, or a function that raises to stop a thread that gets no signals.
    """

    def __cinit__(self, bytes games not None, bint bottom_only, poll):
        cdef Extent most = extent_of(games)
        self.table, self.poll = Table(games, bottom_only), poll
        self.members = <Member*>zeroed(most.pieces + 1, sizeof(Member))
        self.away = <uint16_t*>zeroed(2 * most.pieces, sizeof(uint16_t))
        self.visitor = <uint16_t*>zeroed(cell_count(most.size), sizeof(uint16_t))

    def __dealloc__(self):
        free(self.members)
        free(self.away)
        free(self.visitor)

    cdef int count_moves(self, int64_t moves) except -1 nogil:
        """Heed Ctrl-C and `poll` once enough moves have been made."""
        self.moves += moves
        if unlikely(self.moves > MOVES_BETWEEN_POLLS):
            self.moves = 0
            with gil:
                PyErr_CheckSignals()
                if self.poll is not None:
                    self.poll()
        return 0

    cdef int play_to(self, int64_t last) except -1 nogil:
        cdef int64_t turns
        while self.table.turn < last and not self.table.ended:
            turns = min(last - self.table.turn, MOVES_BETWEEN_POLLS // self.table.count)
            self.table.play(turns)
            self.count_moves(turns * self.table.count)
        return 0

    cdef void take_snapshot(self) noexcept nogil:
        cdef Board board = self.table.board
        cdef Member* member
        cdef int piece
        memset(self.visitor, 0, cell_count(self.table.width - 1) * sizeof(uint16_t))
        for piece in range(1, self.table.count + 1):
            board.landings[piece] = cell_of(self.table, piece)
            member = self.members + piece
            member.earlier, member.home = member.home, stand_of(self.table, piece)
            member.leader = member.next = piece
            member.size, member.period = 1, 0
            self.away[piece - 1] = piece
        self.away_count = self.group_count = self.table.count
        self.earlier_turn = min(self.snapshot_turn, self.table.turn)
        self.snapshot_turn = self.table.turn
        self.note_landings()

    cdef void join(self, int ours, int theirs) noexcept nogil:
        """The smaller group takes the other's leader, and they must now come home together."""
        cdef Member* members = self.members
        if members[ours].size < members[theirs].size:
            ours, theirs = theirs, ours
        cdef int piece = theirs
        for _ in range(members[theirs].size):
            members[piece].leader = ours
            piece = members[piece].next
        members[ours].next, members[theirs].next = members[theirs].next, members[ours].next
        members[ours].size += members[theirs].size
        self.group_count -= 1
        if members[ours].period:
            members[ours].period = 0
            self.away[self.away_count] = ours
            self.away_count += 1

    cdef void note_landings(self) noexcept nogil:
        cdef const uint16_t* landings = self.table.board.landings
        cdef const Member* members = self.members
        cdef uint16_t* visitor = self.visitor
        cdef size_t piece, other
        for piece in range(1, <size_t>self.table.count + 1):
            other = visitor[landings[piece]]
            visitor[landings[piece]] = piece
            # One test and not two, since whether a cell has had a visitor is hard to predict.
            if unlikely(other * (members[other].leader ^ members[piece].leader) != 0):
                self.join(members[piece].leader, members[other].leader)

    cdef bint is_home(self, int leader) noexcept nogil:
        cdef int piece = leader
        while stands_as(self.table, piece, self.members[piece].home):
            piece = self.members[piece].next
            if piece == leader:
                return True
        return False

    cdef bint every_group_came_home(self) noexcept nogil:
        cdef int i, leader, still_away = 0
        for i in range(self.away_count):
            leader = self.away[i]
            if self.members[leader].leader != leader:   # its group has joined another
                continue
            if self.is_home(leader):
                self.members[leader].period = self.table.turn - self.snapshot_turn
            else:
                self.away[still_away] = leader
                still_away += 1
        self.away_count = still_away
        return not still_away

    cdef int watch_to(self, int64_t last) except -1 nogil:
        """Whether every group comes home, from a snapshot now, by that turn."""
        self.take_snapshot()
        while self.table.turn < last and not self.table.play(1):
            if self.group_count > 1:
                self.note_landings()
            if self.every_group_came_home():
                return True
            self.count_moves(2 * self.table.count)
        return False

    cdef int prove(self, int64_t limit) except -1 nogil:
        """Play to the end, to the limit, or to a proof. Returns whether it is a proof."""
        while self.table.turn < limit and not self.table.ended:
            if self.watch_to(min(self.table.turn * 3 // 2 + FIRST_WINDOW, limit)):
                return True
        return False

    cdef int64_t answer(self, int64_t limit) except 0 nogil:
        """The turn on which the table's game ends, or -1."""
        cdef int64_t turn = answer_few(self.table, limit)
        self.count_moves(self.table.turn * self.table.count + cell_count(self.table.width - 1))
        if turn != UNKNOWN:
            return turn
        self.prove(limit)
        return self.table.turn if self.table.ended else -1

    cdef int wind(self) except -1 nogil:
        """After a proof, put each piece where it will stand after its `due` more turns.

        All of a group must be due together. The groups never touch, so each can be taken from a
        turn of its own.
        """
        cdef int64_t start = self.table.turn, wait = 0, next_wait
        cdef Member* member
        cdef int piece
        while wait >= 0:
            self.play_to(start + wait)
            next_wait = -1
            for piece in range(1, self.table.count + 1):
                member = self.members + piece
                if member.due == wait:
                    member.home = stand_of(self.table, piece)
                elif member.due > wait and not 0 <= next_wait < member.due:
                    next_wait = member.due
            wait = next_wait
        lift_pieces(self.table)
        for piece in range(1, self.table.count + 1):
            put_piece(self.table, piece, self.members[piece].home)
        return 0

    cdef int skip_to(self, int64_t last) except -1 nogil:
        cdef int piece
        if last <= FIRST_SKIP:
            return self.play_to(last)
        if self.prove(last):
            for piece in range(1, self.table.count + 1):
                self.members[piece].due = (last - self.table.turn) % period_of(self, piece)
            self.wind()
        return 0


def answer(bytes game not None, int64_t limit, bint bottom_only):
    """The turn on which the game ends, or -1."""
    cdef Table table = Table.__new__(Table, game, bottom_only)
    cdef int64_t turn
    with nogil:
        turn = answer_few(table, limit)
    if turn != UNKNOWN:     # without the cost of making a Prover
        return turn
    cdef Prover prover = Prover(game, bottom_only, None)
    prover.table = table
    with nogil:
        turn = prover.answer(limit)
    return turn
