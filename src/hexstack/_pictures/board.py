"""Positions as SVG. The page shows this same drawing and moves its parts, found by class."""

from collections.abc import Iterator, Sequence

from hexstack._common.checks import refuse_above

from .svg import INK, document

Board = Sequence[Sequence[int]]
Position = Sequence[tuple[int, int, int, int]]  # each piece's row, column, direction and level

_RED, _BLUE = 1, 2
_FULL_HEIGHT = 4
LARGEST_BOARD = 50

CELL = 80
MARGIN = 32
_CHIP_WIDTH, _CHIP_HEIGHT = 56, 23
_FAINT, _MARK = "#5b6472", "#ffd23f"
_CELL_FILLS = ("#ffffff", "#f8c9c4", "#8db9ee")
ANGLES = {1: 0, 2: 180, 3: 270, 4: 90}


def stacks_of(position: Position) -> dict[tuple[int, int], tuple[int, ...]]:
    """The pieces on each occupied cell, bottom first."""
    stacks: dict[tuple[int, int], tuple[int, ...]] = {}
    for i, piece in sorted(enumerate(position, 1), key=lambda entry: entry[1][3]):
        stacks[piece[:2]] = (*stacks.get(piece[:2], ()), i)
    return stacks


def caption(turn: int, has_ended: bool) -> str:
    return f"Turn {turn}: the game ends" if has_ended else f"After turn {turn}" if turn else "Start"


def _cell(x: float, y: float, colour: int, side: float = CELL) -> str:
    """Red has a corner flag and blue is crossed, for readers who see no colour."""
    square = (
        f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{_CELL_FILLS[colour]}" '
        'stroke="#7d8694"/>'
    )
    if colour == _RED:
        return f'{square}<path d="M{x} {y}h{side / 4}L{x} {y + side / 4}z" fill="#c0362c"/>'
    if colour == _BLUE:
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
        is_full = len(stacks[row, column]) >= _FULL_HEIGHT
        fill, ink, rim = (_MARK, INK, INK) if is_full else (INK, "#fff", "#fff")
        yield (
            f'<g class="piece" transform="translate({_centre(column)} {_centre(row) + drop}) '
            f'scale({scale})" fill="{ink}"><rect x="{-_CHIP_WIDTH / 2}" y="{-_CHIP_HEIGHT / 2}" '
            f'width="{_CHIP_WIDTH}" height="{_CHIP_HEIGHT}" rx="6" fill="{fill}" '
            f'stroke="{rim}" stroke-width="1.2"/>'
            f'<text x="-10" y="6" font-size="{17 if i < 100 else 13}" font-weight="bold">{i}</text>'
            f'<path d="M8 0L0-7v4.5h-8v5h8V7z" transform="translate(15 0) '
            f'rotate({ANGLES[direction]})"/></g>'
        )


def board_svg(board: Board, position: Position, caption: str = "", legend: bool = True) -> str:
    refuse_above(size := len(board), LARGEST_BOARD, "N, for a picture", "try --json")
    edge = MARGIN + size * CELL
    width = max(edge + MARGIN // 2, 368 * legend)
    legend_scale = max(1, size // 3 / 2)  # a large board is shown smaller

    def body() -> Iterator[str]:
        numbers = range(1, size + 1)
        for labels in (
            (f'<text x="{_centre(i)}" y="{MARGIN - 9}">{i}</text>' for i in numbers),
            (f'<text x="{MARGIN / 2}" y="{_centre(i) + 6}">{i}</text>' for i in numbers),
        ):
            yield from (f'<g class="label" font-size="16" fill="{_FAINT}">', *labels, "</g>")
        for row, colours in enumerate(board):
            for column, colour in enumerate(colours):
                yield _cell(MARGIN + column * CELL, MARGIN + row * CELL, colour)
        yield from _pieces(position)
        if not legend:
            return
        yield (
            '<g class="label" font-size="14" text-anchor="start" '
            f'transform="translate({MARGIN} {edge}) scale({legend_scale})">'
        )
        for x, colour, name in ((0, _RED, "red: reverses"), (140, _BLUE, "blue: turns back")):
            yield _cell(x, 12, colour, side=20)
            yield f'<text x="{x + 27}" y="27">{name}</text>'
        yield f'<text y="58" font-size="17">{caption}</text></g>'

    title = f"{size} x {size} board, {len(position)} pieces. {caption}".strip()
    below = legend_scale * (72 if caption else 44) if legend else MARGIN // 4
    return document((0, 0, width, edge + below), title, body())


def notebook_svg(board: Board, position: Position, caption: str = "") -> str | None:
    """None where the board is too large for a picture."""
    return board_svg(board, position, caption) if len(board) <= LARGEST_BOARD else None
