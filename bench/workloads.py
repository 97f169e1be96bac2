"""Seeded inputs for the benchmarks, their right answers, and the C baseline."""

import ctypes
import random
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest
from helpers import random_game
from reference import stacks_answer

from hexstack import stacks

HERE = Path(__file__).parent
# CPU time leaves out the wait for a busy core, which would penalise the slower contenders.
# Threads and other processes need the clock, and so does Windows, whose CPU time is too coarse.
BY_THE_CLOCK = pytest.mark.benchmark(timer=time.perf_counter)
BY_CPU_TIME = (
    BY_THE_CLOCK if sys.platform == "win32" else pytest.mark.benchmark(timer=time.process_time)
)


def largest_queries():
    return [*random.Random(1).choices(range(1, 10_001), k=199), 10_000]


def thousand_turn_game():
    """From: hexstack gen stacks -n 12 -k 10 --blue 0.11 --ends-on 1000 --seed 1"""
    (game,) = stacks.parse((HERE / "thousand-turns.in").read_text())
    return game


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


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{figure(seconds * scale)} {unit}"
