"""The registry. All that the commands know of a problem is in its folder."""

from typing import TYPE_CHECKING

from hexstack.stacks._vectors import vector_path

from .spiral import SpiralEntry
from .stacks import StacksEntry

if TYPE_CHECKING:
    from .parts import Entry

__all__ = ["ENTRIES", "PROBLEMS", "vector_path"]

ENTRIES: "list[Entry]" = [
    SpiralEntry("spiral", "3678"),
    StacksEntry("stacks", "17837", bottom_only=False),
    StacksEntry("stacks-bottom", "17780", bottom_only=True),
]
PROBLEMS = {entry.name: entry for entry in ENTRIES} | {entry.number: entry for entry in ENTRIES}
