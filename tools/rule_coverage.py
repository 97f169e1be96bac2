"""What it means for the suite to test a rule, or a pair of rules.

A move has *features*: the rules that apply to it. A *slip* is one wrong way to make a move.
A game *decides* (a, b, slip) if making the slip on just the moves with both features changes
the answer. A rule alone is the pair (a, a).
"""

from collections.abc import Callable
from itertools import combinations_with_replacement

from hexstack._command.problems.stacks import SIZE
from hexstack._command.problems.stacks.board import OPPOSITE, WAYS, beside
from hexstack._command.problems.stacks.facts import facts_of, named
from hexstack._command.problems.stacks.rules import Plan, Play
from hexstack._common.game_limits import FULL_HEIGHT
from hexstack.stacks import Game, Piece, solve

Need = tuple[str, ...]  # features, and then a slip


# Each feature is some of the facts that the judge's clues are made of.
FEATURES = {
    "white": named("lands on white"),
    "red": named("lands on red"),
    **{f"facing-{way}": named(f"faces {way}") for way in WAYS.values()},
    "turns-at-blue": named("meets blue"),
    **{f"turns-at-{way}-edge": named("meets the edge", f"faces {way}") for way in WAYS.values()},
    "blocked-by-blue": named("is blocked both ways"),
    "blocked-by-edge": named("is blocked both ways", "has the edge behind it"),
    "not-at-the-bottom": named("is not at the bottom"),
    "carries-1": named("carries exactly one other"),
    "carries-2": named("carries two others"),
    "stands-on-pieces": named("stands on other pieces"),
    "lands-on-1": named("joins exactly one other piece"),
    "lands-on-2": named("joins exactly two pieces"),
    "lands-on-3": named("joins three pieces"),
    "stands-on-blue": named("stands on a blue cell"),
    "stands-on-red": named("stands on a red cell"),
    "makes-4": named("makes a stack of exactly 4"),
    "makes-5": named("makes a stack of exactly 5"),
    "makes-6": named("makes a stack of 6"),
    "first-piece": named("is piece 1"),
    "last-piece": named("is the last to move in a turn"),
    "last-row": named("is in the last row before or after"),
    "last-column": named("is in the last column before or after"),
}


def features(play: Play, plan: Plan) -> set[str]:
    there = len(play.stacks.get(plan.target, ())) if plan.target != plan.source else 0
    level = play.stacks[plan.source].index(plan.piece)
    mover = Piece(*plan.source, play.directions[plan.piece], level)
    facts = facts_of(play.size, len(play.cells), plan, mover, play.colour(plan.source), there)
    held = {name for name, needed in FEATURES.items() if facts & needed == needed}
    if "blocked-by-edge" in held:
        held.remove("blocked-by-blue")
    # The last row and column matter where they are the last of a solution's arrays.
    return held if play.size == SIZE[1] else held - {"last-row", "last-column"}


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
