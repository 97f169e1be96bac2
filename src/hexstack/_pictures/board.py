"""Draws a game's position as SVG.

The replay page embeds this same drawing, and its script finds the parts to move by their class.
A "chip" is the drawing of one piece: a rounded box with the piece's number and an arrow.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from hexstack._common.cells import BLUE, RED, stacks_of
from hexstack._common.checks import refuse_above
from hexstack._common.game_limits import FULL_HEIGHT

from .svg import INK, document

Board = Sequence[Sequence[int]]
Position = Sequence[tuple[int, int, int, int]]  # each piece's row, column, direction and level

LARGEST_BOARD = 50

CELL = 80
MARGIN = 32
_LEGEND_WIDTH = 368
_CHIP_WIDTH, _CHIP_HEIGHT = 56, 23
_SCALE_OF_THREE = 1.07  # that of the chips in a stack of three
_FLATTEST = 0.625  # the digits fill a box that is flattened this much
_FAINT, _MARK = "#5b6472", "#ffd23f"
_CELL_FILLS = ("#ffffff", "#f8c9c4", "#8db9ee")
ANGLES = {1: 0, 2: 180, 3: 270, 4: 90}


def caption(turn: int, has_ended: bool) -> str:
    return f"Turn {turn}: the game ends" if has_ended else f"After turn {turn}" if turn else "Start"


def _cell(x: float, y: float, colour: int, side: float = CELL) -> str:
    """A red cell also has a corner flag and a blue cell a cross, to be told without colour."""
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


def chip_place(level: int, height: int) -> tuple[float, float, float]:
    """How to draw the chip at one level of a stack, so that the whole stack fits in its cell.

    Returns the chip's distance below the cell's centre, its scale, and a further factor that
    flattens its box and shrinks its arrow. A tall stack is flattened first, and scaled down only
    when the digits fill their boxes, so that they stay readable.
    """
    room = min(1.25, (CELL - 6) / (height * _CHIP_HEIGHT))  # as a multiple of a chip's height
    scale = min(max(room, _SCALE_OF_THREE), room / _FLATTEST)
    drop = ((height - 1) / 2 - level) * _CHIP_HEIGHT * room
    return round(drop, 1), round(scale, 2), round(room / scale, 2)


def _centre(index: int) -> float:
    return MARGIN + (index - 0.5) * CELL


def _pieces(position: Position, load: Sequence[int] = ()) -> Iterator[str]:
    stacks = stacks_of(position)
    for i, (row, column, direction, level) in enumerate(position, 1):
        drop, scale, flatten = chip_place(level, len(stacks[row, column]))
        is_marked = i in load if load else len(stacks[row, column]) >= FULL_HEIGHT
        fill, ink, rim = (_MARK, INK, INK) if is_marked else (INK, "#fff", "#fff")
        yield (
            f'<g class="piece" transform="translate({_centre(column)} {_centre(row) + drop}) '
            f'scale({scale})" fill="{ink}"><rect x="{-_CHIP_WIDTH / 2}" y="{-_CHIP_HEIGHT / 2}" '
            f'width="{_CHIP_WIDTH}" height="{_CHIP_HEIGHT}" rx="6" fill="{fill}" '
            f'stroke="{rim}" stroke-width="1.2" transform="scale(1 {flatten})"/>'
            f'<text x="-10" y="6" font-size="{17 if i < 100 else 13}" font-weight="bold">{i}</text>'
            f'<path d="M8 0L0-7v4.5h-8v5h8V7z" transform="translate(15 0) scale({flatten}) '
            f'rotate({ANGLES[direction]})"/></g>'
        )


def _board(board: Board) -> Iterator[str]:
    refuse_above(len(board), LARGEST_BOARD, "N, for a picture", "try --json")
    numbers = range(1, len(board) + 1)
    for labels in (
        (f'<text x="{_centre(i)}" y="{MARGIN - 9}">{i}</text>' for i in numbers),
        (f'<text x="{MARGIN / 2 - 2}" y="{_centre(i) + 6}">{i}</text>' for i in numbers),
    ):
        yield from (f'<g class="label" font-size="16" fill="{_FAINT}">', *labels, "</g>")
    for row, colours in enumerate(board):
        for column, colour in enumerate(colours):
            yield _cell(MARGIN + column * CELL, MARGIN + row * CELL, colour)


def _legend(size: int, lines: Sequence[str]) -> tuple[list[str], float]:
    """What goes below a board (a key to the colours, then `lines`), and its height."""
    scale = max(1, size // 3 / 2)  # larger text, as a large board is shown scaled down
    parts = [
        '<g class="label" font-size="14" text-anchor="start" '
        f'transform="translate({MARGIN} {MARGIN + size * CELL}) scale({scale})">'
    ]
    for x, colour, name in ((0, RED, "red: reverses"), (140, BLUE, "blue: turns round")):
        parts += [_cell(x, 12, colour, side=20), f'<text x="{x + 27}" y="27">{name}</text>']
    parts += (
        f'<text y="{58 + 24 * i}" font-size="17">{line}</text>' for i, line in enumerate(lines)
    )
    return [*parts, "</g>"], scale * (48 + 24 * len(lines) if lines else 44)


def board_svg(board: Board, position: Position, caption: str = "", legend: bool = True) -> str:
    size, edge = len(board), MARGIN + len(board) * CELL
    lines = [caption] if caption else []
    below, height = _legend(size, lines) if legend else ([], MARGIN // 4)
    title = f"{size} x {size} board, {len(position)} pieces. {caption}".strip()
    box = 0, 0, max(edge + MARGIN // 2, _LEGEND_WIDTH if legend else 0), edge + height
    return document(box, title, chain(_board(board), _pieces(position), below))


def move_svg(
    board: Board, before: Position, after: Position, load: Sequence[int], lines: Sequence[str]
) -> str:
    """The board before and after one move, side by side.

    `load` is the piece that moves, then the pieces that it carries. `lines` are the caption.
    """
    size, edge = len(board), MARGIN + len(board) * CELL
    width = max(edge + MARGIN, _LEGEND_WIDTH)
    (row, column, *_), (to_row, to_column, *_) = before[load[0] - 1], after[load[0] - 1]

    def side(left: int, name: str, position: Position, at: tuple[int, int]) -> Iterator[str]:
        yield f'<g transform="translate({left} 0)">'
        yield f'<text x="{(MARGIN + edge) / 2}" y="-8" font-size="22">{name}</text>'
        yield from _board(board)
        yield (
            f'<rect x="{_centre(at[1]) - CELL / 2 + 2}" y="{_centre(at[0]) - CELL / 2 + 2}" '
            f'width="{CELL - 4}" height="{CELL - 4}" rx="6" fill="none" stroke="{INK}" '
            'stroke-width="2.5" stroke-dasharray="7 5"/>'
        )
        yield from (*_pieces(position, load), "</g>")

    below, height = _legend(size, lines)
    sides = (
        side(0, "Before", before, (to_row, to_column)),
        side(width, "After", after, (row, column)),
    )
    return document(
        (0, -MARGIN - 4, 2 * width, MARGIN + 4 + edge + height),
        " ".join(lines),
        chain(*sides, below),
    )


def notebook_svg(board: Board, position: Position, caption: str = "") -> str | None:
    """The picture that Jupyter shows, or None if the board is too large to draw."""
    return board_svg(board, position, caption) if len(board) <= LARGEST_BOARD else None
