"""Past the statement, with --beyond: far tiles, large boards, positions, arrays, bulk, outcomes.

No expected answer comes from the code that is timed. Most come from tests/reference.py. That is
too slow for two jobs: far tiles come from far_tiles.c, and 12,000 games from baseline.c.
"""

import random
import subprocess
from collections import deque
from functools import cache, partial
from itertools import islice

import numpy as np
import pytest
from contenders import CYTHON, FALLBACK, PLAIN_C
from helpers import COMMAND, far_tiles, random_game, sparse_game, start_of
from reference import spiral_cells, spiral_sequence, stacks_after, stacks_outcome
from workloads import (
    BY_THE_CLOCK,
    queries_text,
    raced_by,
    random_mix,
    reference_answer,
    thousand_turn_game,
    tile_names,
)

from hexstack import arrays, spiral, stacks

kernel = pytest.mark.kernel
on_both_backends = raced_by(CYTHON, FALLBACK)


def last_forty(last):
    """The names and the resources of the 40 tiles that end there."""
    return tile_names(range(last - 39, last + 1)), far_tiles()[last - 39]


def as_arrays(games):
    return np.array([g.board for g in games], "u1"), np.array([g.pieces for g in games], "u1")


def printed_numbers(output):
    return map(int, output.split())


@cache
def reference_outcome(game):
    return stacks_outcome(game.board, game.pieces, 1000)


@cache
def reference_position(game, turns):
    return stacks_after(game.board, start_of(game), turns)[2]


@pytest.fixture(scope="session")
def million_tiles():
    return np.frombuffer(spiral_sequence(10**6), "u1")


