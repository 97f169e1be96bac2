"""Explains the resource that the kernel gave a tile."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, SupportsIndex

from hexstack._common.pickling import by_public_name

from ._geometry import checked_tile, neighbours, unchecked_position
from ._kernels import RESOURCES
from ._queries import with_counts
from ._walk import Progress, window

Resources = tuple[int, ...]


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

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the spiral up to this tile, or the repr where that is too large to draw."""
        from hexstack._pictures import spiral as picture  # only Jupyter needs it

        if self.tile > picture.MOST_TILES:
            return None
        positions = list(map(unchecked_position, range(1, self.tile + 1)))
        return picture.spiral_svg(positions, window(1, self.tile), marked=self.neighbours)

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)


def explain(n: SupportsIndex) -> Explanation:
    """Why a tile gets its resource. It takes as long as `counts([n])`. Jupyter draws it.

    Args:
        n: a tile number, 1 to 10**12.

    Raises:
        InputError: `n` is out of range or no integer.

    >>> why = explain(7)
    >>> why.neighbours, why.rule, why.resource
    ({1: 1, 2: 2, 6: 2}, 'lowest number', 3)
    """
    return survey(checked_tile(n))[0]


def survey(
    n: int, others: Iterable[int] = (), progress: Progress = None
) -> tuple[Explanation, dict[int, int]]:
    """Tile n's explanation, and the resources of it, its neighbours and `others`, from one pass."""
    beside = laid_neighbours(n)
    numbers = [n, *beside, *others]
    found, counts = with_counts(numbers, progress)
    resources = dict(zip(numbers, found, strict=True))
    before = list(counts[0])
    before[resources[n] - 1] -= 1  # the kernel's counts include tile n
    return explained(n, resources[n], {m: resources[m] for m in beside}, before), resources


def laid_neighbours(n: int) -> list[int]:
    return [neighbour for neighbour in neighbours(n) if neighbour < n]


def candidates(beside: dict[int, int], counts: Sequence[int]) -> tuple[Resources, Resources]:
    """The resources that the neighbours leave, and the least used of those."""
    allowed = tuple(resource for resource in RESOURCES if resource not in beside.values())
    least = min(counts[resource - 1] for resource in allowed)
    return allowed, tuple(resource for resource in allowed if counts[resource - 1] == least)


def explained(n: int, resource: int, beside: dict[int, int], counts: Sequence[int]) -> Explanation:
    """The steps that lead to a resource which has been chosen already."""
    allowed, rarest = candidates(beside, counts)
    # A tile has at most three laid neighbours, so they alone never decide.
    if len(rarest) == 1:
        return Explanation(n, resource, beside, tuple(counts), allowed, rarest, "least used")
    return Explanation(n, resource, beside, tuple(counts), allowed, rarest, "lowest number")
