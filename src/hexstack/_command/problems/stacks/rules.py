"""The game's rules as small methods, which the models of known mistakes override."""

from typing import NamedTuple

from hexstack._common.cells import BLUE, RED, Cell
from hexstack._common.game_limits import FULL_HEIGHT, STATEMENT_TURNS
from hexstack.stacks import Game

from .board import OPPOSITE, beside

Course = tuple[Cell, int, str, bool]  # the last four fields of a Plan


class Plan(NamedTuple):
    """A move that is decided and not yet made."""

    piece: int
    load: tuple[int, ...]  # the piece and the pieces that it carries, bottom first
    source: Cell
    target: Cell
    direction: int
    rule: str  # as in `Move.rule`
    reversed: bool


class Play:
    """A game in progress. A known mistake is a subclass that overrides one step."""

    def __init__(self, game: Game, bottom_only: bool) -> None:
        self.size, self.bottom_only = game.size, bottom_only
        self.colours = {
            (row, column): colour
            for row, colours in enumerate(game.board, 1)
            for column, colour in enumerate(colours, 1)
        }
        self.cells = {i: (row, column) for i, (row, column, _) in enumerate(game.pieces, 1)}
        self.directions = {i: direction for i, (_, _, direction) in enumerate(game.pieces, 1)}
        self.stacks: dict[Cell, tuple[int, ...]] = {cell: (i,) for i, cell in self.cells.items()}
        self._courses: dict[tuple[Cell, int], Course] = {}

    def colour(self, cell: Cell) -> int:
        return self.colours.get(cell, BLUE)

    def is_at_edge(self, cell: Cell, direction: int) -> bool:
        return beside(cell, direction) not in self.colours

    def turned_round(self, direction: int) -> int:
        return OPPOSITE[direction]

    def course(self, source: Cell, direction: int) -> Course:
        turned = self.colour(beside(source, direction)) == BLUE
        if turned:
            direction = self.turned_round(direction)
        target = beside(source, direction)
        if self.colour(target) == BLUE:
            return source, direction, "blocked", False
        red = self.colour(target) == RED
        return target, direction, "turned" if turned else "red" if red else "white", red

    def plan(self, piece: int) -> Plan:
        source, direction = key = self.cells[piece], self.directions[piece]
        stack = self.stacks[source]
        load = stack[stack.index(piece) :]
        if self.bottom_only and stack[0] != piece:
            return Plan(piece, load, source, source, direction, "not at the bottom", False)
        course = self._courses.get(key) or self._courses.setdefault(key, self.course(*key))
        return Plan(piece, load, source, *course)

    def make(self, plan: Plan) -> None:
        piece, load, source, target, direction, _, _ = plan
        self.directions[piece] = direction
        if target != source:
            here = self.stacks[source]
            self.stacks[source] = () if here == load else tuple(p for p in here if p not in load)
            self.stacks[target] = self.land(plan, self.stacks.get(target, ()))
            for rider in load:
                self.cells[rider] = target

    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return there + (plan.load[::-1] if plan.reversed else plan.load)

    def is_over(self, plan: Plan) -> bool:
        return self.is_full(self.stacks[plan.target])

    def is_full(self, stack: tuple[int, ...]) -> bool:
        return len(stack) >= FULL_HEIGHT

    def effects_of_move(self, piece: int) -> tuple[object, ...]:
        """Make the move. Returns whether the game is over, who turned round, and the stacks."""
        facing = dict(self.directions)
        self.make(plan := self.plan(piece))
        turned = [other for other in facing if facing[other] != self.directions[other]]
        return self.is_over(plan), turned, [(at, self.stacks[at]) for at in self.cells.values()]

    def answer(self, limit: int = STATEMENT_TURNS) -> int:
        seen = set()
        for turn in range(1, limit + 1):
            for piece in self.directions:
                self.make(plan := self.plan(piece))
                if self.is_over(plan):
                    return turn
            stacks = map(self.stacks.__getitem__, self.cells.values())
            position = *self.directions.values(), *self.cells.values(), *stacks
            if position in seen:
                break
            seen.add(position)
        return -1
