"""Compares the log of moves that a solution printed on standard error with the correct moves."""

import re
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from hexstack._command.judge.findings import LogNote
from hexstack._command.judge.verdict import Trial
from hexstack._command.run.process import GAP
from hexstack.stacks import Game, Move, trace

from .words import move_sentence, stack_at

_STACK = r"[\[({][\d \t,]*[\])}]|\|[\d \t,]*"
LOG_LINE = (
    r"(?m)^[^\w\n]*move"
    + r"[ \t,:]+(-?\d{1,9})" * 4
    + rf"((?:[ \t,]*(?:{_STACK})){{0,2}})[^\w\n]*$\n?"
)
_ADD_STACKS = (
    "The log does not show which pieces were carried. To check that too, end each line with the "
    'stacks on the old cell and on the new cell after the move, as in "move 3 2 4 1 [5] [1, 2]".'
)


class _Line(NamedTuple):
    turn: int
    piece: int
    cell: tuple[int, int]
    stacks: list[list[int]]  # none, the new cell's, or the old cell's and the new cell's


def log_notes(failure: Trial[Game], bottom_only: bool) -> list[LogNote]:
    kept, gap, _ = failure.run.stderr.partition(GAP)
    found = re.findall(LOG_LINE, kept.rpartition("\n")[0] if gap else kept)
    if not found:
        return []
    moves = list(trace(failure.case, bottom_only=bottom_only))
    # A run that was cut off may have printed less than it played.
    is_whole = failure.ended_well and not gap
    return _compared(_counted_from_one(found, moves), moves, failure.case.size, is_whole)


def _lines(found: list[tuple[str, ...]], shifts: tuple[int, ...]) -> Iterator[_Line]:
    """`shifts` are added to the turn, the piece, the cell, and the pieces in the stacks."""
    turn, piece, cell, stacked = shifts
    for *fields, rest in found:
        t, p, row, column = map(int, fields)
        stacks = [
            [int(n[:9]) + stacked for n in re.findall(r"\d+", s)] for s in re.findall(_STACK, rest)
        ]
        yield _Line(t + turn, p + piece, (row + cell, column + cell), stacks)


def _counted_from_one(found: list[tuple[str, ...]], moves: list[Move]) -> list[_Line]:
    """Many solutions count some numbers from 0. The reading that is right for longest is taken."""
    right = {(move.turn, move.piece): move for move in moves}

    def agreement(shifts: tuple[int, ...]) -> tuple[int, bool, bool]:
        """How many lines agree; then whether the next has the right cell, and stacks its piece."""
        for i, line in enumerate(_lines(found, shifts)):
            move = right.get((line.turn, line.piece))
            if not move or _difference(line, move):
                return i, bool(move and move.target == line.cell), line.piece in chain(*line.stacks)
        return len(found), True, True

    return list(_lines(found, max(product((0, 1), repeat=4), key=agreement)))


def _difference(line: _Line, move: Move) -> str | None:
    if line.cell != move.target:
        return f"the solution has the piece on {line.cell}, but it should be on {move.target}"
    for cell, stack in zip((move.target, move.source), reversed(line.stacks), strict=False):
        if stack != stack_at(move, cell):
            return f"the solution has {stack} on {cell}, but it should be {stack_at(move, cell)}"
    return None


def _compared(log: list[_Line], moves: list[Move], size: int, is_whole: bool) -> list[LogNote]:
    """The notes claim only what the log shows. Without stacks, it hides a lost carried piece."""
    has_stacks = all(len(line.stacks) == 2 for line in log)
    advice = [] if has_stacks else [LogNote(_ADD_STACKS)]
    done = 0
    for move in moves:
        if done == len(log):
            break
        line, difference = log[done], None
        if line[:2] == move[:2]:
            difference = _difference(line, move)
            done += 1
        elif move.source != move.target:  # a solution may well print nothing for a piece that stays
            difference = f"the log skips it, and goes on with turn {line.turn}, piece {line.piece}"
        if difference:
            where = f"The first wrong move in the log is in turn {move.turn}, piece {move.piece}"
            mark = {move[:2]: "the first wrong move in the log"}
            sentence = f"{where}: {difference}. {move_sentence(move, size)}"
            return [LogNote(sentence, mark), *advice]
    last = log[done - 1] if done else moves[-1]
    agreed = f"is correct as far as turn {last.turn}, piece {last.piece}"
    if not has_stacks:
        return [LogNote(f"In the log, the cell of each moving piece {agreed}."), *advice]
    ending = ""
    if done < len(log):
        ending = " The game stops there, but the solution goes on."
    elif is_whole:
        ending = " The log ends there, so check how the solution ends and what it prints."
    return [LogNote(f"In the log, every cell and stack {agreed}.{ending}")]
