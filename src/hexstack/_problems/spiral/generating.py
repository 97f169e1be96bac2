"""hexstack gen spiral"""

from __future__ import annotations

from ..._base.arguments import Option, bounded
from ..._base.dice import Dice
from ...spiral._parse import as_text
from . import QUERIES, TILE
from .queries import random_queries


class Generating:
    def __init__(self, name: str) -> None:
        self.name = name

    def options(self) -> list[Option]:
        return [bounded("--queries C", *QUERIES), bounded("--max-tile N", *TILE)]

    def text(self, dice: Dice, queries: int | None = None, max_tile: int | None = None) -> str:
        return as_text(random_queries(dice, queries, max_tile))
