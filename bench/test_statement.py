"""The two loops alone, and then the statement's largest inputs from text to answers.

Every expected answer comes from tests/reference.py, which shares no code with a contender.
"""

import pytest
from helpers import twin
from reference import spiral_sequence
from workloads import (
    largest_queries,
    queries_text,
    random_mix,
    reference_answer,
    thousand_turn_game,
    tile_names,
)

from hexstack import spiral, stacks

kernel = pytest.mark.kernel
SPIRAL = "largest spiral input: 200 queries up to tile 10,000"


def one_by_one(texts, bottom_only):
    return lambda: [stacks.solve(stacks.parse(text)[0], bottom_only=bottom_only) for text in texts]


def as_one_text(texts, bottom_only):
    whole = b"".join(texts)
    return lambda: stacks.solve_many(stacks.parse(whole), bottom_only=bottom_only, workers=1)


STACKS = {
    "largest stacks input: 12 x 12, 10 pieces, 1000 turns": (one_by_one, None, False),
    "largest stacks inputs: 300 random games, one text at a time": (one_by_one, 300, False),
    "largest stacks inputs: 1,200 random games in one text, one thread": (as_one_text, 1200, False),
    "largest 17780 inputs: 300 random games, one text at a time": (one_by_one, 300, True),
}


STACKS_ROWS = [
    pytest.param(workload, marks=kernel("lanes" if make_call is as_one_text else "move"))
    for workload, (make_call, _, _) in STACKS.items()
]


def spiral_case():
    queries, resources = largest_queries(), spiral_sequence(10_000)
    return tile_names(queries), queries_text(queries), [resources[n - 1] for n in queries]


def stacks_case(count, bottom_only):
    games = random_mix(count) if count else [thousand_turn_game()]
    answers = [reference_answer(game, bottom_only) for game in games]
    return games, [str(game).encode() for game in games], answers


@kernel("generate")
def test_loop_of_tiles(measure, backend):
    workload, tiles = "a loop alone: laying 10,000 tiles", tile_names(range(1, 10_001))
    measure(workload, backend, lambda: spiral.sequence(10_000), tiles, spiral_sequence(10_000))


@kernel("move")
def test_loop_of_1000_turns(measure, backend):
    """`Table.play` is the loop itself. Setting up its table is timed too."""
    game, move = thousand_turn_game(), twin("hexstack.stacks._kernels.move", backend)

    def play():
        table = move.Table(game._packed, False)
        return [table.turn if table.play(1000) else -1]

    workload = "a loop alone: playing 1000 turns on 12 x 12 with 10 pieces"
    measure(workload, backend, play, [game], [reference_answer(game)])


@kernel("generate")
@pytest.mark.parametrize("workload", [SPIRAL])
def test_spiral(measure, backend, workload):
    tiles, text, answers = spiral_case()
    measure(workload, backend, lambda: spiral.tiles(spiral.parse(text)), tiles, answers)


@pytest.mark.parametrize("workload", STACKS_ROWS)
def test_stacks(measure, backend, workload):
    make_call, count, bottom_only = STACKS[workload]
    games, texts, answers = stacks_case(count, bottom_only)
    measure(workload, backend, make_call(texts, bottom_only), games, answers)


@kernel("generate")
@pytest.mark.parametrize("workload", [SPIRAL])
def test_spiral_in_c(measure, baseline, workload):
    tiles, text, answers = spiral_case()
    measure(workload, "c", baseline.spiral(text, len(answers)), tiles, answers)


@pytest.mark.parametrize("workload", STACKS_ROWS)
def test_stacks_in_c(measure, baseline, workload):
    _, count, bottom_only = STACKS[workload]
    games, texts, answers = stacks_case(count, bottom_only)
    call = baseline.stacks(b"".join(texts), len(texts), bottom_only)
    measure(workload, "c", call, games, answers)
