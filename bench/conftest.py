"""Checks and times each contender, and adds a summary of the ratios to pytest-benchmark's tables.

A *workload* is one job, such as the largest spiral input. A *contender* is one way to do it:
the Cython backend, the Python fallback, or plain C.
"""

from pathlib import Path

import pytest
from backends import backend, compiled  # noqa: F401
from workloads import Baseline, duration, figure

from hexstack.stacks._vectors import vector_path

BENCH = Path(__file__).resolve().parent
TIMES = pytest.StashKey[dict]()
CONTENDERS = {"cython": "Cython", "python": "fallback", "c": "plain C"}


def pytest_addoption(parser):
    parser.addoption("--beyond", action="store_true", help="also time work past the statement")


def pytest_ignore_collect(collection_path, config):
    """A bare `pytest` leaves the benchmarks out. `--benchmark-only` or `pytest bench` runs them."""
    named = [Path(argument.partition("::")[0]).resolve() for argument in config.args]
    is_wanted = config.getoption("benchmark_only") or all(p.is_relative_to(BENCH) for p in named)
    if collection_path.name == "test_beyond.py":
        is_wanted = is_wanted and config.getoption("beyond", False)
    return None if is_wanted else True


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    return Baseline(tmp_path_factory.mktemp("baseline"))


@pytest.fixture
def measure(benchmark, request):
    """Time `call` as a contender for a workload, if `answers(call())` is what is expected.

    The check comes first, so that the time of a wrong answer is never shown or saved.
    """

    def measure(workload, contender, call, expected, rounds=None, answers=list):
        benchmark.group, benchmark.name = workload, CONTENDERS[contender]
        if list(answers(call())) != list(expected):
            pytest.fail(f"{benchmark.name} gave a wrong answer, and was not timed", pytrace=False)
        if rounds:
            benchmark.pedantic(call, rounds=rounds)
        else:
            benchmark(call)
        if benchmark.stats:
            times = request.config.stash.setdefault(TIMES, {}).setdefault(workload, {})
            # The lower quartile, and not the minimum: on a virtual machine a round can measure 0.
            times[contender] = benchmark.stats.stats.q1

    return measure


@pytest.hookimpl(wrapper=True)
def pytest_terminal_summary(terminalreporter, config):
    result = yield  # after the tables
    if TIMES in config.stash:
        terminalreporter.section(f"the lower quartile of each time; vectors: {vector_path()}")
    for workload, times in config.stash.get(TIMES, {}).items():
        timed = [f"{label} {duration(times[c])}" for c, label in CONTENDERS.items() if c in times]
        ratios = [
            f"{figure(times[rival] / times['cython'])} times as fast as {label}"
            for rival, label in (("python", "the fallback"), ("c", "plain C"))
            if rival in times and "cython" in times
        ]
        terminalreporter.line(workload, bold=True)
        terminalreporter.line(f"    {', '.join(timed)}")
        if ratios:
            terminalreporter.line(f"    Cython is {', and '.join(ratios)}.")
    if any("c" in times for times in config.stash.get(TIMES, {}).values()):
        terminalreporter.line(
            "Plain C is bench/baseline.c at -O2, from text. It has no cycle detection."
        )
    return result
