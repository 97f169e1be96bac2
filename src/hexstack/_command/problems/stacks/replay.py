"""A game with its rule and its limit: what every view of it starts from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hexstack._common.checks import InputError, counted
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game, Move, Outcome, Piece, Simulation, outcome, solve, trace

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
        """How the replay ends. "The answer" is always the statement's, whatever the limit."""
        status, _, cycle_start, period = self.outcome
        last = self.last_turn
        if status == "never":
            when = f"after turn {cycle_start}" if cycle_start else "at the start"
            return (
                f"The game never ends, so the answer is -1: the position {when} "
                f"comes back every {counted(period or 0, 'turn')}."
            )
        if status == "ends":
            sentence = f"The game ends on turn {last}, when a cell holds 4 or more pieces."
            if last > STATEMENT_TURNS:
                sentence += f" That is after turn {STATEMENT_TURNS}, so the judge expects -1."
            return sentence
        if last < STATEMENT_TURNS:
            return f"The game was stopped after {counted(last, 'turn')}."
        sentence = f"The game has not ended by turn {STATEMENT_TURNS}, so the answer is -1."
        if last > STATEMENT_TURNS:
            sentence += f" It was stopped after turn {last}."
        # A solution that plays too far finds this end, so it is worth a word.
        late_end = solve(self.game, 2 * last, self.bottom_only)
        if late_end > 0:
            sentence += f" It would end on turn {late_end}."
        return sentence

    def turns(self, first: int = 1, last: int | None = None) -> range:
        """A checked range. Turn 0, the start, has no moves."""
        if first > max(self.last_turn, 1):
            length = counted(self.last_turn, "turn")
            why = f"has {length}" if self.outcome.turn else f"--max-turns stops after {length}"
            raise InputError(f"--turn: found {first}, expected a turn of this game, which {why}")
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
