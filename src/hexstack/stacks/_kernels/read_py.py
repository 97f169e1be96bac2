"""Reads games from text, all of it line by line with _reader.py. read_c.pyx is its twin."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hexstack._common.decode import text_blocks
from hexstack._common.lines import Lines

from .._reader import Reader, as_games


def parse(text: str | bytes, kind: Any) -> list[Any]:
    """A Game for each game in a text. `kind` is that class, which a kernel cannot import."""
    return as_games(packed_games(Lines(text_blocks(text))), kind)


def packed_games(lines: Lines) -> Iterator[bytes]:
    """The games in some lines, packed, one or many at a time."""
    reader = Reader(lines)
    while lines.fill():
        yield from reader.read_next()
    reader.finish()
