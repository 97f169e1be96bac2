"""Tests a lesson before the student is told of it.

A solution may break an early rule, pass that rule's lesson by luck, and fail a later lesson. Then
it also fails games that never use the later rule. So the judge runs new games that do not use that
rule, but whose moves are otherwise like those of the failed game. A failure is an *objection*,
and a lesson with an objection is not told.
"""

from collections import Counter
from functools import cache
from itertools import islice

from hexstack._command.dice import Dice
from hexstack._command.judge.lab import Lab
from hexstack.stacks import Game

from .facts import has_all, kinds_of_move, subsets
from .games import SHORT, short_games

_DRAWS, _RUNS = 2500, 50


def has_objection(failed: Game, rule: int, bottom_only: bool, lab: Lab[Game], dice: Dice) -> bool:
    """`failed` is the lesson's game, and `rule` has the facts of a move that uses its rule."""
    if not rule:  # nearly every game uses it, so it cannot be tested
        return False
    # A *suspect* is one or two facts of a move in the failed game: the true mistake may need them.
    suspects = {
        facts for kind in kinds_of_move(failed, bottom_only, SHORT) for facts in subsets(kind, 2)
    }
    suspects_in = cache(lambda kind: suspects.intersection(subsets(kind, 2)))
    candidates: dict[Game, set[int]] = {}  # each game without the rule, and the suspects in it
    for game in islice(filter(None, short_games(dice, bottom_only)), _DRAWS):
        kinds = kinds_of_move(game, bottom_only, SHORT)
        if not any(has_all(kind, rule) for kind in kinds):
            candidates[game] = set().union(*map(suspects_in, kinds))
    games_with = Counter(facts for found in candidates.values() for facts in found)

    def likeness(game: Game) -> float:
        """A rare suspect counts for more, since the common ones are in any games that are run."""
        return sum(1 / games_with[facts] for facts in candidates[game])

    return bool(lab.first_failure(sorted(candidates, key=likeness, reverse=True)[:_RUNS]))
