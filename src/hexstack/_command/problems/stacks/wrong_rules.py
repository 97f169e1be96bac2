"""Wrong ways to play. Each class overrides one step of `Play`."""

from collections.abc import Iterable

from hexstack._common.game_limits import FULL_HEIGHT

from .board import OPPOSITE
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


class _TurnsAndStays(Play):
    def plan(self, piece: int) -> Plan:
        plan = super().plan(piece)
        if plan.rule == "turned" and self.stays(plan):
            return plan._replace(target=plan.source, reversed=False)
        return plan

    def stays(self, plan: Plan) -> bool:
        return True


class _TurnsAndStaysAtTheEdge(_TurnsAndStays):
    def stays(self, plan: Plan) -> bool:
        return self.is_at_edge(plan.source, OPPOSITE[plan.direction])


class _TurnsAndStaysAtBlue(_TurnsAndStays):
    def stays(self, plan: Plan) -> bool:
        return not self.is_at_edge(plan.source, OPPOSITE[plan.direction])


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
    edge = 0  # if not 0, the mistake happens only with the edge in that direction

    def plan(self, piece: int) -> Plan:
        plan, facing = super().plan(piece), self.directions[piece]
        if plan.rule != "blocked" or (self.edge and not self.is_at_edge(plan.source, self.edge)):
            return plan
        return plan._replace(direction=facing) if facing in self.facings else plan


class _TurnsTwiceWithTheEdgeBehind(Play):
    def plan(self, piece: int) -> Plan:
        plan, facing = super().plan(piece), self.directions[piece]
        if plan.rule == "blocked" and self.is_at_edge(plan.source, OPPOSITE[facing]):
            return plan._replace(direction=facing)
        return plan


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
        at_edge = plan.rule == "turned" and self.is_at_edge(plan.source, OPPOSITE[plan.direction])
        return plan.rule != "blocked" and not at_edge and super().is_over(plan)


# At each edge, facing the edge or away from it or either way.
_AT_ONE_EDGE = [
    type("AtOneEdge", (_TurnsTwice,), {"edge": edge, "facings": facings})
    for edge in OPPOSITE
    for facings in ([edge], [OPPOSITE[edge]], [edge, OPPOSITE[edge]])
]
# Each mistake's name follows "It behaves as if it". Its classes are the ways that people spell it.
WRONG_RULES: dict[str, list[type[Play]]] = {
    "checked the height only at the end of a turn": [_ChecksAtTurnEnd],
    "checked the height before the move, not after it": [
        _ChecksItsCellFirst,
        _ChecksItsCellBeforeItLeaves,
        _ChecksTheTargetFirst,
        _ChecksEveryCellFirst,
    ],
    "reversed the whole stack on a red cell, not only the pieces that arrive": [
        _ReversesAfterLanding,
        _ReversesBothParts,
    ],
    "put the pieces that arrive under the stack, not on top": [_SlidesUnder],
    "ignored the rule for red cells after turning round": [_BouncesOntoWhite, _StaysBeforeRed],
    "turned a piece round but did not move it": [_TurnsAndStays],
    "turned a piece round at the edge but did not move it": [_TurnsAndStaysAtTheEdge],
    "turned a piece round at a blue cell but did not move it": [_TurnsAndStaysAtBlue],
    "turned the carried pieces round too": [_TurnsRiders, _TurnsMovingRiders, _AlignsRiders],
    "ended the game at exactly 4 pieces, not at 4 or more": [
        _ExactlyFourAtItsCell,
        _ExactlyFourOnLanding,
        _ExactlyFourAnywhere,
    ],
    "turned a blocked piece back again": [_TurnsTwice],
    "turned a blocked piece back again when the edge is behind it": [_TurnsTwiceWithTheEdgeBehind],
    "moved the pieces below the moving piece too": [_MovesWholeStack],
    "never reversed the pieces that arrive on a red cell": [_NeverReverses],
    "used a piece's new direction for one move and did not keep it": [
        _ForgetsItsTurn,
        _ForgetsItsTurnIfItMoves,
    ],
    "turned round with (d + 2) % 4, though the directions are right, left, up, down": [_TurnsByTwo],
    "ended the game at more than 4 pieces, not at 4 or more": [_NeedsFive],
    "did not check the height after turning round": [_NoEndAfterBounce, _NoEndAfterMovingBack],
    "did not check the height after turning round at the edge": [_NoEndAfterEdge],
    "turned a blocked piece back again, at one edge only": _AT_ONE_EDGE,
}
