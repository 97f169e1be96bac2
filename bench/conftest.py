"""Runs each workload on each contender, and ends with a summary of the ratios."""

from pathlib import Path

import pytest
from backends import backend, compiled  # noqa: F401
from workloads import Baseline, duration, figure

from hexstack.stacks._vectors import vector_path

BEYOND = Path(__file__).with_name("test_beyond.py")
TIMES = pytest.StashKey[dict]()
CONTENDERS = {"cython": "Cython", "python": "fallback", "c": "plain C"}


def pytest_addoption(parser):
    parser.addoption("--beyond", action="store_true", help="also time work past the statement")


def pytest_ignore_collect(collection_path, config):
    is_left_out = collection_path == BEYOND and not config.getoption("beyond", False)
    return is_left_out or not config.getoption("benchmark_only") or None


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """`pytest bench` means the benchmarks, though `--benchmark-only` was not given."""
    named = [Path(argument.partition("::")[0]).resolve() for argument in config.args]
    if all(path.is_relative_to(BEYOND.resolve().parent) for path in named):
        config.option.benchmark_only = True
    options = config.option
    wants_tables = options.verbose > 0 or options.benchmark_compare or options.benchmark_histogram
    if options.benchmark_only and not wants_tables:
        # The plugin's legend can only be turned off with its tables, which the summary repeats.
        options.verbose, options.benchmark_quiet = -1, True
        config.pluginmanager.register(NoDots())


class NoDots:
    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report):
        return ("passed", "", "") if report.passed and report.when == "call" else None


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    return Baseline(tmp_path_factory.mktemp("baseline"))


@pytest.fixture
def measure(benchmark, request):
    """Time `call` as a contender for a workload, and check what it returns."""

    def measure(workload, contender, call, expected, rounds=None):
        benchmark.group, benchmark.name = workload, CONTENDERS[contender]
        result = benchmark.pedantic(call, rounds=rounds) if rounds else benchmark(call)
        assert list(result) == list(expected)
        if benchmark.stats:
            times = request.config.stash.setdefault(TIMES, {}).setdefault(workload, {})
            # Not the least: a virtual machine corrects its CPU clock late, so a round can read 0.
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
            f"{figure(times[rival] / times['cython'])} times {label}"
            for rival, label in (("python", "the fallback"), ("c", "plain C"))
            if rival in times and "cython" in times
        ]
        terminalreporter.line(workload, bold=True)
        verdict = f". Cython is {', '.join(ratios)}." if ratios else ""
        terminalreporter.line(f"    {', '.join(timed)}{verdict}")
    if any("c" in times for times in config.stash.get(TIMES, {}).values()):
        terminalreporter.line(
            "Plain C is bench/baseline.c at -O2, from text. It has no cycle check."
        )
    return result
