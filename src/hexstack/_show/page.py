"""One self-contained page that replays data. The rules stay in Python."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any


def page(package: str, title: str, picture: str, data: dict[str, Any]) -> str:
    """The shared player around the panel, style and view in a package's `assets` folder."""

    def asset(owner: str, name: str) -> str:
        return files(owner).joinpath("assets").joinpath(name).read_text(encoding="utf-8")

    return Template(asset(__package__, "page.html")).substitute(
        title=escape(title),
        style=asset(__package__, "page.css"),
        picture=picture,
        panel=asset(package, "panel.html"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=asset(__package__, "player.js") + asset(package, "view.js"),
    )


class Phrasebook:
    """Sentences as lists of word numbers, which keeps 10,000 of them small."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def encode(self, sentence: str) -> list[int]:
        return [self.words.setdefault(word, len(self.words)) for word in sentence.split(" ")]
