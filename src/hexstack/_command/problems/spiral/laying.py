"""Lays the spiral by the written-out rule, with the reason for every tile."""

from collections.abc import Callable, Iterator

from hexstack.spiral._explain import Explanation, decide
from hexstack.spiral._kernels import RESOURCES


def laying(
    last: int, slip: Callable[[Explanation], Explanation] | None = None
) -> Iterator[Explanation]:
    """Lay tiles 1 to `last` by the rule alone. `slip` may alter each choice, as a mistake does."""
    resources: dict[int, int] = {}
    counts = [0] * len(RESOURCES)
    for n in range(1, last + 1):
        choice = decide(n, resources, counts)
        if slip:
            choice = slip(choice)
        resources[n] = choice.resource
        counts[choice.resource - 1] += 1
        yield choice
