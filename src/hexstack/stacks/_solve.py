"""The turn on which a game ends, for one game or for many."""

from __future__ import annotations

from .. import _kernels
from .._checks import InputError, iterate, whole
from ._chunks import chunked, map_chunks, thread_count
from ._game import Game, packed_form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator
    from typing import SupportsIndex

    from ._chunks import Poll

STATEMENT_TURNS = 1000
NO_LIMIT = 1 << 62  # centuries of play


def turn_limit(max_turns: object) -> int:
    if isinstance(max_turns, bool):  # most likely meant for bottom_only
        raise InputError(f"max_turns: found {max_turns}, expected an integer or None")
    return NO_LIMIT if max_turns is None else min(whole(max_turns, "max_turns", 0), NO_LIMIT)


def solve(
    game: Game, max_turns: SupportsIndex | None = STATEMENT_TURNS, bottom_only: bool = False
) -> int:
    """The turn on which the game ends, or -1 if it has not ended after `max_turns`.

    With `max_turns=None`, -1 means never. With `bottom_only`, a piece that is not at the bottom
    of its stack does nothing on its move (BOJ 17780).
    """
    return _kernels.stacks.play(packed_form(game), turn_limit(max_turns), bool(bottom_only))


def solve_many(
    games: Iterable[Game],
    *,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> list[int]:
    """`solve` for each game, in order. Only a few thousand games are held at a time."""
    packed_games = (
        game._packed if type(game) is Game else packed_form(game, f"game at index {i}")
        for i, game in enumerate(iterate(games, "games", "an iterable of Game objects"))
    )
    answers: list[int] = []
    for block in solve_chunks(chunked(packed_games), max_turns, bottom_only, workers):
        answers += memoryview(block).cast("q").tolist()
    return answers


def solve_chunks(
    chunks: Iterator[bytes], max_turns: object, bottom_only: bool, workers: object
) -> Generator[bytes, None, None]:
    """Each chunk's answers, as native 64-bit integers."""
    limit, bottom_only = turn_limit(max_turns), bool(bottom_only)

    def play(chunk: bytes, poll: Poll) -> bytes:
        return _kernels.stacks.play_chunk(chunk, limit, bottom_only, poll)

    return map_chunks(play, chunks, thread_count(workers))
