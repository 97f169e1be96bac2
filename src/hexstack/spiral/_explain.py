"""The spiral's rule written out tile by tile, to explain a tile's resource."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, SupportsIndex

from hexstack._common.pickling import by_public_name

from ._geometry import checked_tile, neighbours
from ._kernels import RESOURCES
from ._walk import survey


class Explanation(NamedTuple):
    """Why a tile got its resource.

    `neighbours` maps the tiles already laid beside it to their resources. `counts[i]` is how often
    resource i + 1 was used before it. `allowed` is what the neighbours leave, `least_used` the
    rarest of those, and `rule` the step that decided.

    >>> explain(7).allowed
    (3, 4, 5)
    """

    tile: int
    resource: int
    neighbours: dict[int, int]
    counts: tuple[int, ...]
    allowed: tuple[int, ...]
    least_used: tuple[int, ...]
    rule: Literal["least used", "lowest number"]

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)


def explain(n: SupportsIndex) -> Explanation:
    """Why a tile gets its resource. It takes as long as `tiles([n])`.

    Args:
        n: a tile number, 1 to 10**12.

    Raises:
        InputError: `n` is out of range or no integer.

    >>> why = explain(7)
    >>> why.neighbours, why.rule, why.resource
    ({1: 1, 2: 2, 6: 2}, 'lowest number', 3)
    """
    n = checked_tile(n)
    return decide(n, *survey([n, *laid_neighbours(n)]))


def laid_neighbours(n: int) -> list[int]:
    return [neighbour for neighbour in neighbours(n) if neighbour < n]


def decide(n: int, resources: Mapping[int, int], counts: Sequence[int]) -> Explanation:
    return choose(n, {tile: resources[tile] for tile in laid_neighbours(n)}, counts)


def choose(n: int, beside: dict[int, int], counts: Sequence[int]) -> Explanation:
    # A tile has at most three laid neighbours, so they alone never decide.
    allowed = tuple(resource for resource in RESOURCES if resource not in beside.values())
    least = min(counts[resource - 1] for resource in allowed)
    rarest = tuple(resource for resource in allowed if counts[resource - 1] == least)
    if len(rarest) == 1:
        return Explanation(n, rarest[0], beside, tuple(counts), allowed, rarest, "least used")
    return Explanation(n, rarest[0], beside, tuple(counts), allowed, rarest, "lowest number")
