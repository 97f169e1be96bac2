"""The registry. All that the commands know of a problem is in its folder."""

from .parts import Entry
from .spiral.entry import SpiralEntry
from .stacks.entry import StacksEntry

ENTRIES: list[Entry] = [
    SpiralEntry("spiral", "3678"),
    StacksEntry("stacks", "17837", bottom_only=False),
    StacksEntry("stacks-bottom", "17780", bottom_only=True),
]
PROBLEMS = {entry.name: entry for entry in ENTRIES} | {entry.number: entry for entry in ENTRIES}
