"""The built-in suite is legal, and is built from the rules."""

import io
from itertools import combinations, product

import pytest
from rule_coverage import decider, needs_met_with

from hexstack import spiral, stacks
from hexstack._judge.dice import Dice
from hexstack._judge.games import Shape, random_game
from hexstack._judge.problems import problem_named
from hexstack._judge.validate import first_fault

GAMES = ["stacks", "stacks-bottom"]


@pytest.mark.parametrize("name", ["spiral", *GAMES])
def test_every_case_is_legal(name):
    problem = problem_named(name)
    fresh = problem.fresh(Dice(1))
    for case in [*problem.suite(), *problem.probes(), *(next(fresh) for _ in range(50))]:
        assert first_fault(name, io.BytesIO(problem.text(case).encode())) is None


@pytest.mark.parametrize("name", GAMES)
def test_sizes_and_endings(name):
    suite, bottom_only = list(problem_named(name).suite()), name == "stacks-bottom"
    sizes = [(game.size, len(game.pieces)) for game in suite]
    assert sizes == sorted(sizes)
    assert set(sizes) == set(product(range(4, 13), range(4, 11)))
    outcomes = [stacks.outcome(game, 2000, bottom_only) for game in suite]
    assert {result.turn for result in outcomes} >= {1, 2, 100, 500, 999, 1000, 1001, 1002}
    assert {result.status for result in outcomes} == {"ends", "never", "undecided"}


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
    harmless = [
        mistake
        for mistake in mistakes
        if all(mistake.answers(case) == problem.answers(case) for case in probes)
    ]
    # Under 17780's rule no stack shrinks, no mover has pieces below, and a blocked one stays so.
    assert len(harmless) == (3 if name == "stacks-bottom" else 0)
    for one, other in combinations([m for m in mistakes if m not in harmless], 2):
        if one.sentence != other.sentence:
            assert any(one.answers(case) != other.answers(case) for case in probes)


def test_the_spiral_suite_asks_for_every_tile_and_in_every_order():
    suite = problem_named("spiral").suite()
    assert {n for case in suite for n in case} == set(range(1, 10_001))
    assert {(n,) for n in (8, spiral.number(10, -10), 331, 10_000)} <= suite.keys()
    assert any(list(case) != sorted(case) for case in suite)
    assert any(len(set(case)) < len(case) for case in suite)
