"""Fast solvers for the resource spiral (BOJ 3678) and the stacking game (BOJ 17837, 17780).

    spiral           tile, tiles, sequence, stream, counts, explain, parse, position, number
    stacks           Game, parse, solve, outcome, trace, Simulation, and the bulk forms
    arrays           the same work with NumPy in and out; `from hexstack import arrays`
    BACKEND          the default backend: "cython" or "python"
    use_backend      a `with` block that chooses a backend
    current_backend  the backend that is in use now
    InputError       what bad input raises

>>> from hexstack import spiral
>>> spiral.tile(100)
5
"""

from . import spiral, stacks
from ._common.backend import BACKEND, current_backend, use_backend
from ._common.checks import InputError

__version__ = "0.2.0"
__all__ = ["BACKEND", "InputError", "current_backend", "spiral", "stacks", "use_backend"]
