"""Draws the spiral as SVG. Tiles are given in order, by their axial coordinates (q, r)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, starmap

from .svg import INK, document

MOST_TILES = 10_000
_NUMBERED_UP_TO = 1000

_HEX_RADIUS = 30
_HEX_HALF_HEIGHT = 26
_SIDES = "l-15 26h-30l-15-26 15-26h30z"
HEXAGON = f"M{_HEX_RADIUS} 0{_SIDES}"
RESOURCE_FILLS = ("#f6c453", "#8fcdf2", "#6fc7a3", "#e6a8d0", "#e9e4d8")

Point = tuple[int, int]


def centre(q: int, r: int) -> Point:
    return 3 * _HEX_RADIUS * q // 2, _HEX_HALF_HEIGHT * (2 * r + q)


def title(last: int) -> str:
    return f"The resource spiral up to tile {last}"


def framed(centres: list[Point], body: Iterator[str]) -> str:
    xs, ys = zip(*centres, strict=True)
    pad = _HEX_RADIUS + 10
    box = min(xs) - pad, min(ys) - pad, max(xs) - min(xs) + 2 * pad, max(ys) - min(ys) + 2 * pad
    return document(box, title(len(centres)), body)


def spiral_svg(positions: Sequence[Point], resources: bytes, marked: Iterable[int] = ()) -> str:
    """The last tile has a solid outline, and the `marked` tile numbers have dashed ones."""
    centres = list(starmap(centre, positions))

    def body() -> Iterator[str]:
        numbered = len(centres) <= _NUMBERED_UP_TO
        for n, ((x, y), resource) in enumerate(zip(centres, resources, strict=True), 1):
            labels = f'<text y="11" font-size="32">{resource}</text>'
            if numbered:
                labels = (
                    f'<text y="-8" font-size="12">{n}</text>'
                    f'<text y="16" font-size="24" font-weight="bold">{resource}</text>'
                )
            yield (
                f'<g class="tile" transform="translate({x} {y})"><path d="{HEXAGON}" '
                f'fill="{RESOURCE_FILLS[resource - 1]}" stroke="#fff" stroke-width="2"/>'
                f"{labels}</g>"
            )
        if numbered:
            yield f'<path d="{"".join(starmap(arrowhead, pairwise(centres)))}" fill="{INK}"/>'
        for x, y in (centres[n - 1] for n in marked):
            # Inside the tile, since two dashed lines on one border would look solid.
            yield (
                f'<path class="marked" transform="translate({x} {y}) scale(0.86)" d="{HEXAGON}" '
                f'fill="none" stroke="{INK}" stroke-width="2.5" stroke-dasharray="6 4"/>'
            )
        x, y = centres[-1]
        yield (
            f'<path class="last" d="M{x + _HEX_RADIUS} {y}{_SIDES}" fill="none" stroke="{INK}" '
            'stroke-width="3"/>'
        )

    return framed(centres, body())


def arrowhead(start: Point, end: Point) -> str:
    """The SVG path of a small arrow on the border between two tiles, given their centres."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    corners = (
        f"{x + along * dx - across * dy:.1f} {y + along * dy + across * dx:.1f}"
        for along, across in ((0.6, 0), (0.41, 0.07), (0.47, 0), (0.41, -0.07))
    )
    return f"M{' '.join(corners)}z"
