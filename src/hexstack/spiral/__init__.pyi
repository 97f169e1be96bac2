# Editors and type checkers read this, since they cannot follow the lazy imports.
from ._explain import Explanation as Explanation
from ._explain import explain as explain
from ._geometry import number as number
from ._geometry import position as position
from ._parse import parse as parse
from ._solve import counts as counts
from ._solve import sequence as sequence
from ._solve import tile as tile
from ._solve import tiles as tiles
