"""The spiral as SVG."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ... import spiral
from ..._base.checks import refuse_above
from ..._show.svg import INK, document

MOST_TILES = 10_000
NUMBERED_UP_TO = 1000

_HEX_RADIUS = 30
_HEX_HALF_HEIGHT = 26
_HEXAGON = "l-15 26h-30l-15-26 15-26h30z"
RESOURCE_FILLS = ("#f6c453", "#8fcdf2", "#6fc7a3", "#e6a8d0", "#e9e4d8")


def hex_centre(n: int) -> tuple[int, int]:
    q, r = spiral.position(n)
    return 3 * _HEX_RADIUS * q // 2, _HEX_HALF_HEIGHT * (2 * r + q)


def spiral_svg(last: int, zoomable: bool = False) -> str:
    refuse_above(last, MOST_TILES, "N, for a picture", "the terminal view shows any one tile")
    centres = list(map(hex_centre, range(1, last + 1)))
    xs, ys = zip(*centres, strict=True)
    pad = _HEX_RADIUS + 10
    box = min(xs) - pad, min(ys) - pad, max(xs) - min(xs) + 2 * pad, max(ys) - min(ys) + 2 * pad

    def body() -> Iterator[str]:
        numbered = zoomable or last <= NUMBERED_UP_TO
        for n, ((x, y), resource) in enumerate(zip(centres, spiral.sequence(last), strict=True), 1):
            labels = f'<text y="11" font-size="32">{resource}</text>'
            if numbered:
                labels = (
                    f'<text y="-8" font-size="12">{n}</text>'
                    f'<text y="16" font-size="24" font-weight="bold">{resource}</text>'
                )
            yield (
                f'<g class="tile" transform="translate({x} {y})"><path d="M30 0{_HEXAGON}" '
                f'fill="{RESOURCE_FILLS[resource - 1]}" stroke="#fff" stroke-width="2"/>'
                f"{labels}</g>"
            )
        if numbered and not zoomable:
            yield f'<path d="{"".join(_arrowheads(centres))}" fill="{INK}"/>'
        x, y = centres[-1]
        yield (
            f'<path class="last" d="M{x + 30} {y}{_HEXAGON}" fill="none" stroke="{INK}" '
            'stroke-width="3"/>'
        )

    return document(box, f"The resource spiral up to tile {last}", body())


def _arrowheads(centres: list[tuple[int, int]]) -> Iterator[str]:
    """A dart across the border from each tile to the next."""
    for (x, y), (next_x, next_y) in pairwise(centres):
        dx, dy = next_x - x, next_y - y
        corners = (
            f"{x + along * dx - across * dy:.1f} {y + along * dy + across * dx:.1f}"
            for along, across in ((0.6, 0), (0.41, 0.07), (0.47, 0), (0.41, -0.07))
        )
        yield f"M{' '.join(corners)}z"
