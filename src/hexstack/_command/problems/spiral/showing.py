"""hexstack show spiral"""

from argparse import ArgumentTypeError
from collections.abc import Iterator

from rich.text import Text

from hexstack import spiral
from hexstack._command.arguments import Option, integer
from hexstack._command.show.progress import ProgressBar
from hexstack._common.checks import InputError, checked_int, refuse_above
from hexstack._pictures.spiral import MOST_TILES, spiral_svg
from hexstack.spiral._geometry import MAX_TILE

from .page import spiral_page
from .terminal import spiral_lines

_MOST_JSON_LINES = 10**7


class TileView:
    def __init__(self, n: int) -> None:
        self._n = n

    def text(self) -> Iterator[Text | str]:
        with ProgressBar(f"Laying {self._n:,} tiles") as progress:
            return spiral_lines(self._n, progress)

    def json(self) -> Iterator[str]:
        checked_int(self._n, "N, for a line a tile", 1, _MOST_JSON_LINES)
        for n, resource in enumerate(spiral.sequence(self._n), 1):
            yield f'{{"tile": {n}, "resource": {resource}}}'

    def svg(self) -> str:
        return spiral_svg(self._positions(), spiral.sequence(self._n))

    def page(self) -> str:
        return spiral_page(self._positions())

    def _positions(self) -> list[tuple[int, int]]:
        advice = "the terminal view shows any one tile"
        refuse_above(self._n, MOST_TILES, "N, for a picture", advice)
        return list(map(spiral.position, range(1, self._n + 1)))


class SpiralViewer:
    subject = "a tile"

    def options(self) -> list[Option]:
        return []

    def view(self, subject: str | None) -> TileView:
        try:
            return TileView(integer(1, MAX_TILE)(subject or ""))
        except ArgumentTypeError as error:
            raise InputError(f"N, the tile to show: {error}") from None
