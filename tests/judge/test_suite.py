"""The built-in suite is legal, and is built from the rules."""

from itertools import product

import pytest
from runners import fault_in, problem_named

from hexstack import spiral, stacks
from hexstack._command.dice import Dice

GAMES = ["stacks", "stacks-bottom"]


@pytest.mark.parametrize("name", ["spiral", *GAMES])
def test_every_case_is_legal(name):
    problem = problem_named(name)
    fresh = problem.fresh(Dice(1))
    for case in [
        *problem.suite(),
        *problem.samples(),
        *problem.extremes(),
        *(next(fresh) for _ in range(50)),
    ]:
        assert fault_in(name, problem.text(case).encode()) is None


@pytest.mark.parametrize("name", GAMES)
def test_sizes_and_endings(name):
    suite, bottom_only = list(problem_named(name).suite()), name == "stacks-bottom"
    sizes = [(game.size, len(game.pieces)) for game in suite]
    lessons = sum("lesson" in case for case in problem_named(name).suite().values())
    assert (sizes[lessons:], len(suite) <= 340) == (sorted(sizes[lessons:]), True)
    assert set(sizes) == set(product(range(4, 13), range(4, 11)))
    outcomes = [stacks.outcome(game, 2000, bottom_only) for game in suite]
    assert {result.turn for result in outcomes} >= {1, 2, 100, 500, 999, 1000, 1001, 1002}
    assert {result.status for result in outcomes} == {"ends", "never", "undecided"}


def test_the_spiral_suite_asks_for_every_tile_and_in_every_order():
    suite = problem_named("spiral").suite()
    assert {n for case in suite for n in case} == set(range(1, 10_001))
    assert {(n,) for n in (8, spiral.number(10, -10), 331, 10_000)} <= suite.keys()
    assert any(list(case) != sorted(case) for case in suite)
    assert any(len(set(case)) < len(case) for case in suite)
