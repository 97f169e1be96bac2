"""Reads the game's text format: `N K`, N rows and K pieces, a line each or all on one line.

Both backends use this reader. It words every error, and skips labels and expected answers.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from hexstack._common.checks import InputError, counted
from hexstack._common.game_limits import MAX_PIECES, MAX_SIZE
from hexstack._common.lines import Line, Lines

from ._checks import GameChecker
from ._kernels.record import games_of

_HEADER = "N and K, the first line of a game"
_MOST_NUMBERS = 2 + MAX_SIZE**2 + 3 * MAX_PIECES


def as_games(chunks: Iterable[bytes], kind: Any) -> list[Any]:
    return [kind._from_packed(game) for chunk in chunks for game in games_of(chunk)]


class Reader:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self.games = self._answers = 0

    def read_next(self) -> Iterator[bytes]:
        """The games that start on the next line. It may be a label or an expected answer."""
        lines = self._lines
        if (line := lines.next()) is None:
            return
        if line.label() is not None:
            lines.skip(line)
            return
        values = line.numbers(_HEADER)
        if len(values) == 1 and self._answers < self.games and (values[0] == -1 or values[0] > 0):
            self._answers += 1
            lines.skip(line)
            return
        is_header = len(values) == 2 and not lines.is_mid_line()
        games = [_read_game(lines, line)] if is_header else _split_line(lines, line, self.games)
        for game in games:
            self.games += 1
            yield game

    def finish(self) -> None:
        if not self.games:
            raise self._lines.ended(_HEADER)


def _read_game(lines: Lines, line: Line) -> bytes:
    size, count = line.values
    try:
        checker = GameChecker(size, count)
    except InputError as error:
        raise line.error(error) from None
    for add, noun, total in ((checker.add_row, "row", size), (checker.add_piece, "piece", count)):
        for i in range(1, total + 1):
            expected = f"{noun} {i} of {total}"
            line = lines.need(expected)
            values = line.values or line.numbers(f"a number in {expected}")
            try:
                add(values)
            except InputError as error:
                raise line.error(error) from None
    return checker.packed()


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
            checker = GameChecker(size, count)
            for i in range(2, pieces, size):
                checker.add_row(game[i : i + size])
            for i in range(pieces, end, 3):
                checker.add_piece(game[i : i + 3])
        except InputError as error:
            raise line.error(error) from None
        yield checker.packed()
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
