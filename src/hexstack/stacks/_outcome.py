"""Tells a game that never ends from one that has not ended yet. `solve` gives -1 for both."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import Any, Literal, NamedTuple, SupportsIndex

from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack._common.pickling import by_public_name

from ._checks import checked_rule
from ._chunks import chunks_of, for_each_chunk
from ._game import Game, packed_form
from ._kernels import kernels
from ._kernels.record import Records
from ._solve import checked_turns
from ._vectors import bulk_kernel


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
    packed, turns, rule = packed_form(game), checked_turns(max_turns), checked_rule(bottom_only)
    return outcomes_of(kernels().bulk.outcomes(packed, turns, rule, None))[0]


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
    with closing(
        decide_chunks(chunks_of(games, workers), max_turns, bottom_only, workers)
    ) as decided:
        return list(chain.from_iterable(map(outcomes_of, decided)))


def decide_chunks(
    chunks: Iterator[bytes], max_turns: object, bottom_only: object, workers: object
) -> Generator[Records, None, None]:
    turns, rule = checked_turns(max_turns), checked_rule(bottom_only)
    outcomes = bulk_kernel().outcomes
    return for_each_chunk(lambda chunk, poll: outcomes(chunk, turns, rule, poll), chunks, workers)


def outcomes_of(records: Records) -> list[Outcome]:
    numbers, huge_periods = memoryview(records[0]).cast("q").tolist(), records[1]
    for index, period in huge_periods.items():
        numbers[3 * index + 2] = period
    return list(map(_outcome, numbers[::3], numbers[1::3], numbers[2::3]))


def _outcome(turn: int, cycle_start: int, period: int) -> Outcome:
    if turn > 0:
        return Outcome("ends", turn)
    return Outcome("never", None, cycle_start, period) if period > 0 else Outcome("undecided")
