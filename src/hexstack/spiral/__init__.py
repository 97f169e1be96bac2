"""The hexagonal resource spiral (BOJ 3678, "Settlers of Catan").

    tile(n)                   the resource of one tile
    tiles(numbers)            of many, from one pass
    sequence(count, start=1)  of consecutive tiles, as bytes
    stream(size, start=1)     of one window of tiles after another
    counts(numbers)           how often each resource occurs up to each tile
    explain(n)                why a tile gets its resource
    parse(text)               the tile numbers in the judge's format
    position(n), number(q, r) from a tile's number to its coordinates, and back

>>> tiles(parse("3  1 4 100"))
[1, 4, 5]
"""

from ._explain import Explanation, explain
from ._geometry import number, position
from ._parse import parse
from ._solve import counts, sequence, stream, tile, tiles

__all__ = [
    "Explanation",
    "counts",
    "explain",
    "number",
    "parse",
    "position",
    "sequence",
    "stream",
    "tile",
    "tiles",
]
