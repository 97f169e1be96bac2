# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False, freethreading_compatible=True
"""Cycle detection: the proof that a game never ends. cycles_py.py is its twin.

From time to time the Prover takes a *snapshot* of the position, and *watches* the next turns.
Pieces that visit a common cell during a watch form a *group*, so no two groups touch. A group is
*home* when its pieces stand as in the snapshot. From there it makes the same moves again, on the
same cells, unless another piece enters them; then the two groups merge, and must come home anew.
Once every group has come home, each at a turn of its own, all of them repeat for ever.

A watch slows play, so most turns are not watched. But the watches start ever later and last ever
longer, as in Brent's algorithm, so one of them is sure to hold a whole cycle of a repeating game.
Once all pieces are in one group, no cells need be noted, and watching costs little. So in a long
game that watch goes on until the next one starts.

Only the cell on which a moving piece lands is noted. The pieces that it carries shared its last
cell, and so are in its group already.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint16_t
from libc.stdlib cimport free
from libc.string cimport memset

from hexstack._common.machine cimport allocated, unlikely, zeroed

from .move_c cimport Board, Table, cell_count, cell_of, lift_pieces
from .record cimport Extent, extent_of

cdef enum:
    # The schedule of watches, in turns. It was tuned on the statement's largest random games.
    # The first starts at FIRST_WATCH, and each later one three times as late.
    FIRST_WATCH = 56            # must be 1 or more
    SHORTEST_WATCH = 24         # enough for a lone piece to cross 12 x 12 and come back
    WATCH_GROWTH = 6            # so many turns add one to a watch's length; must be 1 or more
    LONG_GAME = 1000            # after this turn, a game of one group is watched all the time
    FIRST_SKIP = 250            # up to this turn, playing is quicker than looking for a cycle
    MOVES_BETWEEN_POLLS = 4_000_000     # at least a whole turn, so must be 65535 or more


@cython.final
@cython.no_gc
cdef class Prover:
    """Prover(games, bottom_only, poll)\n--\n
    Plays a game on its table, and tries to prove that the game repeats.

    `poll` is None, or a function that is called now and then, and raises to stop the work. A
    worker thread needs one, since only the main thread gets Ctrl-C.
    """

    def __cinit__(self, bytes games not None, bint bottom_only, poll):
        cdef Extent most = extent_of(games)
        self.table, self.poll = Table.__new__(Table, games, bottom_only), poll
        self.members = <Member*>allocated(most.pieces + 1, sizeof(Member))
        self.leaders = <uint16_t*>zeroed(most.pieces + 1, sizeof(uint16_t))
        self.away = <uint16_t*>allocated(2 * most.pieces, sizeof(uint16_t))
        self.visitor = <uint16_t*>allocated(cell_count(most.size), sizeof(uint16_t))

    def __dealloc__(self):
        free(self.members)
        free(self.leaders)
        free(self.away)
        free(self.visitor)

    cdef int count_moves(self, int64_t moves) except -1 nogil:
        """Check for Ctrl-C and call `poll`, once enough moves have been made."""
        self.moves += moves
        if unlikely(self.moves > MOVES_BETWEEN_POLLS):
            self.moves = 0
            with gil:
                PyErr_CheckSignals()
                if self.poll is not None:
                    self.poll()
        return 0

    cpdef bint play_to(self, int64_t last) except -1 nogil:
        """Play to that turn, or to the end. Returns whether the game has ended."""
        cdef int64_t turns
        while self.table.turn < last and not self.table.ended:
            turns = min(last - self.table.turn, MOVES_BETWEEN_POLLS // self.table.count)
            self.table.play(turns)
            self.count_moves(turns * self.table.count)
        return self.table.ended

    cdef void take_snapshot(self) noexcept nogil:
        cdef Board board = self.table.board
        cdef Member* member
        cdef int piece
        memset(self.visitor, 0, cell_count(self.table.width - 1) * sizeof(uint16_t))
        for piece in range(1, self.table.count + 1):
            board.landings[piece] = cell_of(self.table, piece)
            member = self.members + piece
            member.earlier, member.home = member.home, stand_of(self.table, piece)
            self.leaders[piece] = member.next = piece
            member.size, member.period = 1, 0
            self.away[piece - 1] = piece
        self.away_count = self.group_count = self.table.count
        self.earlier_turn = self.snapshot_turn
        self.snapshot_turn = self.table.turn
        self.note_landings()

    cdef void join(self, int ours, int theirs) noexcept nogil:
        """Merge the groups of two leaders. The new group must come home as a whole."""
        cdef Member* members = self.members
        if members[ours].size < members[theirs].size:
            ours, theirs = theirs, ours
        cdef int piece = theirs
        for _ in range(members[theirs].size):
            self.leaders[piece] = ours
            piece = members[piece].next
        members[ours].next, members[theirs].next = members[theirs].next, members[ours].next
        members[ours].size += members[theirs].size
        self.group_count -= 1
        if members[ours].period:
            members[ours].period = 0
            self.away[self.away_count] = ours
            self.away_count += 1

    cdef inline void note_landings(self) noexcept nogil:
        cdef const uint16_t* landings = self.table.board.landings
        cdef const uint16_t* leaders = self.leaders
        cdef uint16_t* visitor = self.visitor
        cdef size_t piece, other
        for piece in range(1, <size_t>self.table.count + 1):
            other = visitor[landings[piece]]
            visitor[landings[piece]] = piece
            # The product is not 0 if the cell had a visitor, and one of another group. It is one
            # test and not two, since the CPU cannot predict whether a cell has had a visitor.
            if unlikely(other * (leaders[other] ^ leaders[piece]) != 0):
                self.join(leaders[piece], leaders[other])

    cdef inline bint is_home(self, int leader) noexcept nogil:
        cdef int piece = leader
        while stands_as(self.table, piece, self.members[piece].home):
            piece = self.members[piece].next
            if piece == leader:
                return True
        return False

    cdef inline bint every_group_came_home(self) noexcept nogil:
        cdef int i, leader, still_away = 0
        for i in range(self.away_count):
            leader = self.away[i]
            if self.leaders[leader] != leader:  # its group has joined another
                continue
            if self.is_home(leader):
                self.members[leader].period = self.table.turn - self.snapshot_turn
            else:
                self.away[still_away] = leader
                still_away += 1
        self.away_count = still_away
        return not still_away

    cpdef bint watch_to(self, int64_t last, bint exact) except -1 nogil:
        """Whether every group comes home, from a snapshot now, by that turn.

        Nearly every period is even. So unless the periods must be `exact`, it looks for groups at
        home only on every second turn, and an odd period comes out doubled.
        """
        self.take_snapshot()
        while self.table.turn < last and not self.table.play(1):
            if self.group_count > 1:
                self.note_landings()
            if exact or (self.table.turn - self.snapshot_turn) % 2 == 0:
                if self.every_group_came_home():
                    return True
                self.count_moves(2 * self.table.count)
        return False

    cdef bint wait_for_only_group(self, int64_t last, bint exact) except -1 nogil:
        """Go on with a watch that has joined all pieces into one group, until that comes home.

        It looks on the same turns as `watch_to`: all if `exact`, and otherwise every second one.
        """
        cdef Stand home = self.members[1].home
        cdef int64_t stride = 1 if exact else 2
        cdef int64_t turns = stride - (self.table.turn - self.snapshot_turn) % stride
        while self.table.turn + turns <= last and not self.table.play(turns):
            # Nearly always, piece 1 alone shows that the group is not home.
            if unlikely(stands_as(self.table, 1, home)) and self.every_group_came_home():
                return True
            self.count_moves(turns * self.table.count)
            turns = stride
        return False

    cpdef bint prove(self, int64_t limit, bint exact) except -1 nogil:
        """Play to the end, to the limit, or to a proof. Returns whether it is a proof."""
        cdef int64_t start = max(self.table.turn, FIRST_WATCH)
        self.snapshot_turn = 0  # the last snapshot may be of another game
        while not self.play_to(min(start, limit)) and start < limit:
            if self.watch_to(min(start + SHORTEST_WATCH + start // WATCH_GROWTH, limit), exact):
                return True
            start *= 3
            if self.group_count == 1 and self.table.turn > LONG_GAME:
                if self.wait_for_only_group(min(start, limit), exact):
                    return True
        return False

    cpdef int64_t answer(self, int64_t limit) except 0 nogil:
        """The turn on which the table's game ends, or -1."""
        self.count_moves(cell_count(self.table.width - 1))  # for setting the game up
        self.prove(limit, exact=False)
        return self.table.turn if self.table.ended else -1

    cpdef int64_t period_of(self, int piece) noexcept nogil:
        """After a proof: the turns in which the piece's group repeats."""
        return self.members[self.leaders[piece]].period

    cdef int advance_each_group(self) except -1 nogil:
        """After a proof, put each piece where it will stand after its `due` more turns.

        The pieces of a group must have the same `due`. The groups never touch, so each can be
        copied from a different turn, and the copies put together.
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
                    member.home = stand_of(self.table, piece)   # `home` is free after a proof
                elif member.due > wait and (next_wait < 0 or member.due < next_wait):
                    next_wait = member.due
            wait = next_wait
        lift_pieces(self.table)
        for piece in range(1, self.table.count + 1):
            put_piece(self.table, piece, self.members[piece].home)
        return 0

    cpdef int wind_to(self, int64_t turn) except -1 nogil:
        """After a proof, jump to that turn. For an earlier one, the cycle is run backwards."""
        cdef int64_t period, due
        cdef int piece
        for piece in range(1, self.table.count + 1):
            period = self.period_of(piece)
            due = (turn - self.table.turn) % period
            self.members[piece].due = due + period if due < 0 else due  # C's % can be negative
        self.advance_each_group()
        self.table.turn = turn
        return 0

    cpdef int skip_to(self, int64_t last) except -1 nogil:
        """Bring the table to that turn, or to the game's end, without playing a proved cycle."""
        if last <= FIRST_SKIP:
            self.play_to(last)
        elif self.prove(last, exact=False):
            self.wind_to(last)
        return 0


def answer(bytes game not None, int64_t limit, bint bottom_only):
    """The turn on which the game ends, or -1."""
    cdef Prover prover = Prover.__new__(Prover, game, bottom_only, None)
    cdef int64_t turn
    with nogil:
        turn = prover.answer(limit)
    return turn
