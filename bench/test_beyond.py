"""Past the statement, with --beyond: far tiles, arrays, games in bulk, and exact outcomes."""

import subprocess

import numpy as np
import pytest
from helpers import COMMAND, far_tiles, sparse_game
from reference import stacks_outcome
from workloads import BY_CPU_TIME, BY_THE_CLOCK, random_mix

from hexstack import spiral, stacks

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
