"""Moves, endings and the spiral's choices as plain sentences, in ASCII."""

from __future__ import annotations

from collections.abc import Sequence

from .._base.checks import counted
from ..spiral._explain import Explanation
from ..stacks import Move, Outcome
from ..stacks._rules import OPPOSITE, Cell, beside

WAYS = {1: "right", 2: "left", 3: "up", 4: "down"}


def listed(items: Sequence[object]) -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} and {last}" if rest else last


def stack_at(move: Move, cell: Cell) -> list[int]:
    """The pieces on a cell after the move, bottom first."""
    here = ((piece.level, i) for i, piece in enumerate(move.position, 1) if piece[:2] == cell)
    return [i for _, i in sorted(here)]


def move_sentence(move: Move, size: int) -> str:
    def obstacle(direction: int) -> str:
        cell = beside(move.source, direction)
        return "blue" if min(cell) >= 1 and max(cell) <= size else "the edge"

    if move.rule == "not at the bottom":
        return f"Piece {move.piece} is not at the bottom, so it stays."
    facing = move.position[move.piece - 1].direction
    start = f"Piece {move.piece}"
    if move.rule == "blocked":
        return (
            f"{start} meets {obstacle(OPPOSITE[facing])}, turns {WAYS[facing]}, "
            f"meets {obstacle(facing)} and stays."
        )
    riders = move.load[1:]
    goes = f"carries {listed(riders)}" if riders else "moves"
    if move.rule == "turned":
        start += f" meets {obstacle(OPPOSITE[facing])}, turns and"
    place = f"{'red' if move.reversed else 'white'} ({move.target[0]}, {move.target[1]})"
    flipped = ", which reverses the load" if riders and move.reversed else ""
    stack = stack_at(move, move.target)
    result = f": the stack is {' '.join(map(str, stack))}" if len(stack) > 1 else ""
    return f"{start} {goes} {WAYS[facing]} to {place}{flipped}{result}."


def ending_sentence(result: Outcome, max_turns: int | None) -> str:
    if result.status == "ends":
        return f"The game ends on turn {result.turn}, when a cell holds 4 or more pieces."
    if result.status == "undecided":
        return f"The game has not ended by turn {max_turns}, so the answer is -1."
    when = f"after turn {result.cycle_start}" if result.cycle_start else "at the start"
    return (
        f"The game never ends, so the answer is -1: the position {when} "
        f"comes back every {counted(result.period or 0, 'turn')}."
    )


def choice_sentences(why: Explanation) -> list[str]:
    """One for each step of the rule."""
    if why.neighbours:
        beside_it = listed([f"{resource} (tile {n})" for n, resource in why.neighbours.items()])
        barred = f"Beside tile {why.tile}: {beside_it}. That leaves {listed(why.allowed)}."
    else:
        barred = f"Tile {why.tile} has no neighbours yet, so any resource will do."
    used = ", ".join(f"{r} used {counted(why.counts[r - 1], 'time')}" for r in why.allowed)
    if why.rule == "least used":
        decided = f"{why.resource} is the least used, so it is laid."
    else:
        decided = f"{listed(why.least_used)} tie, so the lowest is laid: {why.resource}."
    return [barred, f"So far: {used}.", decided]
