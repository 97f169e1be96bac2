"""The game's kernels, compiled and in Python. Most assume that their input is legal."""

from functools import cache
from typing import TYPE_CHECKING

from hexstack._common.backend import backend_in_use, loading_compiled_kernels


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
            with loading_compiled_kernels():
                import hexstack.stacks._kernels.bulk_c as bulk
                import hexstack.stacks._kernels.cycles_c as cycles
                import hexstack.stacks._kernels.move_c  # PyInstaller cannot see cimports
                import hexstack.stacks._kernels.outcome_c  # noqa: F401
                import hexstack.stacks._kernels.pack_c as pack
                import hexstack.stacks._kernels.random_c as random
                import hexstack.stacks._kernels.read_c as read
                import hexstack.stacks._kernels.simulation_c as simulation
                import hexstack.stacks._kernels.trace_c as trace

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
