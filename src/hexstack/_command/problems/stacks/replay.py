"""A game with its rule and its limit: what every view of it starts from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hexstack._common.checks import InputError, counted
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game, Move, Outcome, Piece, Simulation, outcome, solve, trace

from .words import ending_sentence

Position = tuple[Piece, ...]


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
        """The turn that ends the game. Failing that, the limit; with no limit, the first repeat."""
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
            if late_end > 0:
                sentence += f" It would end on turn {late_end}."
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
        before = turns.start - 1
        if turns:
            start = self.position_after(before)
            for move in trace(
                self.game, turns.stop - turns.start, self.bottom_only, position=start
            ):
                yield move._replace(turn=before + move.turn)

    def position_after(self, turn: int) -> Position:
        simulation = Simulation(self.game, self.bottom_only)
        simulation.advance(turn)
        return simulation.position
