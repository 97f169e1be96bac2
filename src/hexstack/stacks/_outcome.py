"""Tells apart the two facts behind the statement's -1."""

from __future__ import annotations

from typing import Literal, NamedTuple, SupportsIndex

from .. import _kernels
from ._game import Game, packed_form
from ._solve import STATEMENT_TURNS, turn_limit


class Outcome(NamedTuple):
    """How a game turns out.

    "ends": on `turn`. "never": the position after turn `cycle_start` (0 is the start) comes back
    every `period` turns; both are the least possible. "undecided": neither, within the limit.
    """

    status: Literal["ends", "never", "undecided"]
    turn: int | None = None
    cycle_start: int | None = None
    period: int | None = None


Outcome.__module__ = "hexstack.stacks"


def outcome(
    game: Game, max_turns: SupportsIndex | None = STATEMENT_TURNS, bottom_only: bool = False
) -> Outcome:
    """Whether the game ends, repeats a position, or does neither within `max_turns`."""
    packed, limit = packed_form(game), turn_limit(max_turns)
    return as_outcome(*_kernels.stacks.decide(packed, limit, bool(bottom_only)))


def as_outcome(turn: int, cycle_start: int, period: int) -> Outcome:
    if turn > 0:
        return Outcome("ends", turn)
    return Outcome("never", None, cycle_start, period) if period else Outcome("undecided")
