"""Tells apart the two facts behind the statement's -1."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from math import lcm
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex

from .. import _kernels
from .._base.pickling import by_public_name
from .._base.threads import map_in_order
from .._kernels.record import games_of
from ._chunks import chunks_of, thread_count
from ._game import Game, packed_form
from ._solve import STATEMENT_TURNS, checked_turns, turn_limit

if TYPE_CHECKING:
    from .._base.threads import Poll


class Outcome(NamedTuple):
    """How a game turns out.

    "ends": on `turn`. "never": the position after turn `cycle_start` (0 is the start) comes back
    every `period` turns; both are the least possible. "undecided": neither, within the limit.

    >>> outcome(Game([[0, 0], [0, 0]], [(1, 1, 1)])).period
    2
    """

    status: Literal["ends", "never", "undecided"]
    turn: int | None = None
    cycle_start: int | None = None
    period: int | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)


def outcome(
    game: Game, max_turns: SupportsIndex | None = STATEMENT_TURNS, bottom_only: bool = False
) -> Outcome:
    """Whether the game ends, repeats a position, or does neither within `max_turns`.

    Args:
        game: a Game.
        max_turns: the last turn that counts. With None, the status is never "undecided".
        bottom_only: as for `solve`.

    Raises:
        InputError: `game` is no Game, or `max_turns` is negative or no integer.

    >>> outcome(Game([[0, 0], [0, 0]], [(1, 1, 1)]))
    Outcome(status='never', turn=None, cycle_start=1, period=2)
    """
    packed, turns = packed_form(game), checked_turns(max_turns)
    return _outcome(*_kernels.stacks.decide(packed, turn_limit(turns), bool(bottom_only)), turns)


def cycle_of(game: Game, max_turns: int, bottom_only: bool) -> tuple[int, list[int]]:
    """The first turn of the cycle and each piece's period, which are none if no cycle is found."""
    return _kernels.stacks.decide(packed_form(game), turn_limit(max_turns), bottom_only)[1:]


def outcome_many(
    games: Iterable[Game],
    *,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> list[Outcome]:
    """`outcome` for each game, in order.

    Args:
        games, workers: as for `solve_many`.
        max_turns, bottom_only: as for `outcome`.

    Raises:
        InputError: an item is no Game (the message gives its index), or an option is wrong.

    >>> [result.status for result in outcome_many(parse("2 1  0 0 0 0  1 1 1"), max_turns=2)]
    ['undecided']
    """
    return list(chain(*decide_chunks(chunks_of(games), max_turns, bottom_only, workers)))


def decide_chunks(
    chunks: Iterator[bytes], max_turns: object, bottom_only: bool, workers: object
) -> Generator[list[Outcome], None, None]:
    turns, bottom_only = checked_turns(max_turns), bool(bottom_only)
    limit, decide = turn_limit(turns), _kernels.stacks.decide

    def work(chunk: bytes, poll: Poll) -> list[Outcome]:
        return [
            _outcome(*decide(game, limit, bottom_only, poll), turns) for game in games_of(chunk)
        ]

    return map_in_order(work, chunks, thread_count(workers))


def _outcome(turn: int, cycle_start: int, periods: list[int], max_turns: int | None) -> Outcome:
    if turn > 0:
        return Outcome("ends", turn)
    period = lcm(*periods)  # the whole position is back when every group is, on the same turn
    if periods and (max_turns is None or cycle_start + period <= max_turns):
        return Outcome("never", None, cycle_start, period)
    return Outcome("undecided")
