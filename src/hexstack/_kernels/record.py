"""The packed form of a game, as record.pxd lays it out."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

HEADER = 3


def header(size: int, count: int) -> bytes:
    return bytes([size, count & 255, count >> 8])


def record_length(size: int, count: int) -> int:
    return HEADER + size * size + 3 * count


def rows_of(game: bytes) -> list[bytes]:
    size = game[0]
    return [game[start : start + size] for start in range(HEADER, HEADER + size * size, size)]


def pieces_of(game: bytes) -> Iterator[tuple[int, int, int]]:
    start = record_length(game[0], 0)
    return zip(game[start::3], game[start + 1 :: 3], game[start + 2 :: 3], strict=True)


def games_of(chunk: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(chunk):
        end = start + record_length(chunk[start], chunk[start + 1] | chunk[start + 2] << 8)
        yield chunk[start:end]
        start = end
