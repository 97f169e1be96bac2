"""The lessons whose games are laid out here, and not found by a search.

Most are built on one game, in which four *walkers* come to a cell from four sides. That is the only
way to end a game without carrying. A lesson adds one thing to it. Where it adds *bystanders*, they
never meet the walkers, so that a mistake in their moves cannot change the answer.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from hexstack._command.problems.stacks.board import STEP
from hexstack._common.cells import BLUE, WHITE, Cell
from hexstack.stacks import Game

RIGHT, LEFT, UP, DOWN = 1, 2, 3, 4
Start = tuple[int, int, int]
Moves = list[tuple[int, int]]


def walkers(centre: Cell, turns: int) -> list[Start]:
    """They reach the centre on that turn."""
    row, column = centre
    return [
        (row - turns * down, column - turns * across, way) for way, (down, across) in STEP.items()
    ]


def game(size: int, pieces: Sequence[Start], blue: Sequence[Cell] = ()) -> Game:
    lines = range(1, size + 1)
    return Game([[BLUE if (r, c) in blue else WHITE for c in lines] for r in lines], pieces)


def rotations(game: Game) -> Iterator[Game]:
    """The game's four rotations."""
    clockwise = {RIGHT: DOWN, DOWN: LEFT, LEFT: UP, UP: RIGHT}
    for _ in range(4):
        board = list(zip(*reversed(game.board), strict=True))
        pieces = [(column, game.size + 1 - row, clockwise[way]) for row, column, way in game.pieces]
        yield (game := Game(board, pieces))


def walkers_moves(turns: int) -> Moves:
    return list(product(range(1, turns + 1), range(1, 5)))


IN_ONE_TURN, IN_TWO_TURNS = walkers((3, 3), 1), walkers((4, 4), 2)
BYSTANDER = (5, 5, LEFT)
# Blue is never ahead of a piece or behind it, unless the board is transposed or shifted.
BESIDE_THE_PATHS = [(4, 3), (4, 5), (4, 6), (6, 3), (6, 5)]
# Pieces 3 and 4 meet in turn 1. In turn 2, they would break up the stack if the turn went on.
LATE_PAIR = [(2, 4, DOWN), (4, 2, RIGHT), (5, 4, UP), (4, 5, LEFT)]
THREE_AND_TWO = [(5, 6, DOWN), (6, 5, RIGHT), (7, 6, UP), (2, 3, DOWN), (3, 2, RIGHT)]
# Two pieces land on a third. It carries them towards the blue cell, on which a fourth stands.
THREE_BEFORE_BLUE = [(5, 6, DOWN), (7, 6, UP), (6, 6, RIGHT), (6, 7, UP)]


def made_games(bottom_only: bool) -> dict[str, tuple[list[Game], Moves]]:
    """By lesson: its games, and the turn and the piece of each move that uses its rule."""
    # If only bottom pieces move, no stack breaks up. A test that comes too late is then wrong only
    # if it looks at another cell, so a bystander has to move after the end.
    before_a_bystander = [game(6, [*IN_ONE_TURN, BYSTANDER])], [(1, 4)]
    before_a_break_up = [game(6, LATE_PAIR)], [(2, 2)]
    return {
        "one turn": (list(rotations(game(5, IN_ONE_TURN))), walkers_moves(1)),
        "two turns": ([game(7, IN_TWO_TURNS)], walkers_moves(2)),
        "board": ([game(8, walkers((5, 4), 2), BESIDE_THE_PATHS)], walkers_moves(2)),
        "fifth piece": ([game(6, [BYSTANDER, *IN_ONE_TURN])], [(1, 5)]),
        "ends in mid-turn": before_a_bystander if bottom_only else before_a_break_up,
        "two stacks": ([game(8, IN_TWO_TURNS + THREE_AND_TWO)], [(1, 9)]),
        "piece on blue ahead": ([game(8, IN_TWO_TURNS + THREE_BEFORE_BLUE, [(6, 7)])], [(1, 7)]),
    }
