"""One self-contained page that replays data. The rules stay in Python."""

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

_SCRIPTS = ("elements.js", "camera.js", "address.js", "player.js")


def page(package: str, title: str, picture: str, data: dict[str, Any]) -> str:
    """The shared player around the texts, style and view in a package's `assets` folder."""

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
