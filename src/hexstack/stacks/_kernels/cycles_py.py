"""The proof that a game never ends. cycles_c.pyx is its twin, and explains it."""

from collections.abc import Iterator
from itertools import islice
from sys import maxsize

from hexstack._common.threads import Poll

from .move_py import Stack, Table

_FIRST_WINDOW = 12  # turns to the second snapshot; later windows double
# Before this turn all pieces count as one group, since keeping groups costs Python more than it
# saves.
_GROUPS_FROM = 1000

Place = tuple[int, int, Stack]  # a piece's cell, its step, and the stack on that cell


class Prover:
    """Plays on a table, and watches its groups.

    `poll` is None, or a function that raises to stop a thread that gets no signals.
    """

    def __init__(self, games: bytes, bottom_only: bool, poll: Poll) -> None:
        self.table, self._poll = Table(games, bottom_only), poll

    def turns_to(self, last: int) -> Iterator[None]:
        """Stops after each turn up to that one, while the game goes on."""
        table, poll = self.table, self._poll
        turns = islice(table.turns(list(range(len(table.cells)))), min(last - table.turn, maxsize))
        return (poll() for _ in turns) if poll else turns

    def _place(self, piece: int) -> Place:
        cell = self.table.cells[piece]
        return cell, self.table.steps[piece], self.table.stacks[cell]

    def _take_snapshot(self, in_groups: bool) -> None:
        table, pieces = self.table, list(range(len(self.table.cells)))
        self._homes, self._snapshot_turn = list(map(self._place, pieces)), table.turn
        self._leaders = pieces[:] if in_groups else [0] * len(pieces)
        self._groups = {piece: [piece] for piece in pieces} if in_groups else {0: pieces}
        self._periods: dict[int, int] = {}  # by leader, for the groups that have come home
        self._visitor: dict[int, int] = {}
        if in_groups:
            table.landings[:] = table.cells
            self._note_landings()

    def _join(self, ours: int, theirs: int) -> None:
        """The smaller group takes the other's leader, and they must now come home together."""
        if len(self._groups[ours]) < len(self._groups[theirs]):
            ours, theirs = theirs, ours
        for piece in self._groups[theirs]:
            self._leaders[piece] = ours
        self._groups[ours] += self._groups.pop(theirs)
        for leader in (ours, theirs):
            self._periods.pop(leader, None)

    def _note_landings(self) -> None:
        leaders = self._leaders
        for piece, cell in enumerate(self.table.landings):
            other = self._visitor.setdefault(cell, piece)
            if leaders[other] != leaders[piece]:
                self._join(leaders[piece], leaders[other])

    def _every_group_came_home(self) -> bool:
        cells, homes, periods = self.table.cells, self._homes, self._periods
        for leader, group in self._groups.items():
            if (
                cells[leader] == homes[leader][0]
                and leader not in periods
                and all(self._place(piece) == homes[piece] for piece in group)
            ):
                periods[leader] = self.table.turn - self._snapshot_turn
        return len(periods) == len(self._groups)

    def watch_to(self, last: int, in_groups: bool) -> bool:
        """Whether every group comes home, from a snapshot now, by that turn."""
        self._take_snapshot(in_groups)
        cells, home_cells, groups = self.table.cells, self.table.cells[:], self._groups
        for _ in self.turns_to(last):
            if len(groups) > 1:
                self._note_landings()
            elif cells != home_cells:
                continue
            if self._every_group_came_home():
                return True
        return False

    def prove(self, limit: int) -> bool:
        """Play to the end, to the limit, or to a proof. Returns whether it is a proof."""
        table = self.table
        while table.turn < limit and not table.ended:
            window_end = min(2 * table.turn + _FIRST_WINDOW, limit)
            if self.watch_to(window_end, in_groups=table.turn >= _GROUPS_FROM):
                return True
        return False

    def answer(self, limit: int) -> int:
        self.prove(limit)
        return self.table.turn if self.table.ended else -1

    def period_of_each(self) -> list[int]:
        return [self._periods[leader] for leader in self._leaders]

    def wind(self, turns: int) -> None:
        """After a proof, put each piece where it will stand that many turns later, or earlier.

        The groups never touch, so each can be taken from a turn of its own.
        """
        table, start = self.table, self.table.turn
        places: dict[int, Place] = {}
        for wait, leader in sorted((turns % period, g) for g, period in self._periods.items()):
            for _ in self.turns_to(start + wait):
                pass
            places |= {piece: self._place(piece) for piece in self._groups[leader]}
        for cell in table.cells:
            table.stacks[cell] = ()
        for piece, (cell, step, stack) in places.items():
            table.cells[piece], table.steps[piece], table.stacks[cell] = cell, step, stack

    def skip_to(self, last: int) -> None:
        if last - self.table.turn <= _FIRST_WINDOW:
            self.table.play_turns(last - self.table.turn)
        elif self.prove(last):
            self.wind(last - self.table.turn)
            self.table.turn = last


def answer(game: bytes, limit: int, bottom_only: bool) -> int:
    """The turn on which the game ends, or -1."""
    return Prover(game, bottom_only, None).answer(limit)
