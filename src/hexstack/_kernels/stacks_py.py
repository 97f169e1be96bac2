"""The twin of stacks_c.pyx: a walled board, a tuple a stack, and Brent's cycle check."""

from __future__ import annotations

import sys

from .record import games_of, pieces_of, rows_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Poll = Callable[[], None] | None
    Position = tuple[list[int], list[int], list[tuple[int, ...]]]

_RED, _BLUE = 1, 2
_FIRST_SNAPSHOT = 8


def _positions(game: bytes, bottom_only: bool, poll: Poll) -> Iterator[Position]:
    """The cells, steps and stacks at the start and after each whole turn, changed in place."""
    width = game[0] + 1
    wall = bytes([_BLUE])
    colours = list(wall.join([wall * width, *rows_of(game), wall * width]))
    step_of = (0, 1, -1, -width, width)
    cells = [row * width + column for row, column, _ in pieces_of(game)]
    steps = [step_of[direction] for _, _, direction in pieces_of(game)]
    stacks: list[tuple[int, ...]] = [()] * len(colours)
    pieces = [(piece, (piece,)) for piece in range(len(cells))]
    for piece, alone in pieces:
        stacks[cells[piece]] = alone
    position = cells, steps, stacks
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
            if colours[target] == _BLUE:
                steps[piece] = step = -steps[piece]
                target = source + step
                if colours[target] == _BLUE:
                    continue
            if here is alone:
                stacks[source] = ()
                load = here
                cells[piece] = target
            else:
                level = here.index(piece)
                stacks[source] = pieces[here[0]][1] if level == 1 else here[:level]
                load = alone if here[-1] == piece else here[level:]
                if colours[target] == _RED and load is not alone:
                    load = load[::-1]
                for rider in load:
                    cells[rider] = target
            if stacks[target]:
                load = stacks[target] + load
                if len(load) >= 4:
                    return
            stacks[target] = load


def _snapshot(position: Position) -> Position:
    cells, steps, stacks = position
    return cells[:], steps[:], stacks[:]


def _run(game: bytes, limit: int, bottom_only: bool, poll: Poll) -> tuple[int, Position | None]:
    """The turns played and, unless the game ended, the position at a repeat or at the limit."""
    saved = None
    next_snapshot = 0
    for turn, position in enumerate(_positions(game, bottom_only, poll)):
        if turn == limit or position == saved:
            return turn, position
        if turn == next_snapshot:
            saved = _snapshot(position)
            next_snapshot = 2 * turn or _FIRST_SNAPSHOT
    return turn + 1, None


def play(game: bytes, limit: int, bottom_only: bool) -> int:
    """The turn on which the game ends, or -1."""
    turn, position = _run(game, limit, bottom_only, None)
    return -1 if position else turn


def play_chunk(
    chunk: bytes, limit: int, bottom_only: bool, poll: Poll = None, path: str | None = None
) -> bytes:
    """The answers, as native 64-bit integers. There is no vector code for `path` to choose."""
    runs = (_run(game, limit, bottom_only, poll) for game in games_of(chunk))
    answers = (-1 if position else turn for turn, position in runs)
    return b"".join(answer.to_bytes(8, sys.byteorder, signed=True) for answer in answers)


def decide(game: bytes, limit: int, bottom_only: bool, poll: Poll = None) -> tuple[int, int, int]:
    """(last turn, 0, 0), or (-1, first turn of the cycle, period), or (-1, 0, 0) if undecided."""
    played, last = _run(game, limit, bottom_only, poll)
    if last is None:
        return played, 0, 0
    replay = enumerate(_positions(game, bottom_only, poll))
    visits = (turn for turn, position in replay if position == last)
    first_visit = next(visits)
    if first_visit == played:
        return -1, 0, 0
    period = next(visits) - first_visit
    ahead, behind = _positions(game, bottom_only, poll), _positions(game, bottom_only, poll)
    for _ in range(period):
        next(ahead)
    start = 0
    while next(ahead) != next(behind):
        start += 1
    return -1, start, period
