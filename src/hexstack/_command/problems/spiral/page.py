"""The data for the spiral's page. Its script draws the tiles, which as SVG would take megabytes.

Many tiles are explained in the same words, with other numbers. Such an explanation is a "kind", and
is stored once. A tile is then [kind, x, y, ...], followed by how many tiles earlier each of its
neighbours was laid.
"""

import re
from typing import Any

from hexstack._command.show.page import page
from hexstack._pictures import spiral as svg
from hexstack.spiral._explain import Explanation
from hexstack.spiral._geometry import STEPS, ring_end, ring_of

from .laying import explanations
from .words import choice_sentences


def _kind(why: Explanation) -> tuple[Any, ...]:
    """An explanation whose sentences have # for each tile number, and % for each count."""
    sentences = (re.sub(r"(?<=[Tt]ile )\d+", "#", text) for text in choice_sentences(why))
    forms = tuple(re.sub(r"(?<=used )\d[\d,]*", "%", text) for text in sentences)
    return why.resource, why.allowed, why.least_used, forms


def spiral_page(positions: list[svg.Point]) -> str:
    last, centres = len(positions), [svg.centre(q, r) for q, r in positions]
    steps = [svg.centre(q, r) for q, r in STEPS]  # the six offsets from a tile to a neighbour
    kinds: dict[tuple[Any, ...], int] = {}
    tiles = [
        [kinds.setdefault(_kind(why), len(kinds)), *centre, *(why.tile - n for n in why.neighbours)]
        for why, centre in zip(explanations(last), centres, strict=True)
    ]
    data = {
        "tiles": tiles,
        "kinds": list(kinds),
        "hexagon": svg.HEXAGON,
        "arrows": {f"{x},{y}": svg.arrowhead((-x, -y), (0, 0)) for x, y in steps},
        "fills": svg.RESOURCE_FILLS,
        "ringEnds": list(map(ring_end, range(ring_of(last) + 1))),
    }
    return page(__package__, svg.title(last), svg.framed(centres, iter(())), data)
