"""Boards and traces as text."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from rich.text import Text

from hexstack._command.judge.findings import Marks
from hexstack._command.shell import command_line
from hexstack._common.cells import stacks_of
from hexstack._common.checks import refuse_above
from hexstack.stacks import Game, Move

from .replay import Position, Replay
from .words import move_sentence

_LARGEST_BOARD = 30
_WHOLE_UP_TO_MOVES = 60
_MOVES_AT_EACH_END = 10
_ARROWS = {1: ">", 2: "<", 3: "^", 4: "v"}
_CELL_MARKS = ".rb"
_CELL_STYLES = ("", "bright_white on red", "bright_white on blue")


def board_lines(game: Game, position: Position) -> Iterator[Text]:
    stacks = stacks_of(position)

    def cell(row: int, column: int, colour: int) -> Text:
        stack = stacks.get((row, column), ())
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


def _key(game: Game) -> Text:
    refuse_above(game.size, _LARGEST_BOARD, "N, for a terminal", "try --json or -o FILE.svg")
    return Text(
        "Cells: . white, r red, b blue. Pieces: 3> is piece 3 facing right. Stacks: bottom first.",
        "dim",
    )


def move_lines(game: Game, before: Position, move: Move) -> Iterator[Text | str]:
    yield _key(game)
    yield Text(f"\nBefore the move, in turn {move.turn}", "bold")
    yield from board_lines(game, before)
    yield f"\n  {move_sentence(move, game.size)}"
    yield Text("\nAt the end" if move.ends else "\nAfter the move", "bold")
    yield from board_lines(game, move.position)


def stacks_lines(
    replay: Replay, turns: range | None, arguments: list[str] | None, marks: Marks | None = None
) -> Iterator[Text | str]:
    """The turns asked for; or a short game whole, and a long one's start, marked turns and end.

    `arguments` are the arguments of `hexstack show` that give this game, if it is in a file.
    """
    yield _key(replay.game)
    parts = _chosen_turns(replay, marks or {}) if turns is None else [turns]
    for i, part in enumerate(parts):
        if i:
            gap = f"{parts[i - 1].stop}-{part.start - 1}"
            if arguments:
                yield f"\n... turns {gap} are left out; this shows them:"
                yield f"    {command_line('show', *arguments, '--turn', gap)}"
            else:
                yield f"\n... turns {gap} are left out; the option --turn {gap} shows them"
        yield from _turn_lines(replay, part, marks or {})
    yield f"\n{replay.ending}"


def _chosen_turns(replay: Replay, marks: Marks) -> list[range]:
    last, count = replay.last_turn, len(replay.game.pieces)
    if last * count <= _WHOLE_UP_TO_MOVES:
        return [replay.turns()]
    kept = ceil(_MOVES_AT_EACH_END / count)
    wanted = {*range(1, kept + 1), *range(last - kept + 1, last + 1), *(turn for turn, _ in marks)}
    parts: list[range] = []
    for turn in sorted(turn for turn in wanted if 1 <= turn <= last):
        joins = parts and turn <= parts[-1].stop + 1  # one turn is not worth leaving out
        parts.append(range(parts.pop().start if joins else turn, turn + 1))
    return parts


def _turn_lines(replay: Replay, turns: range, marks: Marks) -> Iterator[Text | str]:
    before = turns.start - 1
    yield Text(f"\nAfter turn {before}" if before else "\nStart", "bold")
    yield from board_lines(replay.game, replay.position_after(before))
    for turn, moves in groupby(replay.moves(turns), key=lambda move: move.turn):
        yield Text(f"\nTurn {turn}", "bold")
        for move in moves:
            sentence, mark = move_sentence(move, replay.game.size), marks.get((turn, move.piece))
            yield Text(f"> {sentence}  <-- {mark}", "bold yellow") if mark else f"  {sentence}"
        if turn == turns[-1]:
            yield Text("\nAt the end" if move.ends else f"\nAfter turn {turn}", "bold")
            yield from board_lines(replay.game, move.position)
