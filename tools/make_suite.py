"""Writes the judge's two suites of games: python tools/make_suite.py

The search is seeded and counts tries, not seconds, so it writes the same files on any machine.
"""

from collections.abc import Callable, Iterator
from itertools import product

from cover import cover
from lessons import lessons

from hexstack._command.dice import Dice
from hexstack._command.problems.stacks import PIECES, SIZE
from hexstack._command.problems.stacks.games import (
    Shape,
    latest_ending,
    random_game,
    search_ending_on,
)
from hexstack._command.problems.stacks.judging import suite_file
from hexstack._command.problems.stacks.shrink import measure
from hexstack.stacks import Game, Piece, outcome, solve, trace

HEADING = """# Written by make_suite.py. Each line is a game and a name; answers are not stored.
# A lesson's game also has the lesson's key, and the moves that use its rule, as TURN:PIECE.
"""
MOST_GAMES_FOR_MUTATIONS = 130
LAST_TURNS = [1, 2, 3, 10, 11, 50, 100, 101, 127, 128, 255, 256, 257, 500, 501, 750, 900]
LAST_TURNS += [998, 999, 1000, 1001, 1002, 1024, 2000]

Named = Iterator[tuple[str, Game]]


def size_games(dice: Dice, bottom_only: bool) -> Named:
    """Long games, in which almost any mutation moves the end, for every N and K."""
    sizes, counts = (range(low, high + 1) for low, high in (SIZE, PIECES))
    for size, count in product(sizes, counts):
        yield f"n{size}-k{count}", latest_ending(dice, Shape(size, count), bottom_only, 3000)
    for name, red in (("all-white", 0.0), ("all-red", 1.0)):
        for size in SIZE:
            yield name, latest_ending(dice, Shape(size, 10, red, 0.0), bottom_only, 300)


def first(games: Iterator[Game | int], wanted: Callable[[Game], bool]) -> Game:
    return next(game for game in games if isinstance(game, Game) and wanted(game))


def turn_games(dice: Dice, bottom_only: bool) -> Named:
    def last_mover(game: Game) -> int:
        return list(trace(game, None, bottom_only))[-1].piece

    for turn in LAST_TURNS:
        games = search_ending_on(turn, dice, Shape(blue=0.1), bottom_only)
        yield f"ends-on-{turn}", first(games, bool)
    for turn in (999, 1000, 1001):
        # The counterexample for a wrong limit is this small board.
        small = Shape(6 if bottom_only else 4, 4)
        yield f"ends-on-{turn}", first(search_ending_on(turn, dice, small, bottom_only), bool)
        for piece in (1, 10):
            games = search_ending_on(turn, dice, Shape(12, 10, blue=0.1), bottom_only)
            game = first(games, lambda game: last_mover(game) == piece)  # noqa: B023
            yield f"ends-on-{turn}-by-piece-{piece}", game


def endless_games(dice: Dice, bottom_only: bool) -> Named:
    def drawn(shape: Shape) -> Iterator[Game]:
        while True:
            yield random_game(dice, shape)

    def seems_to_repeat(game: Game, seen: Callable[[Piece], object]) -> bool:
        if solve(game, bottom_only=bottom_only) < 0:
            return False
        moves = [move for move in trace(game, 1000, bottom_only) if move.piece == len(game.pieces)]
        positions = [tuple(map(seen, move.position)) for move in moves if not move.ends]
        return len(set(positions)) < len(positions)

    for size, count in zip(SIZE, PIECES, strict=True):
        yield "all-blue", random_game(dice, Shape(size, count, 0.0, 1.0))
        for blue in (0.0, 0.1, 0.4):
            games = drawn(Shape(size, count, blue=blue))
            yield "never", first(games, lambda g: outcome(g, 1000, bottom_only).status == "never")
    games = drawn(Shape(12, 10, blue=0.1))
    yield "undecided", first(games, lambda g: outcome(g, 5000, bottom_only).status == "undecided")
    # For solutions that stop at a repeat, and leave something out of the position.
    parts_seen: dict[str, Callable[[Piece], object]] = {
        "repeats-but-for-directions": lambda piece: (piece.row, piece.column, piece.level),
        "repeats-but-for-order": lambda piece: piece[:3],
    }
    for name, seen in parts_seen.items():
        yield name, next(game for game in drawn(Shape(4)) if seems_to_repeat(game, seen))


def suite_text(bottom_only: bool) -> str:
    taught = list(lessons(bottom_only))
    named = [
        entry
        for part in (size_games, turn_games, endless_games)
        for entry in part(Dice(part.__name__), bottom_only)
    ]
    # The lessons are left out of this, so that a change to them changes no other game.
    more = cover([game for _, game in named], MOST_GAMES_FOR_MUTATIONS, bottom_only)
    named += [("mutations", game) for game in more]
    named.sort(key=lambda entry: measure(entry[1], bottom_only))
    rows: list[tuple[object, ...]]
    rows = [
        (game, "lesson", key, " ".join(f"{turn}:{piece}" for turn, piece in moves))
        for game, (key, moves) in taught
    ]
    rows += [(game, name) for name, game in named]
    lines = (" | ".join(" ".join(str(field).split()) for field in row) for row in rows)
    return HEADING + "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    for bottom_only in (False, True):
        suite_file(bottom_only).write_bytes(suite_text(bottom_only).encode())
