"""The built-in suite exposes small mistakes, opens with lessons, and tells known ones apart."""

from itertools import combinations

import lessons
import pytest
import slips
from helpers import needs
from runners import problem_named

from hexstack import stacks
from hexstack._command.problems.stacks.wrong_rules import AT_ONE_EDGE

GAMES = ["stacks", "stacks-bottom"]
pytestmark = needs("cc")


@pytest.mark.parametrize("name", GAMES)
def test_the_player_of_slips_plays_by_the_rules(name):
    bottom_only, never = name == "stacks-bottom", ("stays", "faces up", "faces down")
    for game in problem_named(name).suite():
        assert slips.answer(game, bottom_only, never) == stacks.solve(game, 1000, bottom_only)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", GAMES)
def test_the_suite_exposes_the_slips(name, seed):
    found = slips.study(problem_named(name).suite(), name == "stacks-bottom", seed)
    count, misses = found.pop("up to two traits")
    assert (count > 1500, misses) == (True, [])
    assert all(len(misses) <= count / 1000 for count, misses in found.values())


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_uses_its_own_move_and_nothing_from_a_later_one(name):
    problem, bottom_only = problem_named(name), name == "stacks-bottom"
    games = [game for game, case in problem.suite().items() if "lesson" in case]
    levels = [lessons.level(game, bottom_only) for game in games]
    assert (levels, levels[0], list(problem.suite())[: len(games)]) == (sorted(levels), 0, games)
    for game, level in zip(games, levels, strict=True):
        said, lesson = problem.lesson(game, lambda _: True), lessons.LESSONS[level]
        ((turn, piece),) = said.marks(game)
        facts = slips.facts_of(slips.record_of(game), bottom_only, lessons.TURNS)[0]
        assert said.sentence.endswith(lesson.words)
        assert lessons.moves_of(lesson, facts)[(turn - 1) * len(game.pieces) + piece - 1]


@pytest.mark.parametrize("name", ["spiral", *GAMES])
def test_the_suite_tells_the_known_mistakes_apart(name):
    problem = problem_named(name)
    probes, mistakes = list(problem.suite()), problem.mistakes()
    harmless = [m for m in mistakes if all(m.gives(case, problem.answers(case)) for case in probes)]
    # Under 17780's rule no stack shrinks, no mover has pieces below, and a blocked one stays so.
    assert len(harmless) == (3 + len(AT_ONE_EDGE) if name == "stacks-bottom" else 0)
    if name == "spiral":  # the same tiles as in the suite, one at a time
        probes = [(n,) for n in range(1, 400)]
    harmful = [m for m in mistakes if m not in harmless]
    for one, other in combinations(harmful, 2):
        if one.habit != other.habit:
            assert any(differ(one, other, case, problem.answers(case)) for case in probes)


def differ(one, other, case, right):
    printed = [right, *([n] for n in (*range(-1, 12), 1000, 1001))]
    return any(one.gives(case, answers) != other.gives(case, answers) for answers in printed)
