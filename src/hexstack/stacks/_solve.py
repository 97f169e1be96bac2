"""The turn on which a game ends, for one game or for many."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from typing import SupportsIndex

from hexstack._common.checks import InputError, checked_int
from hexstack._common.game_limits import STATEMENT_TURNS

from ._checks import checked_rule
from ._chunks import chunks_of, for_each_chunk
from ._game import Game, packed_form
from ._kernels import kernels
from ._kernels.record import NO_LIMIT
from ._vectors import bulk_kernel


def checked_turns(max_turns: object) -> int | None:
    if isinstance(max_turns, bool):  # most likely meant for bottom_only
        raise InputError(f"max_turns: found {max_turns}, expected an integer or None")
    return None if max_turns is None else checked_int(max_turns, "max_turns", 0)


def turn_limit(max_turns: object) -> int:
    turns = checked_turns(max_turns)
    return NO_LIMIT if turns is None else min(turns, NO_LIMIT)


def solve(
    game: Game, max_turns: SupportsIndex | None = STATEMENT_TURNS, bottom_only: bool = False
) -> int:
    """The turn on which the game ends, or -1 if it has not ended after `max_turns`.

    Args:
        game: a Game.
        max_turns: the last turn played. With None, -1 means never.
        bottom_only: a piece that is not at the bottom of its stack does nothing (BOJ 17780).

    Raises:
        InputError: `game` is no Game, or `max_turns` is negative or no integer.

    >>> game = Game([[0] * 4] * 4, [(1, 1, 1), (1, 2, 1), (1, 3, 1), (4, 4, 3)])
    >>> solve(game), solve(game, max_turns=100)
    (314, -1)
    """
    answer = kernels().answer
    # The usual arguments skip the checks, which would take as long as a short game.
    if type(game) is Game and max_turns is STATEMENT_TURNS and type(bottom_only) is bool:
        return answer(game._packed, STATEMENT_TURNS, bottom_only)
    return answer(packed_form(game), turn_limit(max_turns), checked_rule(bottom_only))


def solve_many(
    games: Iterable[Game],
    *,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> list[int]:
    """`solve` for each game, in order, and several times as fast.

    Args:
        games: any iterable of Games, of any sizes. It is read about a megabyte at a time.
        max_turns, bottom_only: as for `solve`.
        workers: the threads to use; by default, one a core. The answers do not depend on it.

    Raises:
        InputError: an item is no Game (the message gives its index), or an option is wrong.

    >>> solve_many(parse("2 1  0 0 0 0  1 1 1     2 4  0 0 0 0  1 1 1  1 2 4  2 2 2  2 1 3"))
    [-1, 1]
    """
    answers: list[int] = []
    for block in solve_chunks(chunks_of(games, workers), max_turns, bottom_only, workers):
        answers += memoryview(block).cast("q").tolist()
    return answers


def solve_chunks(
    chunks: Iterator[bytes], max_turns: object, bottom_only: object, workers: object
) -> Generator[bytes, None, None]:
    """Each chunk's answers, as native 64-bit integers."""
    limit, rule, answers = turn_limit(max_turns), checked_rule(bottom_only), bulk_kernel().answers
    return for_each_chunk(lambda chunk, poll: answers(chunk, limit, rule, poll), chunks, workers)
