"""The mistakes that people make with the spiral."""

from collections.abc import Callable, Sequence
from itertools import islice

from hexstack._command.judge.findings import Mistake
from hexstack.spiral._explain import Explanation
from hexstack.spiral._geometry import ring_end, ring_of

from . import TILE
from .laying import choose, laying
from .queries import Queries

Change = Callable[[Explanation], Explanation]


def _leaves_out_the_centre(choice: Explanation) -> Explanation:
    counts = (max(choice.counts[0] - 1, 0), *choice.counts[1:])
    return choose(choice.tile, choice.neighbours, counts)


def _leaves_rings_open(choice: Explanation) -> Explanation:
    n, ring = choice.tile, ring_of(choice.tile)
    if n != ring_end(ring):
        return choice
    first = ring_end(ring - 1) + 1
    return choose(n, {m: r for m, r in choice.neighbours.items() if m != first}, choice.counts)


def _highest_on_a_tie(choice: Explanation) -> Explanation:
    return choice._replace(resource=choice.least_used[-1])


def _highest_after_the_centre(choice: Explanation) -> Explanation:
    return _highest_on_a_tie(choice) if choice.tile > 1 else choice


_WRONG_CHOICES: list[tuple[str, Change]] = [
    ("did not count the first tile", _leaves_out_the_centre),
    ("did not compare a ring's last tile with its first", _leaves_rings_open),
    ("took the highest number on a tie", _highest_on_a_tie),
    ("took the highest number on a tie", _highest_after_the_centre),
]


def _mistake(name: str, change: Change) -> Mistake[Queries]:
    choices = laying(TILE[1], change)
    laid: list[int] = []

    def gives(queries: Queries, printed: Sequence[int]) -> bool:
        laid.extend(choice.resource for choice in islice(choices, max(max(queries) - len(laid), 0)))
        return [laid[n - 1] for n in queries] == list(printed)

    return Mistake(name, gives)


def mistakes() -> list[Mistake[Queries]]:
    return [_mistake(name, change) for name, change in _WRONG_CHOICES]
