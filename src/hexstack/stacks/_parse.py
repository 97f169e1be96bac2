"""From the judge's text format to games."""

from __future__ import annotations

from collections.abc import Iterator

from hexstack._common.checks import InputError
from hexstack._common.decode import advise_if_file_name
from hexstack._common.lines import Lines

from ._chunks import chunked
from ._game import Game
from ._kernels import kernels
from ._reader import as_games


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
    try:
        return kernels().parse(text, Game)
    except InputError as error:
        advise_if_file_name(text, error)
        raise


def read_games(lines: Lines) -> list[Game]:
    return as_games(kernels().packed_games(lines), Game)


def read_chunks(lines: Lines) -> Iterator[bytes]:
    return chunked(kernels().packed_games(lines), bytes)
