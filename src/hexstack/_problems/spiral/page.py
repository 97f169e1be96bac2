"""The data of the spiral's page."""

from __future__ import annotations

from ..._show.page import Phrasebook, page
from ...spiral._explain import laying
from ...spiral._geometry import ring_end, ring_of
from . import svg
from .words import choice_sentences


def spiral_page(last: int) -> str:
    picture = svg.spiral_svg(last, zoomable=True)
    phrases = Phrasebook()
    tiles = [
        [
            why.resource,
            list(why.neighbours),
            why.counts,
            why.allowed,
            why.least_used,
            list(map(phrases.encode, choice_sentences(why))),
        ]
        for why in laying(last)
    ]
    data = {
        "tiles": tiles,
        "words": list(phrases.words),
        "fills": svg.RESOURCE_FILLS,
        "ringEnds": list(map(ring_end, range(ring_of(last)))),
        "zoomed": last > svg.NUMBERED_UP_TO,
    }
    return page(__package__, f"The resource spiral up to tile {last}", picture, data)
