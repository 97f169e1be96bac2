"""The two loops alone, and then the statement's largest inputs from text to answers.

Every expected answer comes from tests/reference.py, which shares no code with a contender.
"""

from functools import partial

import pytest
from contenders import CYTHON, FALLBACK, GAME_STEPS, MOVE_ALONE, PLAIN_C, SPIRAL_STEPS, WITH_CYCLES
from helpers import twin
from reference import spiral_sequence
from workloads import (
    largest_queries,
    queries_text,
    raced_by,
    random_mix,
    reference_answer,
    thousand_turn_game,
    tile_names,
)

from hexstack import current_backend, spiral, stacks

kernel = pytest.mark.kernel


def move_alone():
    """A function that plays a game with `Table.play`, the loop itself, and no cycle detection."""
    move = twin("hexstack.stacks._kernels.move", current_backend())

    def play(game):
        table = move.Table(game._packed, False)
        return table.turn if table.play(1000) else -1

    return play


@raced_by(CYTHON, FALLBACK)
@kernel("generate")
def test_loop_of_tiles(measure):
    workload, tiles = "a loop alone: laying 10,000 tiles", tile_names(range(1, 10_001))
    measure(workload, lambda: spiral.sequence(10_000), tiles, spiral_sequence(10_000))


@raced_by(CYTHON, FALLBACK)
@kernel("move")
def test_loop_of_1000_turns(measure):
    game, play = thousand_turn_game(), move_alone()
    workload = "a loop alone: playing 1000 turns on 12 x 12 with 10 pieces"
    measure(workload, lambda: [play(game)], [game], [reference_answer(game)])


@raced_by(*SPIRAL_STEPS, FALLBACK)
@kernel("generate")
def test_largest_spiral(measure, contender, request):
    queries, resources = largest_queries(), spiral_sequence(10_000)
    text = queries_text(queries)

    def call():
        return spiral.tiles(spiral.parse(text))

    if contender == PLAIN_C:
        call = request.getfixturevalue("baseline").spiral(text, len(queries))
    workload = "largest spiral input: 200 queries up to tile 10,000"
    measure(workload, call, tile_names(queries), [resources[n - 1] for n in queries])


@pytest.fixture
def one_text_at_a_time(measure, contender, request):
    def measure_games(workload, games, bottom_only=False):
        texts = [str(game).encode() for game in games]

        def call():
            return [stacks.solve(stacks.parse(text)[0], bottom_only=bottom_only) for text in texts]

        if contender == PLAIN_C:
            baseline = request.getfixturevalue("baseline")
            call = baseline.stacks(b"".join(texts), len(texts), bottom_only)
        measure(workload, call, games, [reference_answer(game, bottom_only) for game in games])

    return measure_games


@raced_by(PLAIN_C, CYTHON, FALLBACK)
@kernel("move")
def test_largest_game_of_1000_turns(one_text_at_a_time):
    workload = "largest stacks input: 12 x 12, 10 pieces, 1000 turns"
    one_text_at_a_time(workload, [thousand_turn_game()])


@raced_by(PLAIN_C, CYTHON, FALLBACK)
@kernel("move")
def test_300_games(one_text_at_a_time):
    workload = "largest stacks inputs: 300 random games, one text at a time"
    one_text_at_a_time(workload, random_mix(300))


@raced_by(PLAIN_C, CYTHON, FALLBACK)
@kernel("move")
def test_300_games_of_17780(one_text_at_a_time):
    workload = "largest 17780 inputs: 300 random games, one text at a time"
    one_text_at_a_time(workload, random_mix(300), bottom_only=True)


@raced_by(*GAME_STEPS, FALLBACK)
@kernel("lanes")
def test_1200_games(measure, contender, request):
    """Where the speed comes from. Every step starts from the same text."""
    games = random_mix(1200)
    text = "".join(map(str, games)).encode()
    if contender == MOVE_ALONE:
        solve_all = partial(map, move_alone())
    elif contender == WITH_CYCLES:
        solve_all = partial(map, stacks.solve)
    else:
        solve_all = partial(stacks.solve_many, workers=1)

    def call():
        return list(solve_all(stacks.parse(text)))

    if contender == PLAIN_C:
        call = request.getfixturevalue("baseline").stacks(text, len(games))
    workload = "largest stacks inputs: 1,200 random games in one text, solve_many, one thread"
    measure(workload, call, games, [reference_answer(game, False) for game in games])
