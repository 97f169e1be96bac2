"""Lays the spiral step by step as the statement says, with the reason for every tile."""

from collections.abc import Callable, Iterator

from hexstack.spiral._explain import Explanation, decide
from hexstack.spiral._kernels import RESOURCES


def laying(
    last: int, change: Callable[[Explanation], Explanation] | None = None
) -> Iterator[Explanation]:
    """Lay tiles 1 to `last`. A model of a mistake passes `change`, which may alter each choice."""
    resources: dict[int, int] = {}
    counts = [0] * len(RESOURCES)
    for n in range(1, last + 1):
        choice = decide(n, resources, counts)
        if change:
            choice = change(choice)
        resources[n] = choice.resource
        counts[choice.resource - 1] += 1
        yield choice
