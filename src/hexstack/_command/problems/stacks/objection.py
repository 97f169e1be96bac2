"""Tests a lesson before the student is told of it.

A solution may break an early rule, pass that rule's lesson by luck, and fail a later lesson. Then
it also fails games that never use the later rule. So the judge runs new games that do not use that
rule, but whose moves are otherwise like those of the failed game. A failure is an *objection*.
"""

from itertools import islice

from hexstack._command.dice import Dice
from hexstack._command.judge.lab import Lab
from hexstack.stacks import Game

from .facts import kinds_of_move
from .games import SHORT, short_games

_DRAWS, _MOST_CANDIDATES, _RUNS = 2500, 300, 32
_WEIGHT_OF_A_SHARED_FACT = 1.6


def has_objection(lab: Lab[Game], dice: Dice, failed: Game, rule: int, bottom_only: bool) -> bool:
    """`failed` is the lesson's game, and `rule` has the facts of a move that uses its rule."""
    if not rule:  # nearly every game uses it, so it cannot be tested
        return False
    suspects = kinds_of_move(failed, bottom_only, SHORT)
    drawn = islice(filter(None, short_games(dice, bottom_only)), _DRAWS)
    with_kinds = ((game, kinds_of_move(game, bottom_only, SHORT)) for game in drawn)
    without = ((g, kinds) for g, kinds in with_kinds if all(k & rule != rule for k in kinds))
    candidates = dict(islice(without, _MOST_CANDIDATES))

    def likeness(game: Game) -> float:
        """Each move of the failed game counts by the most facts that it shares with a move here."""
        shared = (max((move & kind).bit_count() for kind in candidates[game]) for move in suspects)
        return sum(_WEIGHT_OF_A_SHARED_FACT**count for count in shared)

    return bool(lab.first_failure(sorted(candidates, key=likeness, reverse=True)[:_RUNS]))
