"""What it means for the suite to test a rule, or a pair of rules.

A move has *features*: the rules that apply to it. A *slip* is one wrong way to make a move.
A game *decides* (a, b, slip) if making the slip on just the moves with both features changes
the answer. A rule alone is the pair (a, a).
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations_with_replacement

from ..._kernels.record import BLUE, RED
from ...stacks import Game, solve
from ...stacks._rules import FULL_HEIGHT, OPPOSITE, Plan, Play, beside
from . import SIZE
from .words import WAYS

Need = tuple[str, ...]  # features, and then a slip


def features(play: Play, plan: Plan) -> set[str]:
    moves = plan.target != plan.source
    bounced = plan.rule in ("turned", "blocked")
    facing = play.directions[plan.piece]
    there = len(play.stacks.get(plan.target, ())) if moves else 0
    height = there + len(plan.load)
    at_edge = beside(plan.source, facing) not in play.colours
    edge_behind = beside(plan.source, plan.direction) not in play.colours
    holds = {
        "white": moves and not plan.reversed,
        "red": plan.reversed,
        f"facing-{WAYS[facing]}": True,
        "turns-at-blue": bounced and not at_edge,
        f"turns-at-{WAYS[facing]}-edge": bounced and at_edge,
        "blocked-by-blue": plan.rule == "blocked" and not edge_behind,
        "blocked-by-edge": plan.rule == "blocked" and edge_behind,
        "not-at-the-bottom": plan.rule == "not at the bottom",
        f"carries-{len(plan.load) - 1}": len(plan.load) > 1,
        "stands-on-pieces": len(play.stacks[plan.source]) > len(plan.load),
        f"lands-on-{there}": there > 0,
        "stands-on-blue": play.colour(plan.source) == BLUE,
        "stands-on-red": play.colour(plan.source) == RED,
        f"makes-{height}": height >= FULL_HEIGHT,
        "first-piece": plan.piece == 1,
        "last-piece": plan.piece == len(play.cells),
        "last-row": SIZE[1] in (plan.source[0], plan.target[0]),
        "last-column": SIZE[1] in (plan.source[1], plan.target[1]),
    }
    return {name for name, held in holds.items() if held}


def slips(play: Play, plan: Plan) -> set[str]:
    """Those that would change this move."""
    moves, carries = plan.target != plan.source, len(plan.load) > 1
    there = len(play.stacks.get(plan.target, ())) if moves else 0
    goes_on = there + len(plan.load) < FULL_HEIGHT
    applies = {
        "stays": moves,
        "goes-ahead": plan.rule not in ("white", "red"),
        "faces-back": goes_on,
        "turns-riders": goes_on and carries,
        "wrong-order": goes_on and moves and carries,
        "slides-under": goes_on and there > 0,
        "reverses-there": goes_on and there > 1,
        "drops-riders": moves and carries,
        "takes-all": moves and len(play.stacks[plan.source]) > len(plan.load),
        "plays-on": not goes_on,
    }
    return {name for name, held in applies.items() if held}


class Slipping(Play):
    def __init__(self, game: Game, bottom_only: bool, need: Need) -> None:
        super().__init__(game, bottom_only)
        self.needed, self.slip = set(need[:-1]), need[-1]
        self.now: str | None = None

    def plan(self, piece: int) -> Plan:
        plan = super().plan(piece)
        due = self.slip in slips(self, plan) and self.needed <= features(self, plan)
        self.now = self.slip if due else None
        match self.now:
            case "stays":
                return plan._replace(target=plan.source)
            case "goes-ahead":
                facing = self.directions[piece]
                return plan._replace(target=beside(plan.source, facing), direction=facing)
            case "faces-back":
                return plan._replace(direction=OPPOSITE[plan.direction])
            case "wrong-order":
                return plan._replace(reversed=not plan.reversed)
            case "drops-riders":
                return plan._replace(load=(piece,))
            case "takes-all":
                return plan._replace(load=self.stacks[plan.source])
            case "turns-riders":
                for rider in plan.load[1:]:
                    self.directions[rider] = OPPOSITE[self.directions[rider]]
        return plan

    def land(self, plan: Plan, there: tuple[int, ...]) -> tuple[int, ...]:
        if self.now == "slides-under":
            return super().land(plan, ()) + there
        return super().land(plan, there[::-1] if self.now == "reverses-there" else there)

    def is_over(self, plan: Plan) -> bool:
        return self.now != "plays-on" and super().is_over(plan)


def needs_met_with(game: Game, bottom_only: bool) -> set[Need]:
    """The needs that come up in the right play of a game that ends."""
    situations = set()

    class Watched(Play):
        def plan(self, piece: int) -> Plan:
            plan = super().plan(piece)
            situations.add((tuple(sorted(features(self, plan))), tuple(slips(self, plan))))
            return plan

    Watched(game, bottom_only).answer()
    return {
        (*pair, slip)
        for held, possible in situations
        for pair in combinations_with_replacement(held, 2)
        for slip in possible
    }


def decider(game: Game, bottom_only: bool) -> Callable[[Need], bool]:
    """For a game that ends; the wrong play need not go on past that turn."""
    answer = solve(game, bottom_only=bottom_only)
    return lambda need: Slipping(game, bottom_only, need).answer(answer) != answer
