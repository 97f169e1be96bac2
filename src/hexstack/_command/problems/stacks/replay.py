"""A game with its rule and its limit: what every view of it starts from."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hexstack._common.checks import InputError, counted
from hexstack.stacks import Game, Move, Outcome, Piece, outcome, solve
from hexstack.stacks._cycles_py import Prover
from hexstack.stacks._position import Position
from hexstack.stacks._rules import Play, moves_of
from hexstack.stacks._solve import STATEMENT_TURNS

from .words import ending_sentence


@dataclass
class Replay:
    game: Game
    bottom_only: bool
    max_turns: int | None = STATEMENT_TURNS

    @cached_property
    def outcome(self) -> Outcome:
        return outcome(self.game, self.max_turns, self.bottom_only)

    @property
    def last_turn(self) -> int:
        """The end, or the limit, or with no limit the first repeat."""
        _, turn, cycle_start, period = self.outcome
        if turn:
            return turn
        return (cycle_start or 0) + (period or 0) if self.max_turns is None else self.max_turns

    @property
    def ending(self) -> str:
        sentence = ending_sentence(self.outcome, self.max_turns)
        # A solution that plays too far finds this end, so it is worth a word.
        if self.outcome.status == "undecided":
            late_end = solve(self.game, 2 * self.last_turn, self.bottom_only)
            sentence += f" It would end on turn {late_end}." * (late_end > 0)
        return sentence

    def turns(self, first: int = 1, last: int | None = None) -> range:
        """A checked range. Turn 0, the start, has no moves."""
        if first > max(self.last_turn, 1):
            raise InputError(
                f"--turn: found {first}, expected a turn of this game, "
                f"which has {counted(self.last_turn, 'turn')}"
            )
        return range(
            max(first, 1), min(self.last_turn, self.last_turn if last is None else last) + 1
        )

    def moves(self, turns: range) -> Iterator[Move]:
        play = Play(self.game, self.bottom_only)
        play.take_up(self.position_after(turns.start - 1))
        return moves_of(play, turns.start, turns.stop - 1)

    def position_after(self, turn: int) -> Position:
        """In a cycle, each piece is taken from the first turn on which it stood the same."""
        prover = Prover(self.game._packed, self.bottom_only, None)
        periods = prover._period_of_each() if prover._prove(turn) else []
        start = prover.table.turn
        due: dict[int, list[int]] = {}
        for piece in range(1, len(self.game.pieces) + 1):
            in_cycle = periods and turn > start
            due.setdefault(
                start + (turn - start) % periods[piece - 1] if in_cycle else turn, []
            ).append(piece)
        play, played = Play(self.game, self.bottom_only), 0
        places: dict[int, Piece] = {}
        for wanted in sorted(due):
            deque(play.moves(wanted, played + 1), maxlen=0)
            places |= {piece: play.piece(piece) for piece in due[wanted]}
            played = wanted
        return tuple(place for _, place in sorted(places.items()))
