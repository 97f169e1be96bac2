"""The built-in suite tests every rule, and tells the known mistakes apart."""

from itertools import combinations

import pytest
from rule_coverage import decider, needs_met_with
from runners import problem_named

from hexstack import stacks
from hexstack._command.dice import Dice
from hexstack._command.problems.stacks.games import Shape, random_game

GAMES = ["stacks", "stacks-bottom"]


@pytest.mark.parametrize("name", GAMES)
def test_each_pair_of_rules_that_other_games_test_decides_an_answer(name):
    bottom_only = name == "stacks-bottom"

    def decided_pairs(games, known=frozenset()):
        pairs = set()
        for game in games:
            if stacks.solve(game, 100, bottom_only) > 0:
                decides = decider(game, bottom_only)
                for need in sorted(needs_met_with(game, bottom_only)):
                    if need[:2] not in pairs and need[:2] not in known and decides(need):
                        pairs.add(need[:2])
        return pairs

    covered = decided_pairs(problem_named(name).suite())
    rules = {a for a, b in covered if a == b}
    assert rules >= {"red", "stands-on-blue", "last-row", "last-column", "makes-6", "carries-2"}
    assert rules >= {f"turns-at-{edge}-edge" for edge in ("up", "down", "left", "right")}
    dice = Dice("not the suite's seed")
    others = [random_game(dice, Shape(size)) for size in (4, 5, 12) for _ in range(300)]
    assert decided_pairs(others, known=covered) == set()


@pytest.mark.parametrize("name", ["spiral", *GAMES])
def test_the_probes_tell_the_known_mistakes_apart(name):
    problem = problem_named(name)
    probes, mistakes = problem.probes(), problem.mistakes()
    harmless = [m for m in mistakes if all(m.gives(case, problem.answers(case)) for case in probes)]
    # Under 17780's rule no stack shrinks, no mover has pieces below, and a blocked one stays so.
    assert len(harmless) == (3 if name == "stacks-bottom" else 0)
    if name == "spiral":  # the same tiles as in the probes, one at a time
        probes = [(n,) for n in range(1, 400)]
    harmful = [m for m in mistakes if m not in harmless]
    for one, other in combinations(harmful, 2):
        if one.habit != other.habit:
            assert any(differ(one, other, case, problem.answers(case)) for case in probes)


def differ(one, other, case, right):
    printed = [right, *([n] for n in (*range(-1, 12), 1000, 1001))]
    return any(one.gives(case, answers) != other.gives(case, answers) for answers in printed)
