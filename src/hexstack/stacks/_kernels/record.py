"""The packed form of a game, as record.pxd lays it out."""

from __future__ import annotations

from collections.abc import Iterator

HEADER = 3
NO_LIMIT = 1 << 62  # turns; centuries of play
HALF_EDITED = (
    "a game went differently when it was played again. Either the copies of the move disagree, "
    "which `pytest tests/solvers/test_copies.py` will show, or cycle detection does not fit them"
)

Records = tuple[bytes, dict[int, int]]  # the outcomes of a chunk, as `Decider.records` gives them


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


def piece_count(game: bytes) -> int:
    return game[1] | game[2] << 8


def games_of(chunk: bytes) -> list[bytes]:
    games, start = [], 0
    while start + HEADER <= len(chunk):
        end = start + record_length(chunk[start], piece_count(chunk[start : start + HEADER]))
        games.append(chunk[start:end])
        start = end
    if start != len(chunk) or not games:
        raise ValueError("a packed game is not as long as its header says")
    return games
