"""The registry. All that the commands know of a problem is in its folder.

A folder has four modules, so that a command imports only its own: `solving`, `showing`,
`generating` and `judging`. Each has a class of that name; `parts.py` says what they offer.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Entry:
    def __init__(self, name: str, number: str, folder: str, **variant: object) -> None:
        self.name, self.number, self._folder, self._variant = name, number, folder, variant

    def part(self, name: str) -> Any:
        path = f"{__name__}.{self._folder}.{name}"
        __import__(path)
        return getattr(sys.modules[path], name.capitalize())(self.name, **self._variant)


ENTRIES = [
    Entry("spiral", "3678", "spiral"),
    Entry("stacks", "17837", "stacks", bottom_only=False),
    Entry("stacks-bottom", "17780", "stacks", bottom_only=True),
]
PROBLEMS = {entry.name: entry for entry in ENTRIES} | {entry.number: entry for entry in ENTRIES}
