"""Builds a replay page as one HTML file.

The page's script only shows steps that Python has recorded, so it repeats none of the rules.
"""

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

_SCRIPTS = ("elements.js", "camera.js", "turning.js", "address.js", "slider.js", "player.js")


def page(package: str, title: str, picture: str, data: dict[str, Any]) -> str:
    """Combine the shared player with one problem's own files, from `package`'s `assets` folder."""

    def asset(owner: str, name: str) -> str:
        return files(owner).joinpath("assets").joinpath(name).read_text(encoding="utf-8")

    return Template(asset(__package__, "page.html")).substitute(
        title=escape(title),
        style=asset(__package__, "page.css") + asset(package, "view.css"),
        picture=picture,
        now=asset(package, "now.html"),
        details=asset(package, "details.html"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script="".join(asset(__package__, name) for name in _SCRIPTS) + asset(package, "view.js"),
    )
