"""The stacking-pieces game (BOJ 17837, "New Game 2", and 17780, "New Game")."""

from .._lazy import lazy_attributes
from ._game import Game
from ._parse import parse
from ._solve import solve, solve_many

__all__ = [
    "Game",
    "Move",
    "Outcome",
    "Piece",
    "outcome",
    "parse",
    "solve",
    "solve_arrays",
    "solve_many",
    "trace",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._arrays import solve_arrays
    from ._outcome import Outcome, outcome
    from ._rules import Move, Piece, trace
else:
    __getattr__, __dir__ = lazy_attributes(
        globals(),
        solve_arrays="_arrays",
        Outcome="_outcome",
        outcome="_outcome",
        Move="_rules",
        Piece="_rules",
        trace="_rules",
    )
