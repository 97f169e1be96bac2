"""Fast solvers for the resource spiral (BOJ 3678) and the stacking game (BOJ 17837, 17780).

    spiral        tile, tiles, sequence, counts, explain, parse, position, number
    stacks        Game, parse, solve, outcome, trace, and their bulk forms
    BACKEND       "cython" or "python"
    InputError    what bad input raises

>>> from hexstack import spiral
>>> spiral.tile(100)
5
"""

from ._base import lazy_attributes as _lazy_attributes

__version__ = "0.1.0"
__all__ = ["BACKEND", "InputError", "spiral", "stacks"]


class InputError(ValueError):
    """A value, a text or a file that hexstack refuses. The message names the place and cause.

    >>> spiral.tile(0)
    Traceback (most recent call last):
    hexstack.InputError: tile number: found 0, expected 1 to 1,000,000,000,000
    """


__getattr__, __dir__ = _lazy_attributes(globals(), spiral="spiral", stacks="stacks")

try:
    from ._kernels import BACKEND
except ImportError:
    from ._cli import is_starting as _command_is_starting

    if not _command_is_starting():  # it would have no chance to say this in one line
        raise
