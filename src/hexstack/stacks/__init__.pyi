# Editors and type checkers read this, since they cannot follow the lazy imports.
from ._arrays import solve_arrays as solve_arrays
from ._game import Game as Game
from ._outcome import Outcome as Outcome
from ._outcome import outcome as outcome
from ._outcome import outcome_many as outcome_many
from ._parse import parse as parse
from ._random import random_arrays as random_arrays
from ._rules import Move as Move
from ._rules import Piece as Piece
from ._rules import trace as trace
from ._solve import solve as solve
from ._solve import solve_many as solve_many
