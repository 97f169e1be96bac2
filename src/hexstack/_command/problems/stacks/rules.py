"""The rules in steps that can be overridden, to make models of the known mistakes."""

from typing import NamedTuple

from hexstack.stacks import Game

from . import STATEMENT_TURNS
from .board import BLUE, FULL_HEIGHT, OPPOSITE, RED, Cell, beside


class Plan(NamedTuple):
    """A move that is decided and not yet made."""

    piece: int
    load: tuple[int, ...]
    source: Cell
    target: Cell
    direction: int
    rule: str
    reversed: bool


class Play:
    """A game in progress. A known mistake is a subclass that overrides one step."""

    def __init__(self, game: Game, bottom_only: bool) -> None:
        self.board, self.bottom_only = game.board, bottom_only
        self.colours = {
            (row, column): colour
            for row, colours in enumerate(self.board, 1)
            for column, colour in enumerate(colours, 1)
        }
        self.cells = {i: (row, column) for i, (row, column, _) in enumerate(game.pieces, 1)}
        self.directions = {i: direction for i, (_, _, direction) in enumerate(game.pieces, 1)}
        self.stacks: dict[Cell, tuple[int, ...]] = {cell: (i,) for i, cell in self.cells.items()}

    def colour(self, cell: Cell) -> int:
        return self.colours.get(cell, BLUE)

    def turned_round(self, direction: int) -> int:
        return OPPOSITE[direction]

    def plan(self, piece: int) -> Plan:
        source, direction = self.cells[piece], self.directions[piece]
        stack = self.stacks[source]
        load = stack[stack.index(piece) :]
        if self.bottom_only and stack[0] != piece:
            return Plan(piece, load, source, source, direction, "not at the bottom", False)
        turned = self.colour(beside(source, direction)) == BLUE
        if turned:
            direction = self.turned_round(direction)
        target = beside(source, direction)
        if self.colour(target) == BLUE:
            return Plan(piece, load, source, source, direction, "blocked", False)
        red = self.colour(target) == RED
        rule = "turned" if turned else "red" if red else "white"
        return Plan(piece, load, source, target, direction, rule, red)

    def make(self, plan: Plan) -> None:
        self.directions[plan.piece] = plan.direction
        if plan.target != plan.source:
            self.stacks[plan.source] = tuple(
                piece for piece in self.stacks[plan.source] if piece not in plan.load
            )
            self.stacks[plan.target] = self.land(plan, self.stacks.get(plan.target, ()))
            for piece in plan.load:
                self.cells[piece] = plan.target

    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return there + (plan.load[::-1] if plan.reversed else plan.load)

    def is_over(self, plan: Plan) -> bool:
        return self.is_full(self.stacks[plan.target])

    def is_full(self, stack: tuple[int, ...]) -> bool:
        return len(stack) >= FULL_HEIGHT

    def answer(self, limit: int = STATEMENT_TURNS) -> int:
        seen = set()
        for turn in range(1, limit + 1):
            for piece in self.directions:
                self.make(plan := self.plan(piece))
                if self.is_over(plan):
                    return turn
            position = (
                *self.directions.values(),
                *((at, self.stacks[at]) for at in self.cells.values()),
            )
            if position in seen:
                break
            seen.add(position)
        return -1
