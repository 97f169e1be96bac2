"""The hexagonal resource spiral (BOJ 3678, "Settlers of Catan")."""

from .._lazy import lazy_attributes
from ._geometry import number, position
from ._parse import parse
from ._solve import sequence, tile, tiles

__all__ = ["Explanation", "explain", "number", "parse", "position", "sequence", "tile", "tiles"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._explain import Explanation, explain
else:
    __getattr__, __dir__ = lazy_attributes(globals(), Explanation="_explain", explain="_explain")
