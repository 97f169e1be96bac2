"""One self-contained page that replays data. The rules stay in Python."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from ..spiral._explain import laying
from ..spiral._geometry import ring_end, ring_of
from . import svg
from .replay import Replay, refuse_above
from .words import choice_sentences, move_sentence

_MOST_MOVES = 100_000
_TALLEST_STACK = 6


def _page(kind: str, title: str, picture: str, data: dict[str, Any]) -> str:
    def asset(name: str) -> str:
        return files(__package__).joinpath("assets").joinpath(name).read_text(encoding="utf-8")

    return Template(asset("page.html")).substitute(
        title=escape(title),
        style=asset("page.css"),
        picture=picture,
        panel=asset(f"{kind}.html"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=asset("player.js") + asset(f"{kind}.js"),
    )


class _Phrasebook:
    """Sentences as lists of word numbers, which keeps 10,000 of them small."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def encode(self, sentence: str) -> list[int]:
        return [self.words.setdefault(word, len(self.words)) for word in sentence.split(" ")]


def stacks_page(replay: Replay, turns: range, title: str) -> str:
    game, count = replay.game, len(replay.game.pieces)
    refuse_above(len(turns) * count, _MOST_MOVES, "moves, for a page", "pick fewer with --turn")
    start = replay.position_after(turns.start - 1)
    picture = svg.board_svg(game, start)
    phrases = _Phrasebook()
    # Most moves recur, so each is stored once and the game is a list of their numbers.
    kinds: dict[tuple[Any, ...], int] = {}
    order = []
    for move in replay.moves(turns):
        places = tuple(number for i in move.load for number in (i, *move.position[i - 1]))
        sentence = tuple(phrases.encode(move_sentence(move, game.size)))
        order.append(kinds.setdefault((sentence, places), len(kinds)))
    data = {
        "start": start,
        "firstTurn": turns.start,
        "kinds": list(kinds),
        "order": order,
        "words": list(phrases.words),
        "ending": replay.ending,
        "reachesEnd": turns.stop > replay.last_turn,
        "cell": svg.CELL,
        "margin": svg.MARGIN,
        "angles": svg.ANGLES,
        "chips": [
            [svg.chip_place(level, height) for level in range(height)]
            for height in range(1, _TALLEST_STACK + 1)
        ],
    }
    return _page("stacks", title, picture, data)


def spiral_page(last: int) -> str:
    picture = svg.spiral_svg(last, zoomable=True)
    phrases = _Phrasebook()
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
    return _page("spiral", f"The resource spiral up to tile {last}", picture, data)
