"""The statement's largest inputs: both backends, the C baseline, and the usual Python."""

import pytest
from reference import spiral_sequence, stacks_answer
from workloads import largest_queries, random_mix, thousand_turn_game

from hexstack import spiral, stacks

QUERIES = "spiral: 200 queries up to tile 10,000"
SPIRAL_TEXT = "spiral: the same, text to answers"
GAMES = {
    "long": ("stacks: 12 x 12, 10 pieces, 1000 turns", lambda: [thousand_turn_game()]),
    "mix": ("stacks: 12 x 12, 10 pieces, 300 random games", lambda: random_mix(300)),
}
STACKS_TEXT = "stacks: the 300 games, text to answers"


def usual_tiles(queries):
    resources = spiral_sequence(max(queries))
    return [resources[n - 1] for n in queries]


def usual_answers(games):
    return [stacks_answer(game.board, game.pieces) for game in games]


@pytest.fixture(scope="module")
def queries():
    queries = largest_queries()
    return queries, "".join(f"{n}\n" for n in [200, *queries]).encode(), usual_tiles(queries)


@pytest.fixture(scope="module")
def mix():
    games = random_mix(300)
    return "".join(map(str, games)).encode(), usual_answers(games)


@pytest.fixture(scope="module", params=GAMES)
def games(request):
    group, make = GAMES[request.param]
    return group, make(), usual_answers(make())


def test_tiles(measure, backend, queries):
    measure(QUERIES, lambda: spiral.tiles(queries[0]), queries[2])


def test_tiles_c_baseline(measure, baseline, queries):
    measure(QUERIES, baseline.tiles(queries[0]), queries[2])


def test_tiles_usual_python(measure, baseline, queries):
    measure(QUERIES, lambda: usual_tiles(queries[0]), baseline.tiles(queries[0])())


def test_spiral_text(measure, backend, queries):
    measure(SPIRAL_TEXT, lambda: spiral.tiles(spiral.parse(queries[1])), queries[2])


def test_spiral_text_c_baseline(measure, baseline, queries):
    measure(SPIRAL_TEXT, baseline.spiral_text(queries[1], 200), queries[2])


def test_solve(measure, backend, games):
    group, games, expected = games
    measure(group, lambda: [stacks.solve(game) for game in games], expected)


def test_solve_c_baseline(measure, baseline, games):
    group, games, expected = games
    measure(group, baseline.games(games), expected)


def test_solve_usual_python(measure, baseline, games):
    group, games, _ = games
    measure(group, lambda: usual_answers(games), baseline.games(games)())


def test_stacks_text(measure, backend, mix):
    measure(STACKS_TEXT, lambda: [stacks.solve(game) for game in stacks.parse(mix[0])], mix[1])


def test_stacks_text_c_baseline(measure, baseline, mix):
    measure(STACKS_TEXT, baseline.stacks_text(mix[0], 300), mix[1])
