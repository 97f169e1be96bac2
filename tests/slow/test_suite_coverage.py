"""The built-in suite catches small mistakes, opens with lessons, and tells known ones apart."""

from itertools import combinations
from math import comb

import lessons
import mutations
import pytest
from helpers import needs
from made_games import made_games
from pairs import names_in, pairs_of
from runners import problem_named
from wrong_player import MISTAKES, false_topics, lesson_games, taught

from hexstack import stacks
from hexstack._command.problems.stacks.lessons import TOPIC_OF, TOPICS
from hexstack._command.problems.stacks.mistakes import all_models
from hexstack._command.problems.stacks.wrong_rules import WRONG_RULES

AT_ONE_EDGE = WRONG_RULES["turned a blocked piece back again, at one edge only"]
GAMES = ["stacks", "stacks-bottom"]
pytestmark = needs("cc")
# Words of each known mistake's name, and its topic. The first match counts.
TOPIC_BY_WORDS = {
    "before the move|more than 4|from 0|swapped": "basic moves",
    "only at the end of a turn": "simple endings",
    "height|exactly 4": "other endings",
    "under the stack|pieces below|BOJ": "carrying",
    "blocked": "being blocked",
    "round|direction": "turning round",
    "red cell": "red cells",
    "turn 100|in place of -1": None,  # no short game can show these
}


@pytest.mark.parametrize("name", GAMES)
def test_the_player_of_mutations_plays_by_the_rules(name):
    bottom_only, never = name == "stacks-bottom", ("stays", "faces up", "faces down")
    for game in problem_named(name).suite():
        assert mutations.answer(game, bottom_only, never) == stacks.solve(game, 1000, bottom_only)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", GAMES)
def test_the_suite_catches_the_mutations(name, seed):
    found = mutations.study(problem_named(name).suite(), name == "stacks-bottom", seed)
    count, misses = found.pop("up to two traits")
    assert (count > 1500, misses) == (True, [])
    assert all(len(misses) <= count / 1000 for count, misses in found.values())


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_uses_its_own_rule_and_no_later_rule(name):
    bottom_only, stored = name == "stacks-bottom", problem_named(name)._stored
    made, keys = made_games(bottom_only), [key for key, _ in taught(name).values()]
    assert (keys, list(taught(name))) == (
        sorted(keys, key=list(TOPIC_OF).index),
        list(stored)[: len(keys)],
    )
    for game, (key, moves) in taught(name).items():
        if key in made:
            assert (game in made[key][0], moves) == (True, made[key][1])
        else:
            assert lessons.lesson_key(game, bottom_only) == key
            assert moves == lessons.marked_moves(key, game, bottom_only) != []


@pytest.mark.parametrize("name", GAMES)
def test_three_mistakes_at_once_seldom_get_a_false_lesson(name):
    assert len(false_topics(name, 3)) < comb(len(MISTAKES), 3) / 150


@pytest.mark.parametrize("name", ["spiral", *GAMES])
def test_the_suite_tells_the_known_mistakes_apart(name):
    problem = problem_named(name)
    probes, mistakes = list(problem.suite()), problem.mistakes()
    harmless = [m for m in mistakes if all(m.gives(case, problem.answers(case)) for case in probes)]
    # Under 17780's rule no stack shrinks, no mover has pieces below, and a blocked one stays so.
    assert len(harmless) == (4 + len(AT_ONE_EDGE) if name == "stacks-bottom" else 0)
    if name == "spiral":  # the same tiles as in the suite, one at a time
        probes = [(n,) for n in range(1, 400)]
    harmful = [m for m in mistakes if m not in harmless]
    for one, other in combinations(harmful, 2):
        if one.name != other.name:
            assert any(differ(one, other, case, problem.answers(case)) for case in probes)


def differ(one, other, case, right):
    printed = [right, *([n] for n in (*range(-1, 12), 1000, 1001))]
    return any(one.gives(case, answers) != other.gives(case, answers) for answers in printed)


def topics_of(model):
    def topic(name):
        rows = TOPIC_BY_WORDS.items()
        return next(topic for words, topic in rows if any(w in name for w in words.split("|")))

    return {topic(name) for name in names_in(model)}


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_passed_by_the_known_mistakes_of_later_topics_alone_and_in_pairs(name):
    bottom_only, order, checked = name == "stacks-bottom", [*TOPICS, None], 0
    singles = all_models(bottom_only)
    games = lesson_games(name)
    for model in [*singles, *pairs_of(singles)]:
        first_topic = min(map(order.index, topics_of(model)))
        for game, answer, key in games:
            if order.index(TOPIC_OF[key]) < first_topic:
                assert model.prints(answer, game, bottom_only), (model.name, game)
                checked += 1
    assert checked > 10_000
