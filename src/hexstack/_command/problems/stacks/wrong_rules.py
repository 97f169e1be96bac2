"""Wrong ways to play. Each overrides one step of the right play, so that any two combine."""

from collections.abc import Iterable

from hexstack._common.game_limits import FULL_HEIGHT

from .board import OPPOSITE, beside
from .rules import Plan, Play


class _ChecksAtTurnEnd(Play):
    def is_over(self, plan: Plan) -> bool:
        return plan.piece == len(self.cells) and any(map(self.is_full, self.stacks.values()))


class _ChecksItsCellFirst(Play):
    rules: tuple[str, ...] = ("white", "red", "turned", "blocked", "not at the bottom")

    def make(self, plan: Plan) -> None:
        self.was_full = plan.rule in self.rules and any(map(self.is_full, self.checked(plan)))
        super().make(plan)

    def checked(self, plan: Plan) -> Iterable[tuple[int, ...]]:
        return [self.stacks[plan.source]]

    def is_over(self, plan: Plan) -> bool:
        return self.was_full


class _ChecksItsCellBeforeItLeaves(_ChecksItsCellFirst):
    rules = ("white", "red", "turned")


class _ChecksTheTargetFirst(_ChecksItsCellBeforeItLeaves):
    def checked(self, plan: Plan) -> Iterable[tuple[int, ...]]:
        return [self.stacks.get(plan.target, ())]


class _ChecksEveryCellFirst(_ChecksItsCellFirst):
    def checked(self, plan: Plan) -> Iterable[tuple[int, ...]]:
        return map(self.stacks.__getitem__, self.cells.values())


class _ReversesAfterLanding(Play):
    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return (there + plan.load)[:: -1 if plan.reversed else 1]


class _ReversesBothParts(Play):
    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return super().land(plan, there[::-1] if plan.reversed else there)


class _SlidesUnder(Play):
    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        return super().land(plan, ()) + there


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
    def is_full(self, stack: tuple[int, ...]) -> bool:
        return len(stack) == FULL_HEIGHT


class _ExactlyFourOnLanding(_ExactlyFourAtItsCell):
    def is_over(self, plan: Plan) -> bool:
        return plan.target != plan.source and super().is_over(plan)


class _ExactlyFourAnywhere(Play):
    def is_over(self, plan: Plan) -> bool:
        return FULL_HEIGHT in (len(self.stacks[plan.source]), len(self.stacks[plan.target]))


class _TurnsTwice(Play):
    facings: Iterable[int] = OPPOSITE
    edge = 0  # if not 0, it does so only where the edge lies that way

    def plan(self, piece: int) -> Plan:
        plan, facing = super().plan(piece), self.directions[piece]
        if plan.rule != "blocked" or (self.edge and beside(plan.source, self.edge) in self.colours):
            return plan
        return plan._replace(direction=facing) if facing in self.facings else plan


class _MovesWholeStack(Play):
    def plan(self, piece: int) -> Plan:
        plan = super().plan(piece)
        return plan._replace(load=self.stacks[plan.source])


class _NeverReverses(Play):
    def plan(self, piece: int) -> Plan:
        return super().plan(piece)._replace(reversed=False)


class _ForgetsItsTurn(Play):
    forgets: tuple[str, ...] = ("turned", "blocked")

    def make(self, plan: Plan) -> None:
        facing = self.directions[plan.piece]
        super().make(plan)
        if plan.rule in self.forgets:
            self.directions[plan.piece] = facing


class _ForgetsItsTurnIfItMoves(_ForgetsItsTurn):
    forgets = ("turned",)


class _TurnsByTwo(Play):
    def turned_round(self, direction: int) -> int:
        return (direction + 1) % 4 + 1


class _NeedsFive(Play):
    def is_full(self, stack: tuple[int, ...]) -> bool:
        return len(stack) > FULL_HEIGHT


class _NoEndAfterBounce(Play):
    def is_over(self, plan: Plan) -> bool:
        return plan.rule not in ("turned", "blocked") and super().is_over(plan)


class _NoEndAfterMovingBack(Play):
    def is_over(self, plan: Plan) -> bool:
        return plan.rule != "turned" and super().is_over(plan)


class _NoEndAfterEdge(Play):
    def is_over(self, plan: Plan) -> bool:
        ahead = beside(plan.source, OPPOSITE[plan.direction])
        at_edge = plan.rule == "turned" and ahead not in self.colours
        return plan.rule != "blocked" and not at_edge and super().is_over(plan)


WRONG_RULES: dict[str, list[type[Play]]] = {
    "checked the height only at the end of a turn": [_ChecksAtTurnEnd],
    "tested the height before the move, not after it": [
        _ChecksItsCellFirst,
        _ChecksItsCellBeforeItLeaves,
        _ChecksTheTargetFirst,
        _ChecksEveryCellFirst,
    ],
    "reversed the whole destination stack on red, not only the load": [
        _ReversesAfterLanding,
        _ReversesBothParts,
    ],
    "put the load under the pieces that it joins, not on top": [_SlidesUnder],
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
    "used a piece's new direction for the move and did not keep it": [
        _ForgetsItsTurn,
        _ForgetsItsTurnIfItMoves,
    ],
    "reversed a direction with (d + 2) % 4, though the order is right, left, up, down": [
        _TurnsByTwo
    ],
    "ended the game at more than 4 pieces, not at 4 or more": [_NeedsFive],
    "did not notice the end after a bounce": [_NoEndAfterBounce, _NoEndAfterMovingBack],
    "did not notice the end after a bounce off the edge": [_NoEndAfterEdge],
}
# No lesson can show all of these: a game needs more than three turns for that.
AT_ONE_EDGE = [
    type("AtOneEdge", (_TurnsTwice,), {"edge": edge, "facings": facings})
    for edge in OPPOSITE
    for facings in ([edge], [OPPOSITE[edge]], [edge, OPPOSITE[edge]])
]
