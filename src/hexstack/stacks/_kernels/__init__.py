"""The game's kernels, compiled and in Python. Most assume that their input is legal."""

from functools import cache
from typing import TYPE_CHECKING

from hexstack._common.backend import backend_in_use


class Kernels:
    """The kernel functions of one backend. A backend is imported when it is first used."""

    def __init__(self, backend: str) -> None:
        if TYPE_CHECKING or backend == "python":
            from . import bulk_py as bulk
            from . import cycles_py as cycles
            from . import pack_py as pack
            from . import random_py as random
            from . import read_py as read
            from . import simulation_py as simulation
            from . import trace_py as trace
        else:
            from . import bulk_c as bulk
            from . import cycles_c as cycles
            from . import move_c, outcome_c  # noqa: F401  PyInstaller cannot see cimports
            from . import pack_c as pack
            from . import random_c as random
            from . import read_c as read
            from . import simulation_c as simulation
            from . import trace_c as trace

        self.answer = cycles.answer
        self.Stepper = simulation.Stepper
        self.moves = trace.moves
        self.positions_by_move = trace.positions
        self.bulk = bulk
        self.usable_vectors = bulk.usable_vectors
        self.most_threads = bulk.MOST_THREADS
        self.random_games = random.games
        self.parse = read.parse
        self.packed_games = read.packed_games
        self.pack_game = pack.pack_game
        self.pack_games = pack.pack_games
        self.pack_position = pack.pack_position
        self.gather = pack.gather


_kernels_of = cache(Kernels)


def kernels() -> Kernels:
    """The kernels of the backend that is in use."""
    return _kernels_of(backend_in_use())
