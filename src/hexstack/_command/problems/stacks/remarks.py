"""What one failure shows by itself: where a log of moves leaves the right play, or why it hangs."""

import re

from hexstack._command.judge.clues import Clue
from hexstack._command.judge.verdict import Trial, Verdict
from hexstack.stacks import Game, Move, trace

from .words import move_sentence

_LOG_LINE = re.compile(r"(?m)^\W*move" + r"[ \t,:]+(-?\d{1,9})" * 4 + r"\W*?$")

Log = list[tuple[int, ...]]  # turn, piece, row, column


def remarks(failure: Trial[Game], bottom_only: bool) -> list[Clue[Game]]:
    log = [tuple(map(int, fields)) for fields in _LOG_LINE.findall(failure.run.stderr)]
    hangs = failure.verdict is Verdict.TLE
    moves = list(trace(failure.case, bottom_only=bottom_only)) if log or hangs else []
    if log:
        return [_first_difference(_counted_from_one(log, moves), moves, failure.case.size)]
    if hangs and all(move.source == move.target for move in moves[-len(failure.case.pieces) :]):
        return [Clue("In this game every piece ends up stuck. Is the turn limit tested even then?")]
    return []


def _counted_from_one(log: Log, moves: list[Move]) -> Log:
    """Many solutions count some of these from 0. The reading that agrees for longest is taken."""
    right = [(move.turn, move.piece, *move.target) for move in moves]
    known = set(right)

    def agreement(reading: Log) -> int:
        return next((i for i, line in enumerate(reading) if line not in known), len(reading))

    shifts = [(t, p, c, c) for t in (0, 1) for p in (0, 1) for c in (0, 1)]
    readings = ([tuple(map(int.__add__, line, shift)) for line in log] for shift in shifts)
    return max(readings, key=agreement)


def _first_difference(log: Log, moves: list[Move], size: int) -> Clue[Game]:
    def pointing_at(move: Move, sentence: str) -> Clue[Game]:
        return Clue(sentence, marks=lambda _: {move[:2]: "the first move that differs"})

    done = 0
    for move in moves:
        line = log[done] if done < len(log) else None
        start = f"The first move that differs is in turn {move.turn}, piece {move.piece}"
        should = move_sentence(move, size)
        if line and line[:2] == move[:2]:
            if line[2:] != move.target:
                found = f"the solution has it on ({line[2]}, {line[3]}), not on {move.target}"
                return pointing_at(move, f"{start}: {found}. {should}")
            done += 1
        # A solution may well print nothing for a piece that stays, or return before the last line.
        elif move.source != move.target and (line or not move.ends):
            found = (
                f"the next line is for turn {line[0]}, piece {line[1]}" if line else "the log ends"
            )
            return pointing_at(move, f"{start}, where {found}. {should}")
    last = moves[-1]
    if done < len(log):
        return pointing_at(
            last,
            f"Every move is right up to turn {last.turn}, piece {last.piece}. "
            "Play stops there, and the solution goes on.",
        )
    return Clue("Every move that it printed is right, so look at how it ends and what it prints.")
