"""Past the statement, with --beyond: far tiles, positions, arrays, bulk, and exact outcomes."""

import subprocess
from collections import deque
from itertools import islice

import numpy as np
import pytest
from helpers import COMMAND, far_tiles, sparse_game
from reference import stacks_outcome
from workloads import BY_CPU_TIME, BY_THE_CLOCK, random_mix, thousand_turn_game

from hexstack import arrays, spiral, stacks

pytestmark = BY_CPU_TIME
BULK = "bulk: solve_many, 12,000 games, workers={}"
FILE = "bulk: hexstack solve -j 1, a file of 120,000 games"


def rounds(backend):
    return 1 if backend == "python" else None


@pytest.mark.parametrize("power", [8, 9])
def test_far_tiles(measure, backend, power):
    first = 10**power - 39
    workload, expected = f"far: tile 10^{power}", far_tiles()[first]
    measure(workload, backend, lambda: spiral.sequence(40, first), expected, rounds(backend))


def test_window(measure, backend):
    numbers, expected = range(10**8 - 10**6 + 1, 10**8 + 1), far_tiles()[10**8 - 39]
    workload = "far: tiles(range), a million up to 10^8"
    measure(workload, backend, lambda: spiral.tiles(numbers)[-40:], expected, rounds(backend))


def test_array_of_queries(measure, backend):
    numbers = np.random.default_rng(1).integers(1, 10**6 + 1, 10**6)
    expected = np.frombuffer(spiral.sequence(10**6), "u1")[numbers - 1]
    workload = "arrays: tiles, a million NumPy integers up to 10^6"
    measure(workload, backend, lambda: spiral.tiles(numbers), expected, rounds(backend))


@pytest.fixture(scope="session")
def bulk(baseline):
    games = random_mix(12_000)
    text = "".join(map(str, games)).encode()
    return games, text, list(baseline.stacks(text, len(games))())


@BY_THE_CLOCK
@pytest.mark.parametrize("workers", [1, 2])
def test_solve_many(measure, backend, bulk, workers):
    def solve():
        return stacks.solve_many(bulk[0], workers=workers)

    measure(BULK.format(workers), backend, solve, bulk[2], rounds(backend))


def test_bulk_in_c(measure, baseline, bulk):
    measure(BULK.format(1), "c", baseline.stacks(bulk[1], len(bulk[0])), bulk[2])


def test_solve_arrays(measure, backend, bulk):
    boards, pieces = np.array([g.board for g in bulk[0]]), np.array([g.pieces for g in bulk[0]])

    def solve():
        return stacks.solve_arrays(boards, pieces, workers=1)

    measure(
        "arrays: solve_arrays, those games, workers=1", backend, solve, bulk[2], rounds(backend)
    )


def test_random_arrays(measure, backend):
    def make():
        return [view.shape for view in stacks.random_arrays(12_000, seed=1)]

    shapes = [(12_000, 12, 12), (12_000, 10, 3)]
    measure("arrays: random_arrays, 12,000 games", backend, make, shapes, rounds(backend))


@BY_THE_CLOCK
@pytest.mark.usefixtures("compiled")
def test_large_file(measure, backend, bulk, tmp_path):
    (tmp_path / "games.in").write_bytes(bulk[1] * 10)
    command = [*COMMAND, "solve", "stacks", "-j", "1", tmp_path / "games.in"]
    measure(
        FILE,
        backend,
        lambda: map(int, subprocess.check_output(command).split()),
        bulk[2] * 10,
    )


def test_outcome(measure, backend):
    games = random_mix(300)
    expected = [stacks_outcome(game.board, game.pieces, 1000) for game in games]
    measure(
        "exact: outcome_many, 300 games",
        backend,
        lambda: stacks.outcome_many(games, workers=1),
        expected,
    )


def test_never(measure, backend):
    game, workload = sparse_game(), "exact: max_turns=None, a period above 10^20"
    measure(workload, backend, lambda: [stacks.solve(game, max_turns=None)], [-1])


def stepped(game, turns):
    simulation = stacks.Simulation(game)
    while not simulation.advance(turns):
        pass
    return simulation.turn


@pytest.mark.parametrize(
    ("name", "last_turn"),
    [
        ("advance(1000)", lambda game: stepped(game, 1000)),
        ("advance() 1000 times", lambda game: stepped(game, 1)),
        ("stacks.trace", lambda game: deque(stacks.trace(game), 1)[0].turn),
        ("arrays.trace", lambda game: -(-len(arrays.trace(game)) // 10)),
    ],
)
def test_one_game(measure, backend, name, last_turn):
    game = thousand_turn_game()
    measure(f"positions: {name}, 1000 turns", backend, lambda: [last_turn(game)], [1000])


@pytest.mark.parametrize(
    ("name", "turns", "has_ended"),
    [
        (
            "positions after 100 turns",
            100,
            lambda *g: arrays.positions(*g, 100, workers=1)[..., 3].max(1) >= 3,
        ),
        ("outcomes", 1000, lambda *games: arrays.outcomes(*games, workers=1)["turn"] > 0),
    ],
)
def test_studies(measure, backend, name, turns, has_ended):
    games = arrays.random_games(3000, seed=1)
    workload, expected = f"arrays: {name}, 3,000 games", arrays.solve(*games, max_turns=turns) > 0
    measure(workload, backend, lambda: has_ended(*games), expected, rounds(backend))


def test_stream(measure, backend):
    def last_tiles():
        return deque(islice(spiral.stream(10**6), 100), 1)[0][-40:]

    workload = "far: stream, 100 windows of a million"
    measure(workload, backend, last_tiles, far_tiles()[10**8 - 39], rounds(backend))


@pytest.mark.parametrize("name", ["coordinates", "numbers", "tiles"])
def test_geometry(measure, backend, name):
    numbers = np.arange(1, 10**6 + 1)
    arguments = arrays.coordinates(numbers).T if name == "numbers" else [numbers]
    last = {
        "coordinates": spiral.position(10**6),
        "numbers": [10**6],
        "tiles": [spiral.tile(10**6)],
    }

    def call():
        return getattr(arrays, name)(*arguments)[-1].reshape(-1)

    measure(f"arrays: {name}, a million", backend, call, last[name], rounds(backend))
