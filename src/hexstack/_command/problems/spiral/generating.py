"""hexstack gen spiral"""

from hexstack._command.arguments import Option, bounded
from hexstack._command.dice import Dice

from . import QUERIES, TILE
from .queries import as_text, random_queries


class SpiralInputMaker:
    def options(self) -> list[Option]:
        return [
            bounded("--queries C", "the number of queries", *QUERIES),
            bounded("--max-tile N", "the highest tile to ask for", *TILE),
        ]

    def text(self, dice: Dice, queries: int | None = None, max_tile: int | None = None) -> str:
        return as_text(random_queries(dice, queries, max_tile))
