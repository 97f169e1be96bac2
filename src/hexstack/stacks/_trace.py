"""The game, move by move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack._common.interrupts import Guarded

from ._checks import checked_rule
from ._game import Game, packed_form
from ._kernels import kernels
from ._position import Move
from ._solve import turn_limit


def trace(
    game: Game,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    *,
    position: Iterable[Iterable[SupportsIndex]] | None = None,
) -> Iterator[Move]:
    """Each move in order, lazily, until the game ends or `max_turns` are played.

    Args:
        game: a Game.
        max_turns: the last turn played. With None, a game that never ends stops once its whole
            position is seen to repeat.
        bottom_only: as for `solve`.
        position: where to start, as for `Simulation`. The turns count from 1.

    Raises:
        InputError: `game` is no Game, `max_turns` is wrong, or the position is illegal.
        RuntimeError: it is asked for more after Ctrl-C stopped it in the middle of a move.

    >>> [move.target for move in trace(Game([[0, 0], [0, 0]], [(1, 1, 1)]), max_turns=3)]
    [(1, 2), (1, 1), (1, 2)]
    """
    packed, limit, rule = packed_form(game), turn_limit(max_turns), checked_rule(bottom_only)
    start = None if position is None else kernels().pack_position(packed, position)
    moves = kernels().moves(packed, rule, start, limit)
    return Guarded(_until_a_repeat(moves) if max_turns is None else moves, "trace")


def _until_a_repeat(moves: Iterator[Move]) -> Iterator[Move]:
    """Each turn's position is compared with that of turn 1, 2, 4 and so on, whichever came last."""
    saved = None
    for move in moves:
        yield move
        if move.piece == len(move.position):
            if move.position == saved:
                return
            if move.turn.bit_count() == 1:
                saved = move.position
