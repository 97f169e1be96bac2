"""Boards, traces and hexagons as text. Colour only repeats what the characters say."""

from __future__ import annotations

import errno
from collections.abc import Callable, Iterator
from itertools import groupby

from rich.console import Console
from rich.text import Text

from ..spiral._explain import decide
from ..spiral._geometry import unchecked_number, unchecked_position
from ..spiral._walk import survey
from ..stacks import Game
from .replay import Position, Replay, refuse_above, stacks_of
from .words import choice_sentences, move_sentence

_LARGEST_BOARD = 30
_WHOLE_UP_TO_MOVES = 60
_MOVES_AT_EACH_END = 10
_ARROWS = {1: ">", 2: "<", 3: "^", 4: "v"}
_CELL_MARKS = ".rb"
_CELL_STYLES = ("", "bright_white on red", "bright_white on blue")
_RESOURCE_STYLES = dict(enumerate(("yellow", "cyan", "green", "magenta", "red"), 1))
_RADIUS = 2


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE)  # rich would exit with 1


def show(lines: Iterator[Text | str]) -> None:
    # Lines are never wrapped: a wrapped board is unreadable, and a piped sentence is one line.
    console = _Console(soft_wrap=True, markup=False, highlight=False, emoji=False)
    for line in lines:
        console.print(line)


def board_lines(game: Game, position: Position) -> Iterator[Text]:
    stacks = stacks_of(position)

    def cell(row: int, column: int, colour: int) -> Text:
        stack = stacks.get((row, column), [])
        pieces = "".join(f" {i}{_ARROWS[position[i - 1].direction]}" for i in stack)
        return Text.assemble(
            f" {_CELL_MARKS[colour]}", (pieces, "bold"), style=_CELL_STYLES[colour]
        )

    rows = [
        [cell(r, c, colour) for c, colour in enumerate(colours, 1)]
        for r, colours in enumerate(game.board, 1)
    ]
    widths = [1 + max(map(len, column)) for column in zip(*rows, strict=True)]
    heading = "".join(f" {c:>2}".ljust(width + 1) for c, width in enumerate(widths, 1))
    yield Text(f"   {heading.rstrip()}", "dim")
    for r, cells in enumerate(rows, 1):
        line = Text.assemble((f"{r:>2} |", "dim"))
        for text, width in zip(cells, widths, strict=True):
            text.align("left", width)
            line.append(text).append("|", "dim")
        yield line


def stacks_lines(replay: Replay, turns: range | None) -> Iterator[Text | str]:
    """The turns asked for, or else a short game whole and a long one's start and end."""
    game = replay.game
    refuse_above(game.size, _LARGEST_BOARD, "N, for a terminal", "try --json or -o FILE.svg")
    last = replay.last_turn
    parts = [replay.turns() if turns is None else turns]
    kept = -(-_MOVES_AT_EACH_END // len(game.pieces))
    if turns is None and last * len(game.pieces) > _WHOLE_UP_TO_MOVES and last > 2 * kept + 1:
        parts = [range(1, kept + 1), range(last - kept + 1, last + 1)]
    yield Text(
        "Cells: . white, r red, b blue. Pieces: 3> is piece 3 facing right. Stacks: bottom first.",
        "dim",
    )
    for i, part in enumerate(parts):
        if i:
            gap = f"{parts[0].stop}-{part.start - 1}"
            yield f"\n... turns {gap} are left out; hexstack show --turn {gap} shows them"
        yield from _turn_lines(replay, part)
    yield f"\n{replay.ending}"


def _turn_lines(replay: Replay, turns: range) -> Iterator[Text | str]:
    before = turns.start - 1
    yield Text(f"\nAfter turn {before}" if before else "\nStart", "bold")
    yield from board_lines(replay.game, replay.position_after(before))
    for turn, moves in groupby(replay.moves(turns), key=lambda move: move.turn):
        yield Text(f"\nTurn {turn}", "bold")
        for move in moves:
            yield f"  {move_sentence(move, replay.game.size)}"
        if turn == turns[-1]:
            yield Text("\nAt the end" if move.ends else f"\nAfter turn {turn}", "bold")
            yield from board_lines(replay.game, move.position)


def spiral_lines(n: int, progress: Callable[[float], None] | None = None) -> Iterator[Text | str]:
    q, r = unchecked_position(n)
    span = range(-_RADIUS, _RADIUS + 1)
    near = {(dq, dr): unchecked_number(q + dq, r + dr) for dq in span for dr in span}
    laid = {at: m for at, m in near.items() if m <= n and abs(sum(at)) <= _RADIUS}
    resources, counts = survey(laid.values(), progress)
    why = decide(n, resources, counts)

    def label(m: int) -> str:
        form = "[{}]" if m == n else "({})" if m in why.neighbours else "{}"
        return form.format(resources[m])

    # A long number does not fit a hexagon; its last digits tell the tiles apart.
    tiles = {
        at: (f"#{m}" if m < 10**6 else f"..{str(m)[-5:]}", label(m), _RESOURCE_STYLES[resources[m]])
        for at, m in laid.items()
    }
    return iter(
        [
            Text(f"Tile {n} gets resource {why.resource}.", "bold"),
            Text("Each hexagon: #tile, then resource. [ ] this tile, ( ) its neighbours.\n", "dim"),
            *_hexagons(tiles),
            "",
            *choice_sentences(why),
        ]
    )


def _hexagons(tiles: dict[tuple[int, int], tuple[str, str, str]]) -> Iterator[Text]:
    canvas: dict[tuple[int, int], tuple[str, str]] = {}
    for (q, r), (name, label, colour) in tiles.items():
        top, left = 4 * r + 2 * q, 9 * q
        for dy, dx, text, style in (
            (0, 2, "_" * 7, ""),
            (1, 1, "/" + " " * 7 + "\\", ""),
            (2, 0, "/" + " " * 9 + "\\", ""),
            (3, 0, "\\" + " " * 9 + "/", ""),
            (4, 1, "\\" + "_" * 7 + "/", ""),
            (2, 2, name.center(7), "dim"),
            (3, 2, label.center(7), f"bold {colour}"),
        ):
            canvas |= {
                (top + dy, left + dx + i): (c, style) for i, c in enumerate(text) if c != " "
            }
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*canvas, strict=True))
    for y in rows:
        line = Text.assemble(*(canvas.get((y, x), " ") for x in columns))
        line.rstrip()
        yield line
