"""Cycle detection: the proof that a game never ends. cycles_c.pyx is its twin, and explains it."""

from hexstack._common.threads import Poll

from .move_py import Stack, Table

# The schedule of watches, in turns. They are shorter than in Cython, since they cost more here.
_FIRST_WATCH = 40  # the first starts here, and each later one three times as late
_SHORTEST_WATCH = 24
_WATCH_GROWTH = 8  # a watch is a turn longer for every so many turns before it
_LONG_GAME = 1000  # after this turn, a game of one group is watched all the time
_FIRST_SKIP = 250  # up to this turn, playing is quicker than looking for a cycle
_TURNS_BETWEEN_POLLS = 1000

Stand = tuple[int, int, Stack]  # a piece's cell, its step, and the stack on that cell


class Prover:
    """Plays a game on its table, and tries to prove that the game repeats.

    `poll` is None, or a function that is called now and then, and raises to stop the work.
    """

    def __init__(self, games: bytes, bottom_only: bool, poll: Poll) -> None:
        self.table, self._poll = Table(games, bottom_only), poll

    def play_to(self, last: int) -> bool:
        """Play to that turn, or to the end. Returns whether the game has ended."""
        table = self.table
        while table.turn < last and not table.play(min(last - table.turn, _TURNS_BETWEEN_POLLS)):
            if self._poll:
                self._poll()
        return table.ended

    def _stand_of(self, piece: int) -> Stand:
        cell = self.table.cells[piece]
        return cell, self.table.steps[piece], self.table.stacks[cell]

    def _take_snapshot(self) -> None:
        table = self.table
        self._homes, self._snapshot_turn = list(map(self._stand_of, table.pieces)), table.turn
        self._leaders = table.pieces[:]  # by piece
        self._groups = {piece: [piece] for piece in table.pieces}  # by leader
        self._periods: dict[int, int] = {}  # by leader, for the groups that have come home
        self._visitor: list[int | None] = [None] * len(table.stacks)  # by cell
        table.landings[:] = table.cells
        self._note_landings()

    def _join(self, ours: int, theirs: int) -> None:
        """Merge the groups of two leaders. The new group must come home as a whole."""
        if len(self._groups[ours]) < len(self._groups[theirs]):
            ours, theirs = theirs, ours
        for piece in self._groups[theirs]:
            self._leaders[piece] = ours
        self._groups[ours] += self._groups.pop(theirs)
        for leader in (ours, theirs):
            self._periods.pop(leader, None)

    def _note_landings(self) -> None:
        leaders, visitor = self._leaders, self._visitor
        for piece, cell in enumerate(self.table.landings):
            other = visitor[cell]
            if other is None:
                visitor[cell] = piece
            elif leaders[other] != leaders[piece]:
                self._join(leaders[piece], leaders[other])

    def _every_group_came_home(self) -> bool:
        cells, homes, periods = self.table.cells, self._homes, self._periods
        for leader, group in self._groups.items():
            if (
                cells[leader] == homes[leader][0]
                and leader not in periods
                and all(self._stand_of(piece) == homes[piece] for piece in group)
            ):
                periods[leader] = self.table.turn - self._snapshot_turn
        return len(periods) == len(self._groups)

    def watch_to(self, last: int, exact: bool) -> bool:
        """Whether every group comes home, from a snapshot now, by that turn.

        Unless the periods must be `exact`, an odd period comes out doubled.
        """
        self._take_snapshot()
        return self._keep_watching(last, exact)

    def _keep_watching(self, last: int, exact: bool) -> bool:
        table = self.table
        while table.turn < last and not table.play(1):
            if len(self._groups) > 1:
                self._note_landings()
            if exact or (table.turn - self._snapshot_turn) % 2 == 0:
                if self._every_group_came_home():
                    return True
                if self._poll:
                    self._poll()
        return False

    def prove(self, limit: int, exact: bool) -> bool:
        """Play to the end, to the limit, or to a proof. Returns whether it is a proof."""
        start = max(self.table.turn, _FIRST_WATCH)
        while not self.play_to(min(start, limit)) and start < limit:
            if self.watch_to(min(start + _SHORTEST_WATCH + start // _WATCH_GROWTH, limit), exact):
                return True
            start *= 3
            is_one_group = len(self._groups) == 1 and self.table.turn > _LONG_GAME
            if is_one_group and self._keep_watching(min(start, limit), exact):
                return True
        return False

    def answer(self, limit: int) -> int:
        """The turn on which the table's game ends, or -1."""
        self.prove(limit, exact=False)
        return self.table.turn if self.table.ended else -1

    def period_of(self, piece: int) -> int:
        """After a proof: the turns in which the piece's group repeats. Pieces count from 1."""
        return self._periods[self._leaders[piece - 1]]

    def wind_to(self, turn: int) -> None:
        """After a proof, jump to that turn. For an earlier turn, the cycle is extended backwards.

        The groups never touch, so each can be copied from a different turn.
        """
        table, now = self.table, self.table.turn
        stands: dict[int, Stand] = {}
        for due, leader in sorted(((turn - now) % p, g) for g, p in self._periods.items()):
            self.play_to(now + due)
            stands |= {piece: self._stand_of(piece) for piece in self._groups[leader]}
        for cell in table.cells:
            table.stacks[cell] = ()
        for piece, (cell, step, stack) in stands.items():
            table.cells[piece], table.steps[piece], table.stacks[cell] = cell, step, stack
        table.turn = turn

    def skip_to(self, last: int) -> None:
        """Bring the table to that turn, or to the game's end, without playing a proved cycle."""
        if last <= _FIRST_SKIP:
            self.play_to(last)
        elif self.prove(last, exact=False):
            self.wind_to(last)


def answer(game: bytes, limit: int, bottom_only: bool) -> int:
    """The turn on which the game ends, or -1."""
    return Prover(game, bottom_only, None).answer(limit)
