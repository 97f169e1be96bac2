"""Seeded inputs for the benchmarks, their right answers, and the C baseline."""

import ctypes
import random
import shutil
import subprocess
import time
from functools import cache
from pathlib import Path

import pytest
from helpers import random_game
from reference import stacks_answer

from hexstack import stacks

HERE = Path(__file__).parent
# Work on other threads and in other processes cannot be timed by this process's CPU time.
BY_THE_CLOCK = pytest.mark.benchmark(timer=time.perf_counter)
NEW_GAME = "hexstack gen stacks -n 12 -k 10 --blue 0.11 --ends-on 1000 --seed 1"


def raced_by(*contenders):
    """As the top decorator, it makes each workload's contenders run one after another."""
    return pytest.mark.parametrize("contender", contenders, indirect=True)


def largest_queries():
    return [*random.Random(1).choices(range(1, 10_001), k=199), 10_000]


def thousand_turn_game():
    """After a change of the rules it may be a shorter game, which no row may time as 1000 turns."""
    (game,) = stacks.parse((HERE / "thousand-turns.in").read_bytes())
    size, pieces, answer = game.size, len(game.pieces), reference_answer(game)
    if (size, pieces, answer) != (12, 10, 1000):
        pytest.fail(
            f"This row was not timed. It needs 12 x 12 with 10 pieces and an end on turn 1000, but "
            f"its game is {size} x {size} with {pieces} pieces, and has the answer {answer}.\n"
            f"Make a new one: {NEW_GAME} > bench/thousand-turns.in",
            pytrace=False,
        )
    return game


def tile_names(numbers):
    return (f"tile {n}" for n in numbers)


def random_mix(count):
    """12 x 12 with 10 pieces; a third of the games each have 0%, 11% and 33% blue cells."""
    rng = random.Random(1)
    return [random_game(rng, 12, 10, (0, 0.11, 0.33)[i % 3]) for i in range(count)]


@cache
def reference_answer(game, bottom_only=False):
    """The reference is slow, and every contender is checked on the same games."""
    return stacks_answer(game.board, game.pieces, bottom_only=bottom_only)


def queries_text(queries):
    return "".join(f"{n}\n" for n in [len(queries), *queries]).encode()


class Baseline:
    """Each method prepares its input, and returns the call to be timed."""

    def __init__(self, folder):
        compiler = shutil.which("gcc") or shutil.which("cc")
        if not compiler:
            pytest.skip("the C baseline needs a compiler")
        library = folder / "baseline.so"
        flags = ["-O2", "-shared", "-fPIC"]
        subprocess.run([compiler, *flags, HERE / "baseline.c", "-o", library], check=True)
        self._library = ctypes.CDLL(str(library))

    def _call(self, function, count, *arguments):
        answers = (ctypes.c_int * count)()

        def call():
            function(*arguments, answers)
            return answers

        return call

    def spiral(self, text, count):
        return self._call(self._library.spiral_text, count, text)

    def stacks(self, text, count, bottom_only=False):
        function = self._library.bottom_text if bottom_only else self._library.stacks_text
        return self._call(function, count, text, count)
