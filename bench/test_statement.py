"""The statement's largest inputs, from text to answers: both backends, and plain C."""

from functools import cache

import pytest
from reference import spiral_sequence
from workloads import BY_CPU_TIME, largest_queries, queries_text, random_mix, thousand_turn_game

from hexstack import spiral, stacks

pytestmark = BY_CPU_TIME
QUERIES = largest_queries()
TEXT = queries_text(QUERIES)


def one_by_one(texts, bottom_only):
    return lambda: [stacks.solve(stacks.parse(text)[0], bottom_only=bottom_only) for text in texts]


def as_one_text(texts, bottom_only):
    whole = b"".join(texts)
    return lambda: stacks.solve_many(stacks.parse(whole), bottom_only=bottom_only, workers=1)


SPIRAL = {
    "largest spiral input: 200 queries up to tile 10,000": lambda: spiral.tiles(spiral.parse(TEXT)),
}
STACKS = {
    "largest stacks input: 12 x 12, 10 pieces, 1000 turns": (one_by_one, None, False),
    "largest stacks inputs: 300 random games, one text at a time": (one_by_one, 300, False),
    "largest stacks inputs: 1,200 random games in one text, one thread": (as_one_text, 1200, False),
    "largest 17780 inputs: 300 random games, one text at a time": (one_by_one, 300, True),
}


@cache
def right_tiles():
    resources = spiral_sequence(max(QUERIES))
    return [resources[n - 1] for n in QUERIES]


@cache
def texts_and_answers(count, bottom_only):
    games = random_mix(count) if count else [thousand_turn_game()]
    # Every contender is held to these answers, and the C baseline shares no code with them.
    return [str(game).encode() for game in games], stacks.solve_many(games, bottom_only=bottom_only)


@pytest.mark.parametrize("workload", SPIRAL)
def test_spiral(measure, backend, workload):
    measure(workload, backend, SPIRAL[workload], right_tiles())


@pytest.mark.parametrize("workload", STACKS)
def test_stacks(measure, backend, workload):
    make_call, count, bottom_only = STACKS[workload]
    texts, answers = texts_and_answers(count, bottom_only)
    measure(workload, backend, make_call(texts, bottom_only), answers)


@pytest.mark.parametrize("workload", SPIRAL)
def test_spiral_in_c(measure, baseline, workload):
    measure(workload, "c", baseline.spiral(TEXT, len(QUERIES)), right_tiles())


@pytest.mark.parametrize("workload", STACKS)
def test_stacks_in_c(measure, baseline, workload):
    _, count, bottom_only = STACKS[workload]
    texts, answers = texts_and_answers(count, bottom_only)
    measure(workload, "c", baseline.stacks(b"".join(texts), len(texts), bottom_only), answers)
