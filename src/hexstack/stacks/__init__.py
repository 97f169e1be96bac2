"""The stacking-pieces game (BOJ 17837, "New Game 2", and 17780, "New Game").

    Game(board, pieces)           a checked starting position
    parse(text)                   the games in the judge's format
    solve(game)                   the turn on which it ends, or -1
    outcome(game)                 whether it ends, repeats for ever, or is undecided
    trace(game)                   its moves, one by one
    Simulation(game)              the game in progress, to advance and to branch
    solve_many(games)             `solve` in bulk, on every core
    outcome_many(games)           `outcome` in bulk
    solve_arrays(boards, pieces)  `solve` in bulk, from NumPy arrays or other buffers
    random_games(count)           a list of seeded random games
    random_arrays(count)          the same games, as boards and pieces for `solve_arrays`

>>> solve(Game([[0] * 4] * 4, [(1, 1, 1), (1, 2, 1), (1, 3, 1), (4, 4, 3)]))
314
"""

from ._arrays import solve_arrays
from ._game import Game
from ._outcome import Outcome, outcome, outcome_many
from ._parse import parse
from ._position import Move, Piece
from ._random import random_arrays, random_games
from ._simulation import Simulation
from ._solve import solve, solve_many
from ._trace import trace

__all__ = [
    "Game",
    "Move",
    "Outcome",
    "Piece",
    "Simulation",
    "outcome",
    "outcome_many",
    "parse",
    "random_arrays",
    "random_games",
    "solve",
    "solve_arrays",
    "solve_many",
    "trace",
]
