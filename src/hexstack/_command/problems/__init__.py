"""The list of problems. The commands reach a problem only through its entry here."""

from typing import TYPE_CHECKING

from .spiral import SpiralEntry
from .stacks import StacksEntry

if TYPE_CHECKING:
    from .parts import Entry

ENTRIES: "list[Entry]" = [
    SpiralEntry("spiral", "3678"),
    StacksEntry("stacks", "17837", bottom_only=False),
    StacksEntry("stacks-bottom", "17780", bottom_only=True),
]
PROBLEMS = {entry.name: entry for entry in ENTRIES} | {entry.number: entry for entry in ENTRIES}
