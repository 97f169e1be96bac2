"""The game's text format: `N K`, N rows and K pieces, a line each or all on one line."""

from __future__ import annotations

from itertools import islice

from .. import _kernels
from .._base.checks import InputError, counted
from .._base.decode import text_blocks
from .._base.lines import Lines
from .._kernels.record import MAX_PIECES, MAX_SIZE, games_of
from ._chunks import chunked
from ._game import PACKED_SLOT, Game, Packer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._base.lines import Line

_HEADER = "N and K, the first line of a game"
_MOST_NUMBERS = 2 + MAX_SIZE**2 + 3 * MAX_PIECES


def parse(text: str | bytes) -> list[Game]:
    """The games in a text in the judge's format.

    Args:
        text: one or more games, each as `N K`, N rows and K pieces. Bytes may be in any usual
            encoding. Labels and expected answers between games are skipped.

    Raises:
        InputError: the text is not whole games. The message names the line.

    >>> parse("2 1  0 1  2 0  1 1 4")
    [Game([[0, 1], [2, 0]], [(1, 1, 4)])]
    """
    if _kernels.text and (games := _kernels.text.games(text, Game, PACKED_SLOT)):
        return games
    return read_games(Lines(text_blocks(text)))


def read_games(lines: Lines) -> list[Game]:
    return [Game._from_packed(game) for chunk in read_chunks(lines) for game in games_of(chunk)]


def read_chunks(lines: Lines) -> Iterator[bytes]:
    return chunked(_packed_games(lines))


def _packed_games(lines: Lines) -> Iterator[bytes]:
    """Packed games, one or many at a time."""
    games = answers = 0
    scratch = bytearray()
    while lines.fill():
        if _kernels.text and not lines.is_mid_line():
            if len(scratch) < len(lines.block):  # a game is shorter packed than as text
                scratch = bytearray(len(lines.block))
            chunk, found, lines.offset, passed = _kernels.text.pack_games(
                lines.block, lines.offset, scratch
            )
            lines.passed += passed
            if found:
                games += found
                yield chunk
                continue
        line = lines.next()
        if line is None:
            break
        if line.label() is not None:
            lines.skip(line)
            continue
        values = line.numbers(_HEADER)
        if len(values) == 1 and answers < games and (values[0] == -1 or values[0] > 0):
            answers += 1
            lines.skip(line)
            continue
        is_header = len(values) == 2 and not lines.is_mid_line()
        for game in [_read_game(lines, line)] if is_header else _split_line(lines, line, games):
            games += 1
            yield game
    if not games:
        raise lines.ended(_HEADER)


def _read_game(lines: Lines, line: Line) -> bytes:
    size, count = line.values
    try:
        packer = Packer(size, count)
    except InputError as error:
        raise line.error(error) from None
    for add, noun, total in ((packer.add_row, "row", size), (packer.add_piece, "piece", count)):
        for i in range(1, total + 1):
            expected = f"{noun} {i} of {total}"
            line = lines.need(expected)
            values = line.values or line.numbers(f"a number in {expected}")
            try:
                add(values)
            except InputError as error:
                raise line.error(error) from None
    return packer.packed()


def _split_line(lines: Lines, line: Line, games_before: int) -> Iterator[bytes]:
    values, mid_line = lines.values_from(line, "a number"), False
    while game := list(islice(values, 2)):
        size, count = game if len(game) == 2 else (0, 0)
        pieces = 2 + size * size
        end = pieces + 3 * count
        # Where N and K are impossible, the rest is only counted, for the message.
        wanted = min(end, _MOST_NUMBERS) if min(size, count) >= 1 else _MOST_NUMBERS
        game += islice(values, wanted - 2)
        if len(game) < wanted:
            raise line.error(_misfit(len(game), end, mid_line, games_before > 0))
        try:
            packer = Packer(size, count)
            for i in range(2, pieces, size):
                packer.add_row(game[i : i + size])
            for i in range(pieces, end, 3):
                packer.add_piece(game[i : i + 3])
        except InputError as error:
            raise line.error(error) from None
        yield packer.packed()
        mid_line = True


def _misfit(found: int, needed: int, mid_line: bool, after_game: bool) -> str:
    if mid_line:
        return f"found {counted(found, 'number')} after a whole game, expected another or the end"
    if after_game and found <= 3:
        return (
            f"found {counted(found, 'number')} after the last piece of a game, "
            "expected the end, or N and K of the next game"
        )
    whole_game = f"{needed:,} for this" if found < needed < 10**6 and found > 3 else "a"
    return (
        f"found {counted(found, 'number')}, expected 2 (N and K) or {whole_game} game on one line"
    )
