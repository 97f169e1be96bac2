"""The facts that describe one move, such as "lands on red". A set of facts is a bit mask."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from hexstack._common.cells import BLUE, RED, WHITE
from hexstack._common.checks import listed
from hexstack._common.game_limits import FULL_HEIGHT
from hexstack.stacks import Game, Move, Piece, Simulation, trace

from . import PIECES
from .board import STEP, WAYS


class _Situation(NamedTuple):
    rule: str
    facing: int
    load: int  # the piece and the pieces that it carries
    below: int
    there: int  # the pieces on the cell where it lands
    colour_left: int
    lands_on_red: bool
    edge_ahead: bool
    behind: int | None  # the colour, or None for the edge
    piece: str | None  # "first", "last", "tenth" (which is also last), or None
    outer: tuple[bool, bool, bool, bool]  # in the first row, last row, first column, last column


def _of_the_piece(now: _Situation) -> dict[str, bool]:
    return {
        "carries others": now.load > 1,
        "carries no others": now.load == 1,
        "carries exactly one other": now.load == 2,
        "carries two others": now.load == 3,
        "stands on other pieces": now.below > 0,
        "stands on two other pieces": now.below > 1,
        "stands on no other piece": now.below == 0,
        "starts its move on a blue cell": now.colour_left == BLUE,
        "starts its move on a red cell": now.colour_left == RED,
        "starts its move on a white cell": now.colour_left == WHITE,
        **{f"faces {word}": now.facing == way for way, word in WAYS.items()},
        "faces left or right": now.facing <= 2,
        "faces up or down": now.facing > 2,
        "has the number 1": now.piece == "first",
        "is the last to move in a turn": now.piece in ("last", "tenth"),
        f"has the number {PIECES[1]}": now.piece == "tenth",
    }


def _of_the_move(now: _Situation) -> dict[str, bool]:
    turns, moves = now.rule in ("turned", "blocked"), now.rule in ("white", "red", "turned")
    height = now.there + now.load if moves else 0
    lines = ("first row", "last row", "first column", "last column")
    return {
        "meets the edge": turns and now.edge_ahead,
        "meets a blue cell": turns and not now.edge_ahead,
        "turns round": turns,
        "moves without turning round": moves and not turns,
        "is blocked": now.rule == "blocked",
        "has the edge behind it": now.behind is None,
        "has a blue cell behind it": now.behind == BLUE,
        "is not at the bottom": now.rule == "not at the bottom",
        "moves": moves,
        "lands on red": now.lands_on_red,
        "lands on white": moves and not now.lands_on_red,
        "lands on other pieces": now.there > 0,
        "lands on exactly one other piece": now.there == 1,
        "lands on two or more pieces": now.there > 1,
        "lands on exactly two pieces": now.there == 2,
        "lands on three pieces": now.there == 3,
        "lands on an empty cell": moves and not now.there,
        **{f"is in or enters the {line}": at for line, at in zip(lines, now.outer, strict=True)},
        "ends the game": height >= FULL_HEIGHT,
        "makes a stack of exactly 4": height == 4,
        "makes a stack of 5 or more": height >= 5,
        "makes a stack of exactly 5": height == 5,
        "makes a stack of 6": height == 6,
    }


_BLANK = _Situation("", 0, 0, 0, 0, 0, False, False, False, None, (False,) * 4)
_FACTS = [*_of_the_piece(_BLANK), *_of_the_move(_BLANK)]


@cache
def _facts(now: _Situation) -> int:
    holds = [*_of_the_piece(now).values(), *_of_the_move(now).values()]
    return sum(held << bit for bit, held in enumerate(holds))


def _facts_of(board: Sequence[Sequence[int]], move: Move, mover: Piece) -> int:
    """`mover` is the piece before the move."""
    (row, column), (to_row, to_column) = move.source, move.target
    down, across = STEP[mover.direction]
    size, count = len(board), len(move.position)
    lowest = move.load[-1] if move.reversed else move.piece
    is_edge_behind = not (1 <= row - down <= size and 1 <= column - across <= size)
    last = "tenth" if count == PIECES[1] else "last"
    return _facts(
        _Situation(
            move.rule,
            mover.direction,
            len(move.load),
            mover.level,
            move.position[lowest - 1].level if move.target != move.source else 0,
            board[row - 1][column - 1],
            move.reversed,
            not (1 <= row + down <= size and 1 <= column + across <= size),
            None if is_edge_behind else board[row - down - 1][column - across - 1],
            last if move.piece == count else "first" if move.piece == 1 else None,
            (
                1 in (row, to_row),
                size in (row, to_row),
                1 in (column, to_column),
                size in (column, to_column),
            ),
        )
    )


def moves_with_facts(game: Game, bottom_only: bool, limit: int) -> Iterator[tuple[int, int, int]]:
    """The turn, the piece and the facts of each move, when the game is played correctly."""
    board, before = game.board, Simulation(game).position
    for move in trace(game, limit, bottom_only):
        yield move.turn, move.piece, _facts_of(board, move, before[move.piece - 1])
        before = move.position


def kinds_of_move(game: Game, bottom_only: bool, limit: int) -> set[int]:
    """A move's *kind* is the set of all its facts."""
    return {facts for _, _, facts in moves_with_facts(game, bottom_only, limit)}


def facts_named(phrases: str) -> int:
    """As in "turns round, lands on red"."""
    return sum(1 << _FACTS.index(phrase) for phrase in phrases.split(", ") if phrase)


def has_all(kind: int, facts: int) -> bool:
    """Whether a move of that kind has all these facts."""
    return kind & facts == facts


def single_facts(facts: int) -> list[int]:
    return [1 << bit for bit in range(facts.bit_length()) if facts >> bit & 1]


def subsets(facts: int, most: int) -> Iterator[int]:
    singles = single_facts(facts)
    return (sum(some) for count in range(1, most + 1) for some in combinations(singles, count))


def widened(facts: int) -> int:
    """The facts, with "others" in place of "exactly one other"."""
    for phrases in (
        ("carries exactly one other", "carries others"),
        ("lands on exactly one other piece", "lands on other pieces"),
    ):
        narrow, wide = map(facts_named, phrases)
        facts = facts & ~narrow | wide if facts & narrow else facts
    return facts


def in_words(facts: int) -> str:
    """As in "a piece carries others, turns round and lands on red"."""
    phrases = [phrase for bit, phrase in enumerate(_FACTS) if facts >> bit & 1]
    return f"a piece {listed(phrases)}"
