"""Moves as plain sentences, in ASCII."""

from hexstack._common.cells import Cell
from hexstack._common.checks import listed
from hexstack.stacks import Move

from .board import OPPOSITE, WAYS, beside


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
            f"{start} meets {obstacle(OPPOSITE[facing])}, turns round to face {WAYS[facing]}, "
            f"and is blocked by {obstacle(facing)}, so it stays."
        )
    carried = move.load[1:]
    goes = f"moves {WAYS[facing]}"
    if carried:
        goes += f" with {'piece' if len(carried) == 1 else 'pieces'} {listed(carried)}"
    if move.rule == "turned":
        start += f" meets {obstacle(OPPOSITE[facing])}, turns round and"
    place = f"{'red' if move.reversed else 'white'} ({move.target[0]}, {move.target[1]})"
    flipped = ", which reverses their order" if carried and move.reversed else ""
    stack = stack_at(move, move.target)
    result = f": the stack is {' '.join(map(str, stack))}" if len(stack) > 1 else ""
    return f"{start} {goes} to {place}{flipped}{result}."


def waiting_sentence(end: Move) -> str:
    """Who had not moved yet in the last turn."""
    first, last = end.piece + 1, len(end.position)
    if first > last:
        return "That was the last move of the turn."
    link = "and" if first + 1 == last else "to"
    who = f"Piece {last}" if first == last else f"Pieces {first} {link} {last}"
    return f"{who} had not moved yet."
