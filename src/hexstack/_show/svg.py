"""Positions and spirals as SVG, with no script and no outside reference.

The page shows these same drawings and only moves their parts, found by class.
"""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from itertools import pairwise

from .. import spiral
from .._kernels.record import BLUE, RED
from ..stacks import Game
from ..stacks._rules import FULL_HEIGHT
from .replay import Position, Replay, refuse_above, stacks_of

LARGEST_BOARD = 50
MOST_TILES = 10_000
NUMBERED_UP_TO = 1000

CELL = 80
MARGIN = 32
_CHIP_WIDTH, _CHIP_HEIGHT = 56, 23
_INK, _FAINT, _MARK = "#1c2330", "#5b6472", "#ffd23f"
_CELL_FILLS = ("#ffffff", "#f8c9c4", "#8db9ee")
ANGLES = {1: 0, 2: 180, 3: 270, 4: 90}

_HEX_RADIUS = 30
_HEX_HALF_HEIGHT = 26
_HEXAGON = "l-15 26h-30l-15-26 15-26h30z"
RESOURCE_FILLS = ("#f6c453", "#8fcdf2", "#6fc7a3", "#e6a8d0", "#e9e4d8")


def _document(box: tuple[float, float, float, float], title: str, body: Iterator[str]) -> str:
    left, top, width, height = box
    scale = min(1, 2400 / width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img" fill="{_INK}" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">\n'
        f"<title>{escape(title)}</title>\n"
        f'<rect class="paper" x="{left}" y="{top}" width="{width}" height="{height}" '
        'fill="#fff"/>\n' + "\n".join(body) + "\n</svg>\n"
    )


def _cell(x: float, y: float, colour: int, side: float = CELL) -> str:
    """Red has a corner flag and blue is crossed, for readers who see no colour."""
    square = (
        f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{_CELL_FILLS[colour]}" '
        'stroke="#7d8694"/>'
    )
    if colour == RED:
        return f'{square}<path d="M{x} {y}h{side / 4}L{x} {y + side / 4}z" fill="#c0362c"/>'
    if colour == BLUE:
        cross = f"M{x} {y}l{side} {side}m0-{side}l-{side} {side}"
        return f'{square}<path d="{cross}" stroke="#2a62b0" stroke-width="1.5"/>'
    return square


def chip_place(level: int, height: int) -> tuple[float, float]:
    """How far below its cell's centre a piece is drawn, and its scale, so that any stack fits."""
    scale = min(1.25, (CELL - 6) / (height * _CHIP_HEIGHT))
    return round(((height - 1) / 2 - level) * _CHIP_HEIGHT * scale, 1), round(scale, 2)


def _centre(index: int) -> float:
    return MARGIN + (index - 0.5) * CELL


def _pieces(position: Position) -> Iterator[str]:
    stacks = stacks_of(position)
    for i, (row, column, direction, level) in enumerate(position, 1):
        drop, scale = chip_place(level, len(stacks[row, column]))
        is_full = len(stacks[row, column]) >= FULL_HEIGHT
        fill, ink, rim = (_MARK, _INK, _INK) if is_full else (_INK, "#fff", "#fff")
        yield (
            f'<g class="piece" transform="translate({_centre(column)} {_centre(row) + drop}) '
            f'scale({scale})" fill="{ink}"><rect x="{-_CHIP_WIDTH / 2}" y="{-_CHIP_HEIGHT / 2}" '
            f'width="{_CHIP_WIDTH}" height="{_CHIP_HEIGHT}" rx="6" fill="{fill}" '
            f'stroke="{rim}" stroke-width="1.2"/>'
            f'<text x="-10" y="6" font-size="{17 if i < 100 else 13}" font-weight="bold">{i}</text>'
            f'<path d="M8 0L0-7v4.5h-8v5h8V7z" transform="translate(15 0) '
            f'rotate({ANGLES[direction]})"/></g>'
        )


def board_svg(game: Game, position: Position, caption: str = "") -> str:
    refuse_above(game.size, LARGEST_BOARD, "N, for a picture", "try --json")
    edge = MARGIN + game.size * CELL
    width = max(edge + MARGIN // 2, 368)
    legend_scale = max(1, game.size // 3 / 2)  # a large board is shown smaller

    def body() -> Iterator[str]:
        yield f'<g class="label" font-size="16" fill="{_FAINT}">'
        for i in range(1, game.size + 1):
            yield f'<text x="{_centre(i)}" y="{MARGIN - 9}">{i}</text>'
            yield f'<text x="{MARGIN / 2}" y="{_centre(i) + 6}">{i}</text>'
        yield "</g>"
        for row, colours in enumerate(game.board):
            for column, colour in enumerate(colours):
                yield _cell(MARGIN + column * CELL, MARGIN + row * CELL, colour)
        yield from _pieces(position)
        yield (
            '<g class="label" font-size="14" text-anchor="start" '
            f'transform="translate({MARGIN} {edge}) scale({legend_scale})">'
        )
        for x, colour, name in ((0, RED, "red: reverses"), (140, BLUE, "blue: turns back")):
            yield _cell(x, 12, colour, side=20)
            yield f'<text x="{x + 27}" y="27">{name}</text>'
        yield f'<text y="58" font-size="17">{escape(caption)}</text></g>'

    title = f"{game.size} x {game.size} board, {len(position)} pieces. {caption}".strip()
    return _document((0, 0, width, edge + legend_scale * (72 if caption else 44)), title, body())


def position_svg(replay: Replay, turn: int) -> str:
    caption = f"After turn {turn}" if turn else "Start"
    if turn and turn == replay.outcome.turn:
        caption = f"Turn {turn}: the game ends"
    return board_svg(replay.game, replay.position_after(turn), caption)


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
            yield f'<path d="{"".join(_arrowheads(centres))}" fill="{_INK}"/>'
        x, y = centres[-1]
        yield (
            f'<path class="last" d="M{x + 30} {y}{_HEXAGON}" fill="none" stroke="{_INK}" '
            'stroke-width="3"/>'
        )

    return _document(box, f"The resource spiral up to tile {last}", body())


def _arrowheads(centres: list[tuple[int, int]]) -> Iterator[str]:
    """A dart across the border from each tile to the next."""
    for (x, y), (next_x, next_y) in pairwise(centres):
        dx, dy = next_x - x, next_y - y
        corners = (
            f"{x + along * dx - across * dy:.1f} {y + along * dy + across * dx:.1f}"
            for along, across in ((0.6, 0), (0.41, 0.07), (0.47, 0), (0.41, -0.07))
        )
        yield f"M{' '.join(corners)}z"
