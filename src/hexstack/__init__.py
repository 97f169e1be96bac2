"""Fast solvers for the resource spiral (BOJ 3678) and the stacking game (BOJ 17837, 17780)."""

from ._checks import InputError
from ._kernels import BACKEND
from ._lazy import lazy_attributes

__version__ = "0.1.0"
__all__ = ["BACKEND", "InputError", "spiral", "stacks"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import spiral, stacks
else:
    __getattr__, __dir__ = lazy_attributes(globals(), spiral="spiral", stacks="stacks")
