"""Models of the mistakes that people make. One mistake may be written in several ways."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Generic, TypeVar

from ..spiral._explain import Explanation, choose, laying
from ..spiral._geometry import ring_end, ring_of
from ..stacks import Game, solve
from ..stacks._rules import FULL_HEIGHT, OPPOSITE, Plan, Play
from . import limits

Case = TypeVar("Case")


class Mistake(Generic[Case]):
    def __init__(self, habit: str, answers: Callable[[Case], Sequence[int]]) -> None:
        self.sentence = f"behaves as if it {habit}"
        self.answers = answers


class _ChecksAtTurnEnd(Play):
    def is_over(self, plan: Plan) -> bool:
        return plan.piece == len(self.cells) and max(map(len, self.stacks.values())) >= FULL_HEIGHT


class _ReversesAfterLanding(Play):
    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return (there + plan.load)[:: -1 if plan.reversed else 1]


class _ReversesBothParts(Play):
    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return super().land(plan, there[::-1] if plan.reversed else there)


class _BouncesOntoWhite(Play):
    def plan(self, piece: int) -> Plan:
        plan = super().plan(piece)
        return plan._replace(reversed=False) if plan.rule == "turned" else plan


class _StaysBeforeRed(Play):
    def plan(self, piece: int) -> Plan:
        plan = super().plan(piece)
        stays = plan.rule == "turned" and plan.reversed
        return plan._replace(target=plan.source) if stays else plan


class _TurnsRiders(Play):
    rules: tuple[str, ...] = ("turned", "blocked")

    def make(self, plan: Plan) -> None:
        super().make(plan)
        if plan.rule in self.rules:
            for rider in plan.load[1:]:
                self.directions[rider] = self.new_direction(rider, plan)

    def new_direction(self, rider: int, plan: Plan) -> int:
        return OPPOSITE[self.directions[rider]]


class _TurnsMovingRiders(_TurnsRiders):
    rules = ("turned",)


class _AlignsRiders(_TurnsRiders):
    def new_direction(self, rider: int, plan: Plan) -> int:
        return plan.direction


class _ExactlyFourAtItsCell(Play):
    def is_over(self, plan: Plan) -> bool:
        return len(self.stacks[plan.target]) == FULL_HEIGHT


class _ExactlyFourOnLanding(_ExactlyFourAtItsCell):
    def is_over(self, plan: Plan) -> bool:
        return plan.target != plan.source and super().is_over(plan)


class _ExactlyFourAnywhere(Play):
    def is_over(self, plan: Plan) -> bool:
        return FULL_HEIGHT in (len(self.stacks[plan.source]), len(self.stacks[plan.target]))


class _TurnsTwice(Play):
    def plan(self, piece: int) -> Plan:
        plan = super().plan(piece)
        return plan._replace(direction=self.directions[piece]) if plan.rule == "blocked" else plan


class _MovesWholeStack(Play):
    def plan(self, piece: int) -> Plan:
        plan = super().plan(piece)
        return plan._replace(load=self.stacks[plan.source])


class _NeverReverses(Play):
    def plan(self, piece: int) -> Plan:
        return super().plan(piece)._replace(reversed=False)


_WRONG_RULES: dict[str, list[type[Play]]] = {
    "checked the height only at the end of a turn": [_ChecksAtTurnEnd],
    "reversed the whole destination stack on red, not only the load": [
        _ReversesAfterLanding,
        _ReversesBothParts,
    ],
    "ignored red after a bounce": [_BouncesOntoWhite, _StaysBeforeRed],
    "turned the carried pieces too": [_TurnsRiders, _TurnsMovingRiders, _AlignsRiders],
    "ended the game at exactly 4 pieces, not at 4 or more": [
        _ExactlyFourAtItsCell,
        _ExactlyFourOnLanding,
        _ExactlyFourAnywhere,
    ],
    "turned a piece back again when it is blocked both ways": [_TurnsTwice],
    "moved the pieces below the moving one too": [_MovesWholeStack],
    "never reversed a load on red": [_NeverReverses],
}


def _swapped(game: Game, board: bool, pieces: bool) -> Game:
    return Game(
        list(zip(*game.board, strict=True)) if board else game.board,
        [(column, row, way) for row, column, way in game.pieces] if pieces else game.pieces,
    )


def stacks_mistakes(bottom_only: bool) -> list[Mistake[Game]]:
    def played(rules: type[Play], game: Game) -> list[int]:
        return [rules(game, bottom_only).answer()]

    def swapped(board: bool, pieces: bool, game: Game) -> list[int]:
        return [solve(_swapped(game, board, pieces), bottom_only=bottom_only)]

    def without_minus_one(printed: int, game: Game) -> list[int]:
        answer = solve(game, bottom_only=bottom_only)
        return [printed if answer == -1 else answer]

    other_rule = (
        "let every piece move, as in BOJ 17837"
        if bottom_only
        else "moved only the bottom piece of a stack, as in BOJ 17780"
    )
    return [
        *(
            Mistake(habit, partial(played, rules))
            for habit, ways in _WRONG_RULES.items()
            for rules in ways
        ),
        Mistake("played turn 1001", lambda game: [solve(game, 1001, bottom_only)]),
        Mistake("stopped before turn 1000", lambda game: [solve(game, 999, bottom_only)]),
        Mistake(other_rule, lambda game: [solve(game, bottom_only=not bottom_only)]),
        *(
            Mistake("swapped rows and columns", partial(swapped, board, pieces))
            for board, pieces in ((True, False), (False, True), (True, True))
        ),
        *(
            Mistake(f"printed {printed} in place of -1", partial(without_minus_one, printed))
            for printed in (0, 1000, 1001)
        ),
    ]


def _highest_on_a_tie(choice: Explanation) -> Explanation:
    return choice._replace(resource=choice.least_used[-1])


def _highest_after_the_centre(choice: Explanation) -> Explanation:
    return _highest_on_a_tie(choice) if choice.tile > 1 else choice


def _leaves_rings_open(choice: Explanation) -> Explanation:
    n, ring = choice.tile, ring_of(choice.tile)
    if n != ring_end(ring):
        return choice
    first = ring_end(ring - 1) + 1
    return choose(n, {m: r for m, r in choice.neighbours.items() if m != first}, choice.counts)


@cache
def _laid_with(slip: Callable[[Explanation], Explanation]) -> list[int]:
    return [choice.resource for choice in laying(limits.TILE[1], slip)]


def spiral_mistakes() -> list[Mistake[tuple[int, ...]]]:
    def laid(slip: Callable[[Explanation], Explanation], queries: tuple[int, ...]) -> list[int]:
        return [_laid_with(slip)[n - 1] for n in queries]

    return [
        Mistake(habit, partial(laid, slip))
        for habit, slip in (
            ("took the highest number on a tie", _highest_on_a_tie),
            ("took the highest number on a tie", _highest_after_the_centre),
            ("did not compare a ring's last tile with its first", _leaves_rings_open),
        )
    ]
