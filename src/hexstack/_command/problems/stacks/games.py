"""Random legal games, and the search for one that ends on a given turn."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hexstack._command.dice import Dice
from hexstack._common.cells import BLUE, RED, WHITE
from hexstack.stacks import Game, Simulation, parse, random_games, solve_many

from . import PIECES, SIZE

_BLUE_SHARES = (0.0, 0.05, 0.1, 0.1, 0.15, 0.2, 0.33)
_RED_SHARES = (0.1, 0.3, 0.5, 0.8)  # of the cells that are not blue
SHORT = 12  # turns; in a longer game nearly every kind of move occurs
_DRAWS_PER_SHAPE, _MOST_GAMES_PER_SHAPE = 40, 12
_BATCH = 128
_PATIENCE = 20  # after so many batches that come no closer, the search starts again
_SAMPLES = """
4 4 2 2 0 0 1 0 0 1 0 0 0 0 2 2 0 0 3 3 3 3 1 3 2 3 2 4 2 3
4 4 1 0 0 0 1 2 1 0 1 0 1 0 0 1 0 0 2 1 1 4 1 4 3 4 2 3 2 3
4 4 2 1 0 0 0 2 0 0 0 0 1 2 0 1 1 0 3 3 1 2 4 2 2 1 2 2 2 2
"""
_BOTTOM_SAMPLES = """
4 4 2 2 0 0 1 0 0 1 0 0 0 0 2 2 0 0 3 3 3 3 1 3 2 3 2 4 2 3
4 4 1 0 0 0 1 0 0 0 0 1 0 1 1 0 2 1 2 2 4 2 3 1 3 1 2 3 3 1
4 4 1 2 1 2 0 0 0 0 0 0 0 2 0 0 0 0 2 1 3 3 4 3 1 1 2 3 2 1
"""


class Shape(NamedTuple):
    """What a random game must have; None means random. `red` and `blue` are shares of all cells."""

    size: int | None = None
    pieces: int | None = None
    red: float | None = None
    blue: float | None = None


def random_game(dice: Dice, shape: Shape) -> Game:
    size = shape.size or dice.between(*SIZE)
    pieces = shape.pieces or dice.between(*PIECES)
    blue = dice.choice(_BLUE_SHARES) * (1 - (shape.red or 0)) if shape.blue is None else shape.blue
    red = dice.choice(_RED_SHARES) * (1 - blue) if shape.red is None else shape.red
    rolls = [[dice.fraction() for _ in range(size)] for _ in range(size)]
    board = [[BLUE if x < blue else RED if x < blue + red else WHITE for x in row] for row in rolls]
    cells = dice.sample(range(size * size), pieces)
    return Game(board, [(cell // size + 1, cell % size + 1, dice.between(1, 4)) for cell in cells])


def latest_ending(dice: Dice, shape: Shape, bottom_only: bool, tries: int) -> Game:
    """The one of `tries` games that ends last. Most answer -1, which wrong solutions print too."""
    games = [random_game(dice, shape) for _ in range(tries)]
    answers = solve_many(games, bottom_only=bottom_only, workers=1)
    return games[answers.index(max(answers))]


def ending_games(
    dice: Dice, shape: Shape, tries: int, bottom_only: bool, last: int, first: int = 1
) -> Iterator[Game]:
    """Draws `tries` random games, and keeps the games that end on turns `first` to `last`."""
    size, pieces = shape.size or dice.between(*SIZE), shape.pieces or dice.between(*PIECES)
    seed = dice.between(0, 1 << 40)
    games = random_games(tries, size=size, pieces=pieces, red=shape.red, blue=shape.blue, seed=seed)
    answers = solve_many(games, max_turns=last, bottom_only=bottom_only, workers=1)
    return (game for game, turn in zip(games, answers, strict=True) if turn >= first)


def short_games(dice: Dice, bottom_only: bool) -> Iterator[Game | None]:
    """A None follows each batch, so that the caller can check the time even if a batch is empty."""
    while True:
        size = dice.choice([4, 4, 4, 5, 5, 6, dice.between(*SIZE)])
        pieces = dice.between(PIECES[0] + min(size - SIZE[0], 4), PIECES[1])
        shape = Shape(size, pieces, dice.choice([0, 0.1, 0.3, 0.5]), dice.choice([0, 0.1, 0.25]))
        # A game of one turn seldom shows a mistake, so its pass would prove little.
        games = ending_games(dice, shape, _DRAWS_PER_SHAPE, bottom_only, SHORT, first=2)
        yield from islice(games, _MOST_GAMES_PER_SHAPE)
        yield None


def sample_games(bottom_only: bool) -> list[Game]:
    """Short enough to trace by hand: two that end, and one that soon repeats."""
    return parse(_BOTTOM_SAMPLES if bottom_only else _SAMPLES)


def started_after(game: Game, bottom_only: bool, turns: int) -> Game | None:
    """The position after that many turns, if it has no stack and so is a legal start."""
    simulation = Simulation(game, bottom_only)
    simulation.advance(turns)
    position = simulation.position
    if any(piece.level for piece in position):
        return None
    return Game(game.board, [piece[:3] for piece in position])


def search_ending_on(
    turn: int, dice: Dice, shape: Shape, bottom_only: bool
) -> Iterator[Game | int]:
    """Games that end on `turn`. After each batch comes the nearest end so far, or -1.

    About one random game in 150,000 ends on turn 1000, and far fewer with `bottom_only`. So the
    search makes small changes to the closest game so far. A game that ends too late is used too,
    by starting it from a later position.
    """
    closest, miss, stale, nearest = None, turn, 0, -1
    while True:
        if closest:
            games = [varied(closest, dice) for _ in range(_BATCH)]
        else:
            games = [random_game(dice, shape) for _ in range(_BATCH)]
        answers = solve_many(games, max_turns=2 * turn, bottom_only=bottom_only, workers=1)
        stale += 1
        for game, answer in dict(zip(games, answers, strict=True)).items():
            if found := _ending_on(turn, game, answer, bottom_only):
                yield found
                stale = _PATIENCE
                break
            if abs(answer - turn) <= miss:
                stale = stale if abs(answer - turn) == miss else 0
                closest, miss = game, abs(answer - turn)
        if stale >= _PATIENCE:
            closest, miss, stale = None, turn, 0
        nearest = min(nearest, *answers, key=lambda end: (end < 0, abs(end - turn)))
        yield nearest


def _ending_on(turn: int, game: Game, answer: int, bottom_only: bool) -> Game | None:
    if answer <= turn:
        return game if answer == turn else None
    return started_after(game, bottom_only, answer - turn)


def varied(game: Game, dice: Dice) -> Game:
    """With two cells swapped, which keeps the colour mix, or a piece moved or turned."""
    board, pieces = list(map(list, game.board)), list(game.pieces)
    for _ in range(dice.between(1, 2)):
        i = dice.between(0, len(pieces) - 1)
        row, column, r, c = (dice.between(0, game.size - 1) for _ in range(4))
        if dice.fraction() < 0.5:
            board[row][column], board[r][c] = board[r][c], board[row][column]
            continue
        old_row, old_column, _ = pieces[i]
        cell = dice.choice([(row + 1, column + 1), (row + 1, old_column), (old_row, column + 1)])
        is_free = all(piece[:2] != cell for piece in pieces)
        pieces[i] = (*(cell if is_free else (old_row, old_column)), dice.between(1, 4))
    return Game(board, pieces)
