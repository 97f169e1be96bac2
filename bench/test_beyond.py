"""Past the statement: far tiles, games in bulk, and exact outcomes."""

import io
import subprocess

import numpy as np
import pytest
from helpers import COMMAND, corridor_game, far_tiles
from reference import stacks_outcome
from workloads import random_mix

from hexstack import spiral, stacks
from hexstack._decode import stream_blocks
from hexstack._lines import Lines
from hexstack.stacks._parse import read_chunks

BULK = "bulk: 6,000 games"
FILE = "bulk: a file of 100,000 games"


def compiled_only(backend):
    if backend == "python":
        pytest.skip("the fallback would take about a minute")


def rounds(backend):
    return 1 if backend == "python" else None


@pytest.mark.parametrize("power", [8, 9, 10])
def test_far_tiles(measure, backend, power):
    if power == 10:
        compiled_only(backend)
    first = 10**power - 39
    group, numbers = f"far: tile 10^{power}", range(first, first + 40)
    measure(group, lambda: spiral.tiles(numbers), far_tiles()[first], rounds(backend))


@pytest.fixture(scope="module")
def bulk(baseline):
    games = random_mix(6000)
    return games, list(baseline.games(games)())


@pytest.mark.parametrize("workers", [1, 2])
def test_solve_many(measure, backend, bulk, workers):
    games, expected = bulk
    measure(BULK, lambda: stacks.solve_many(games, workers=workers), expected, rounds(backend))


def test_solve_arrays(measure, backend, bulk):
    games, expected = bulk
    boards, pieces = np.array([g.board for g in games]), np.array([g.pieces for g in games])
    measure(BULK, lambda: stacks.solve_arrays(boards, pieces, workers=1), expected, rounds(backend))


def test_bulk_c_baseline(measure, baseline, bulk):
    measure(BULK, baseline.games(bulk[0]), bulk[1])


@pytest.fixture(scope="module")
def large_file(bulk, tmp_path_factory):
    path = tmp_path_factory.mktemp("bulk") / "games.in"
    path.write_text("".join(map(str, bulk[0][:5000])) * 20)
    return path, bulk[1][:5000] * 20


def solve_command(path, jobs):
    command = [*COMMAND, "solve", "stacks", "-j", str(jobs), path]
    return lambda: map(int, subprocess.run(command, capture_output=True, check=True).stdout.split())


def test_small_file(measure, backend, bulk, tmp_path):
    path = tmp_path / "games.in"
    path.write_text("".join(map(str, bulk[0])))
    measure("bulk: a file of 6,000 games", solve_command(path, 1), bulk[1], rounds(backend))


@pytest.mark.parametrize("jobs", [1, 2])
def test_large_file(measure, backend, large_file, jobs):
    compiled_only(backend)
    measure(FILE, solve_command(large_file[0], jobs), large_file[1])


def test_large_file_parsing_alone(measure, backend, bulk, large_file):
    compiled_only(backend)
    text = large_file[0].read_bytes()

    def packed_bytes():
        return [sum(map(len, read_chunks(Lines(stream_blocks(io.BytesIO(text))))))]

    measure(FILE, packed_bytes, [100_000 * len(bulk[0][0]._packed)])


def test_large_file_c_baseline(measure, baseline, large_file):
    path, expected = large_file
    measure(FILE, baseline.stacks_text(path.read_bytes(), 100_000), expected, rounds=1)


@pytest.fixture(scope="module")
def outcomes():
    games = random_mix(300)
    return games, [stacks_outcome(game.board, game.pieces, 1000) for game in games]


def test_outcome(measure, backend, outcomes):
    games, expected = outcomes
    measure("exact: outcome of 300 games", lambda: list(map(stacks.outcome, games)), expected)


def test_never(measure, backend):
    game = corridor_game([6, 8, 9, 10, 12] * 2)
    measure("exact: never, period 55,440", lambda: [stacks.solve(game, max_turns=None)], [-1])