@pytest.fixture(scope="session")
def million_coordinates():
    """The reference counts half rows, so its y is 2r + q."""
    q, y = np.array(list(islice(spiral_cells(), 10**6))).T
    return np.stack([q, (y - q) // 2], axis=1)


@pytest.fixture(scope="session")
def bulk(baseline):
    games = random_mix(12_000)
    text = "".join(map(str, games)).encode()
    return games, text, list(baseline.stacks(text, len(games))())


@pytest.mark.parametrize(
    ("power", "contender"), [(8, CYTHON), (8, FALLBACK), (9, CYTHON)], indirect=["contender"]
)
@kernel("far")
def test_far_tiles(measure, power):
    call = partial(spiral.sequence, 40, 10**power - 39)
    measure(f"far: tile 10^{power}", call, *last_forty(10**power))


@on_both_backends
@kernel("far")
def test_window(measure):
    numbers, known = range(10**8 - 10**6 + 1, 10**8 + 1), last_forty(10**8)
    workload = "far: tiles(range), a million up to 10^8"
    measure(workload, lambda: spiral.tiles(numbers)[-40:], *known)


@raced_by(CYTHON)
@kernel("far")
def test_scattered_tiles(measure):
    """The tiles whose resources are known come first, and are checked."""
    starts = [10**power - 39 for power in range(6, 10)]
    known = dict(pair for start in starts for pair in enumerate(far_tiles()[start], start))
    numbers = [*known, *random.Random(1).choices(range(1, 10**9), k=10**6 - len(known))]
    workload, names = "far: tiles, a million from all over the first 10^9", tile_names(known)
    measure(workload, lambda: spiral.tiles(numbers)[: len(known)], names, known.values())


@on_both_backends
@kernel("far")
def test_stream(measure):
    def last_tiles():
        return deque(islice(spiral.stream(10**6), 100), 1)[0][-40:]

    workload = "far: stream, 100 windows of a million"
    measure(workload, last_tiles, *last_forty(10**8))


@on_both_backends
@kernel("move")
@pytest.mark.parametrize("call", ["solve", "outcome_many", "advance"])
@pytest.mark.parametrize(("size", "pieces"), [(30, 10), (100, 50)])
def test_large_boards(measure, size, pieces, call):
    """With no blue, few of these games end or repeat. In Cython, `advance` has no proof."""
    rng = random.Random(1)
    games = [random_game(rng, size, pieces, blue=0) for _ in range(30)]

    def advanced(game):
        simulation = stacks.Simulation(game)
        return simulation.turn if simulation.advance(1000) else -1

    calls = {
        "solve": (lambda: list(map(stacks.solve, games)), reference_answer),
        "outcome_many": (lambda: stacks.outcome_many(games, workers=1), reference_outcome),
        "advance": (lambda: list(map(advanced, games)), reference_answer),
    }
    timed, reference = calls[call]
    workload = f"large: {call}, 30 games of {size} x {size} with {pieces} pieces"
    measure(workload, timed, games, map(reference, games))


@pytest.mark.parametrize(
    ("workers", "contender"), [(1, PLAIN_C), (1, CYTHON), (2, CYTHON)], indirect=["contender"]
)
@kernel("lanes")
@BY_THE_CLOCK
def test_solve_many(measure, contender, baseline, bulk, workers):
    games, text, expected = bulk
    workload = f"bulk: solve_many, 12,000 games, workers={workers} (wall clock)"
    if contender == PLAIN_C:  # it cannot check itself, so the reference checks its first 600
        call, expected = baseline.stacks(text, len(games)), map(reference_answer, games[:600])
        measure(workload, call, games[:600], expected, answers=lambda found: found[:600])
    else:
        measure(workload, partial(stacks.solve_many, games, workers=workers), games, expected)


@raced_by(CYTHON)
@kernel("lanes")
def test_solve_arrays(measure, bulk):
    games, _, expected = bulk
    boards, pieces = np.array([g.board for g in games]), np.array([g.pieces for g in games])

    def solve():
        return stacks.solve_arrays(boards, pieces, workers=1)

    workload = "bulk: solve_arrays, 12,000 games, workers=1"
    measure(workload, solve, games, expected)


@raced_by(CYTHON)
@kernel("lanes")
@BY_THE_CLOCK
def test_large_file(measure, bulk, tmp_path):
    games, text, expected = bulk
    (tmp_path / "games.in").write_bytes(text * 10)
    command = [*COMMAND, "solve", "stacks", "-j", "1", tmp_path / "games.in"]
    workload = "bulk: hexstack solve -j 1, a file of 120,000 games (wall clock)"
    run = partial(subprocess.check_output, command)
    measure(workload, run, games * 10, expected * 10, answers=printed_numbers)


@raced_by(CYTHON)
@kernel("generate")
@BY_THE_CLOCK
def test_large_file_of_queries(measure, million_tiles, tmp_path):
    queries = random.Random(1).choices(range(1, 10_001), k=10**6)
    (tmp_path / "queries.in").write_bytes(queries_text(queries))
    run = partial(subprocess.check_output, [*COMMAND, "solve", "spiral", tmp_path / "queries.in"])
    workload = "bulk: hexstack solve, a file of a million queries (wall clock)"
    expected = million_tiles[np.array(queries) - 1].tolist()
    measure(workload, run, tile_names(queries), expected, answers=printed_numbers)


@on_both_backends
@kernel("random")
def test_random_arrays(measure):
    """Random games have no one right answer, so their shapes, shares and cells are checked."""

    def make():
        return stacks.random_arrays(12_000, seed=1)

    def summary(games):
        boards, pieces = map(np.asarray, games)
        percents = np.round(100 * np.bincount(boards.ravel()) / boards.size).tolist()
        cells_a_game = {len(np.unique(game[:, :2], axis=0)) for game in pieces}
        return boards.shape, percents, cells_a_game, pieces.min(), pieces.max((0, 1)).tolist()

    expected = (12_000, 12, 12), [45, 45, 10], {10}, 1, [12, 12, 4]
    workload = "bulk: random_arrays, 12,000 games"
    facts = "the shape", "the colours' percents", "cells a game", "the least", "the greatest"
    measure(workload, make, facts, expected, answers=summary)


@on_both_backends
@kernel("lanes")
def test_outcome(measure):
    games = random_mix(300)
    workload, expected = "exact: outcome_many, 300 games", map(reference_outcome, games)
    measure(workload, lambda: stacks.outcome_many(games, workers=1), games, expected)


@on_both_backends
@kernel("move")
def test_never(measure):
    """The pieces of this game are kept in rows of their own, so it cannot end."""
    game, workload = sparse_game(), "exact: max_turns=None, a period above 10^20"
    assert (stacks.outcome(game, None).period or 0) > 10**20, "the game no longer fits the title"
    measure(workload, lambda: [stacks.solve(game, max_turns=None)], [game], [-1])


@raced_by(CYTHON)
@kernel("lanes")
def test_crowded_games(measure):
    """Their pieces form one group, whose period is often over 1000 turns."""
    rng = random.Random(1)
    games = [stacks.Game([[0] * 4] * 4, random_game(rng, 4, 4, 0).pieces) for _ in range(3000)]
    expected = [stacks_outcome(game.board, game.pieces, None)[1] or -1 for game in games]
    workload = "exact: max_turns=None, 3,000 games of 4 pieces on a white 4 x 4"
    measure(workload, lambda: stacks.solve_many(games, max_turns=None, workers=1), games, expected)


def turn_by_turn(game):
    simulation = stacks.Simulation(game)
    for _ in range(1000):
        simulation.advance()
    return simulation.position


LAST_POSITION = {
    "advance() 1000 times": turn_by_turn,
    "stacks.trace, 1000 turns": lambda game: deque(stacks.trace(game), 1)[0].position,
    "arrays.trace, 1000 turns": lambda game: arrays.trace(game)[-1].tolist(),
}


@on_both_backends
@kernel("move")
@pytest.mark.parametrize("name", LAST_POSITION)
def test_one_game(measure, name):
    game, last_position = thousand_turn_game(), LAST_POSITION[name]
    expected = reference_position(game, 1000)
    measure(
        f"positions: {name}",
        lambda: [tuple(map(tuple, last_position(game)))],
        [game],
        [expected],
    )


@on_both_backends
@kernel("lanes")
def test_positions(measure):
    games = random_mix(3000)
    boards, pieces = as_arrays(games)
    expected = np.array([reference_position(game, 100) for game in games]).tolist()

    def call():
        return arrays.positions(boards, pieces, 100, workers=1)

    workload = "arrays: positions after 100 turns, 3,000 games"
    measure(workload, call, games, expected, np.ndarray.tolist)


@on_both_backends
@kernel("lanes")
def test_outcomes(measure):
    games = random_mix(1200)
    boards, pieces = as_arrays(games)
    expected = [tuple(-1 if x is None else x for x in reference_outcome(g)[1:]) for g in games]

    def call():
        return arrays.outcomes(boards, pieces, workers=1)

    workload = "arrays: outcomes, 1,200 games"
    measure(workload, call, games, expected, np.ndarray.tolist)


@on_both_backends
@kernel("generate")
def test_array_of_queries(measure, million_tiles):
    numbers = np.random.default_rng(1).integers(1, 10**6 + 1, 10**6)
    expected = million_tiles[numbers - 1]
    workload = "arrays: spiral.tiles, a million NumPy integers up to 10^6"
    measure(
        workload,
        partial(spiral.tiles, numbers),
        tile_names(numbers),
        expected,
    )


@on_both_backends
@pytest.mark.parametrize(
    "name",
    [
        pytest.param("coordinates", marks=kernel("arrays")),
        pytest.param("numbers", marks=kernel("arrays")),
        pytest.param("tiles", marks=kernel("generate")),
    ],
)
def test_geometry(measure, name, million_tiles, million_coordinates):
    numbers = np.arange(1, 10**6 + 1)
    call, expected = {
        "coordinates": (lambda: arrays.coordinates(numbers), million_coordinates),
        "numbers": (lambda: arrays.numbers(*million_coordinates.T), numbers),
        "tiles": (lambda: arrays.tiles(numbers), million_tiles),
    }[name]
    workload = f"arrays: {name}, a million"
    tiles = tile_names(numbers)
    measure(workload, call, tiles, expected.tolist(), np.ndarray.tolist)
