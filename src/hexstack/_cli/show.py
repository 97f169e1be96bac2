"""hexstack show: a game or a tile, in the terminal or in a file."""

from __future__ import annotations

import os
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from .._base.checks import InputError, counted, describe
from .._show import page, records, svg, terminal
from .._show.replay import Replay
from ..spiral._geometry import MAX_TILE
from ..stacks._parse import read_games
from ..stacks._solve import STATEMENT_TURNS
from .options import add_max_turns, integer, refuse_options
from .progress import ProgressBar
from .streams import Reading, tell

_KIND_OF_ENDING = {".svg": "svg", ".html": "page", ".htm": "page"}


def _turn_range(text: str) -> tuple[int, int | None]:
    first, dash, last = text.replace("..", "-").replace(":", "-").partition("-")
    try:
        turns = int(first), (int(last) if last else None) if dash else int(first)
        if turns[1] is None or turns[0] <= turns[1]:
            return turns
    except ValueError:
        pass
    raise ArgumentTypeError(f"found {describe(text)}, expected a turn or a range: 7, 7-9 or 7-")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        metavar="FILE|N",
        nargs="?",
        help="stacks: a file (default: stdin); spiral: a tile",
    )
    parser.add_argument(
        "--turn",
        metavar="A[-B]",
        type=_turn_range,
        help="stacks: the turns to show; an SVG shows the position after them",
    )
    parser.add_argument(
        "--game", metavar="I", type=integer(1), help="stacks: which game of the file"
    )
    add_max_turns(parser)
    parser.add_argument("--json", action="store_true", help="one line a move, or a tile")
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="write FILE.svg or FILE.html"
    )
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")
    parser.add_argument("--open", action="store_true", help="open FILE in the browser")


def run(options: Namespace) -> int:
    output, kind = options.output, _kind(options)
    document = _spiral(options, kind) if options.problem == "spiral" else _stacks(options, kind)
    if document:
        _write(output, document.encode(errors="replace"), options.force)
        if options.open and not webbrowser.open(output.absolute().as_uri()):
            tell(f"found no browser; open {output} yourself")
    return 0


def _kind(options: Namespace) -> str:
    output = options.output
    if not output:
        refuse_options(options, "needs -o FILE", "force", "open")
        return "json" if options.json else "text"
    refuse_options(options, "prints lines, and does not go with -o", "json")
    if kind := _KIND_OF_ENDING.get(output.suffix.lower()):
        return kind
    raise InputError(f"{output}: found the ending {output.suffix!r}, expected .svg or .html")


def _write(path: Path, data: bytes, force: bool) -> None:
    if force or not (path.is_file() and path.read_bytes() == data):
        try:
            with path.open("wb" if force else "xb") as file:
                file.write(data)
        except FileExistsError:
            raise InputError(f"{path}: a different file is there; --force replaces it") from None
    print(f"Wrote {path}")


def _spiral(options: Namespace, kind: str) -> str | None:
    refuse_options(options, "is not for spiral", "turn", "game", "max_turns")
    try:
        n = integer(1, MAX_TILE)(options.subject or "")
    except ArgumentTypeError as error:
        raise InputError(f"N, the tile to show: {error}") from None
    if kind == "svg":
        return svg.spiral_svg(n)
    if kind == "page":
        return page.spiral_page(n)
    if kind == "json":
        for line in records.tile_lines(n):
            print(line)
    else:
        with ProgressBar(f"Laying {n:,} tiles") as progress:
            lines = terminal.spiral_lines(n, progress)
        terminal.show(lines)
    return None


def _stacks(options: Namespace, kind: str) -> str | None:
    path = options.subject or "-"
    with Reading(path) as lines:
        games = read_games(lines)
        is_chosen = options.game <= len(games) if options.game else len(games) == 1
        if not is_chosen:
            raise InputError(f"found {counted(len(games), 'game')}; choose one with --game")
    game = games[(options.game or 1) - 1]
    replay = Replay(
        game, options.problem == "stacks-bottom", getattr(options, "max_turns", STATEMENT_TURNS)
    )
    if kind == "svg":
        turn = replay.turns(*options.turn).stop - 1 if options.turn else 0
        return svg.position_svg(replay, turn)
    if kind == "text":
        terminal.show(terminal.stacks_lines(replay, options.turn and replay.turns(*options.turn)))
        return None
    turns = replay.turns(*options.turn or ())
    if kind == "page":
        name = "" if path == "-" else f": {os.path.basename(path)}"
        return page.stacks_page(replay, turns, options.problem + name)
    for move in replay.moves(turns):
        print(records.move_line(move))
    return None
