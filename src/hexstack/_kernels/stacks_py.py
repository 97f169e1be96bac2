"""The twin of stacks_c.pyx, which explains the proof: a walled board, and a tuple a stack."""

from __future__ import annotations

import sys

from .record import BLUE, RED, games_of, pieces_of, rows_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Poll = Callable[[], None] | None
    Position = tuple[list[int], list[int], list[tuple[int, ...]]]  # cells, steps, stacks

_FIRST_SNAPSHOT = 8
_GROUPS_FROM = 1024  # before this turn, keeping groups costs Python more than it saves


class _Play:
    """A game in progress. Its position changes in place."""

    def __init__(self, game: bytes, bottom_only: bool, poll: Poll) -> None:
        self._bottom_only, self._poll = bottom_only, poll
        width = game[0] + 1
        wall = bytes([BLUE])
        self._colours = list(wall.join([wall * width, *rows_of(game), wall * width]))
        step_of = (0, 1, -1, -width, width)
        cells = [row * width + column for row, column, _ in pieces_of(game)]
        steps = [step_of[direction] for _, _, direction in pieces_of(game)]
        stacks: list[tuple[int, ...]] = [()] * len(self._colours)
        self._pieces = [(piece, (piece,)) for piece in range(len(cells))]
        for piece, alone in self._pieces:
            stacks[cells[piece]] = alone
        self.position: Position = cells, steps, stacks
        # Where each piece last led a load or met others; any other visit shows in `cells`.
        self.meetings = cells[:]

    def turns(self) -> Iterator[Position]:
        """The position now and after each whole turn, until the game ends."""
        cells, steps, stacks = position = self.position
        colours, pieces, meetings = self._colours, self._pieces, self.meetings
        bottom_only, poll = self._bottom_only, self._poll
        load: tuple[int, ...]
        while True:
            yield position
            if poll:
                poll()
            for piece, alone in pieces:
                source = cells[piece]
                here = stacks[source]
                if bottom_only and here[0] != piece:
                    continue
                target = source + steps[piece]
                if colours[target] == BLUE:
                    steps[piece] = step = -steps[piece]
                    target = source + step
                    if colours[target] == BLUE:
                        continue
                if here is alone:
                    stacks[source] = ()
                    load = here
                    cells[piece] = target
                else:
                    level = here.index(piece)
                    stacks[source] = pieces[here[0]][1] if level == 1 else here[:level]
                    load = alone if here[-1] == piece else here[level:]
                    if colours[target] == RED and load is not alone:
                        load = load[::-1]
                    meetings[piece] = target
                    for rider in load:
                        cells[rider] = target
                if stacks[target]:
                    meetings[piece] = target
                    load = stacks[target] + load
                    if len(load) >= 4:
                        return
                stacks[target] = load


def _snapshot(position: Position) -> Position:
    cells, steps, stacks = position
    return cells[:], steps[:], stacks[:]


class _Groups:
    """The pieces that have visited common cells since a snapshot, and when they came home."""

    def __init__(self, play: _Play, snapshot: Position) -> None:
        self._play, self._snapshot = play, snapshot
        cells = play.meetings[:] = snapshot[0]
        self._group_of = list(range(len(cells)))
        self._members = {piece: [piece] for piece in self._group_of}
        self._periods: dict[int, int] = {}
        self._visitor: dict[int, int] = {}
        self._visit(cells)

    def _visit(self, cells: list[int]) -> None:
        group_of, members = self._group_of, self._members
        for piece, cell in enumerate(cells):
            ours, theirs = group_of[piece], group_of[self._visitor.setdefault(cell, piece)]
            if ours != theirs:
                small, large = sorted((ours, theirs), key=lambda group: len(members[group]))
                for member in members[small]:
                    group_of[member] = large
                members[large] += members.pop(small)
                for group in (small, large):
                    self._periods.pop(group, None)  # they must come home together

    def periods(self, turns: int) -> list[int]:
        """Call after each turn. Each piece's period, once every group has come home."""
        (cells, steps, stacks), home = self._play.position, self._snapshot
        if len(self._members) > 1:
            self._visit(cells)
            self._visit(self._play.meetings)
        for group, members in self._members.items():
            if group not in self._periods and all(
                (cells[p], steps[p], stacks[cells[p]])
                == (home[0][p], home[1][p], home[2][cells[p]])
                for p in members
            ):
                self._periods[group] = turns
        if len(self._periods) < len(self._members):
            return []
        return [self._periods[group] for group in self._group_of]


def _run(play: _Play, limit: int | None) -> tuple[int, list[int] | None]:
    """The turns played; and None if the game ended, else the periods, or [] at the limit."""
    saved, groups = None, None
    saved_on = next_snapshot = 0
    for turn, position in enumerate(play.turns()):
        if groups:
            if periods := groups.periods(turn - saved_on):
                return turn, periods
        elif position == saved:
            return turn, [turn - saved_on] * len(position[0])
        if turn == limit:
            return turn, []
        if turn == next_snapshot:
            saved, saved_on, next_snapshot = _snapshot(position), turn, 2 * turn or _FIRST_SNAPSHOT
            groups = _Groups(play, saved) if turn >= _GROUPS_FROM else None
    return turn + 1, None


def _answer(game: bytes, limit: int, bottom_only: bool, poll: Poll) -> int:
    turn, periods = _run(_Play(game, bottom_only, poll), limit)
    return turn if periods is None else -1


def play(game: bytes, limit: int, bottom_only: bool) -> int:
    """The turn on which the game ends, or -1."""
    return _answer(game, limit, bottom_only, None)


def play_chunk(
    chunk: bytes, limit: int, bottom_only: bool, poll: Poll, known: bytes | None = None
) -> bytes:
    """The answers, as native 64-bit integers. Only those that are 0 in `known` are played."""
    games = list(games_of(chunk))
    answers = memoryview(known or bytes(8 * len(games))).cast("q")
    return b"".join(
        (answer or _answer(game, limit, bottom_only, poll)).to_bytes(8, sys.byteorder, signed=True)
        for game, answer in zip(games, answers, strict=True)
    )


def _carry_back(play: _Play, turn: int, periods: list[int]) -> None:
    """From a turn in the cycle, put each group where the cycle would have had it on turn 0."""
    due: dict[int, list[int]] = {}
    for piece, period in enumerate(periods):
        due.setdefault(-turn % period, []).append(piece)
    places = []
    for later, (cells, steps, stacks) in enumerate(play.turns()):
        places += [(p, cells[p], steps[p], stacks[cells[p]]) for p in due.pop(later, [])]
        if not due:
            break
    stacks[:] = [()] * len(stacks)
    for piece, cell, step, stack in places:
        cells[piece], steps[piece], stacks[cell] = cell, step, stack


def decide(
    game: bytes, limit: int, bottom_only: bool, poll: Poll = None
) -> tuple[int, int, list[int]]:
    """(last turn, 0, []), or (-1, first turn of the cycle, the groups' periods), or (-1, 0, []).

    A cycle that closes within the limit is always found, and a longer one may be.
    """
    play = _Play(game, bottom_only, poll)
    turn, periods = _run(play, limit)
    if periods == []:
        earlier = zip(range(limit), _Play(game, bottom_only, poll).turns(), strict=False)
        if not any(position == play.position for _, position in earlier):
            return -1, 0, []
        later, periods = _run(play, None)
        turn += later
    if periods is None:
        return turn, 0, []
    _carry_back(play, turn, periods)
    beside = enumerate(zip(_Play(game, bottom_only, poll).turns(), play.turns(), strict=True))
    return -1, next(turn for turn, (real, cycle) in beside if real == cycle), periods
