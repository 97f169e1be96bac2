"""Lays the spiral step by step, with the reason for every tile."""

from collections.abc import Callable, Iterator, Sequence

from hexstack import spiral
from hexstack.spiral._explain import Explanation, candidates, explained, laid_neighbours


def choose(n: int, beside: dict[int, int], counts: Sequence[int]) -> Explanation:
    """The rule, for neighbours and counts that only a mistake would give."""
    _, least_used = candidates(beside, counts)
    return explained(n, least_used[0], beside, counts)


def laying(last: int, change: Callable[[Explanation], Explanation]) -> Iterator[Explanation]:
    """Lay tiles 1 to `last`. `change` may alter each choice, as the model of a mistake does."""
    resources: dict[int, int] = {}
    counts = [0] * 5
    for n in range(1, last + 1):
        choice = change(choose(n, {m: resources[m] for m in laid_neighbours(n)}, counts))
        resources[n] = choice.resource
        counts[choice.resource - 1] += 1
        yield choice


def explanations(last: int) -> Iterator[Explanation]:
    """Of the tiles that the kernel lays."""
    laid = spiral.sequence(last)
    return laying(last, lambda choice: choice._replace(resource=laid[choice.tile - 1]))
