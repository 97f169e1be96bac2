"""Checks and times each contender, and adds a summary of the ratios to pytest-benchmark's tables.

A *workload* is one job, such as the largest spiral input. A *contender* is one way to do it:
the Cython backend, the Python fallback, or plain C.
"""

import sys
from pathlib import Path

import pytest
from backends import backend, compiled  # noqa: F401
from summary import CONTENDERS, summary_lines
from workloads import Baseline

from hexstack.stacks._vectors import vector_path

BENCH = Path(__file__).resolve().parent
ROWS = pytest.StashKey[list]()
SPIRAL_KERNELS = ("generate", "far", "arrays")


def pytest_addoption(parser):
    parser.addoption("--beyond", action="store_true", help="also time work past the statement")


def pytest_configure(config):
    # On a virtual machine a round can measure 0, so the minimum means nothing. pytest-benchmark
    # can sort by the median, though its command line does not offer that.
    if config.option.benchmark_sort == "min":
        config.option.benchmark_sort = "median"
    # A table's ratios are against its fastest row, so each contender is compared in its own table.
    if config.option.benchmark_compare and config.option.benchmark_group_by == "group":
        config.option.benchmark_group_by = "group,name"
    if sys.platform == "win32":  # whose CPU time is too coarse
        config.option.benchmark_timer = "time.perf_counter"


def kernel_of(item):
    if not (mark := item.get_closest_marker("kernel")):
        raise pytest.UsageError(f'{item.name} needs a mark such as @pytest.mark.kernel("move")')
    return mark.args[0]


def pytest_itemcollected(item):
    """`-k` selects a problem's rows by its name or by its number."""
    if kernel_of(item) in SPIRAL_KERNELS:
        item.extra_keyword_matches.update(["spiral", "3678"])
    elif "17780" in item.name:
        item.extra_keyword_matches.add("stacks-bottom")
    else:
        item.extra_keyword_matches.update(["stacks", "17837"])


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


def source_of(kernel, contender):
    """The file in which a contender does the work of that kernel."""
    if contender == "c":
        return "bench/baseline.c"
    folder = f"src/hexstack/{'spiral' if kernel in SPIRAL_KERNELS else 'stacks'}/_kernels"
    if kernel == "lanes" and vector_path() != "plain":
        return f"{folder}/lanes_move.pxi ({vector_path()}), and move_c.pyx for the games left over"
    name = "move" if kernel == "lanes" else kernel
    return f"{folder}/{name}_{'c.pyx' if contender == 'cython' else 'py.py'}"


def first_difference(inputs, found, expected):
    if len(found) != len(expected):
        return f"found:    {len(found):,} answers\nexpected: {len(expected):,}"
    for given, ours, right in zip(inputs, found, expected, strict=True):
        if ours != right:
            return f"found:    {ours}\nexpected: {right}\ninput:\n{given}"
    return None


@pytest.fixture
def measure(benchmark, request):
    """Time `call` as a contender for a workload, if `answers(call())` is what is expected.

    There is one answer for each of the `inputs`. The check comes first, so that the time of a wrong
    answer is never shown or saved.
    """

    def measure(workload, contender, call, inputs, expected, rounds=None, answers=list):
        benchmark.group, benchmark.name = workload, CONTENDERS[contender]
        if difference := first_difference(inputs, list(answers(call())), list(expected)):
            source = source_of(kernel_of(request.node), contender)
            heading = f"{benchmark.name} gave a wrong answer, and was not timed"
            pytest.fail(f"{heading}\nkernel:   {source}\n{difference}", pytrace=False)
        if rounds:
            benchmark.pedantic(call, rounds=rounds)
        else:
            benchmark(call)

    return measure


@pytest.hookimpl(wrapper=True)
def pytest_benchmark_group_stats(config, benchmarks):
    """The summary is made from the tables' own rows, so that the two cannot disagree."""
    config.stash[ROWS] = list(map(dict, benchmarks))
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_terminal_summary(terminalreporter, config):
    result = yield  # after the tables
    if ROWS in config.stash:
        terminalreporter.section(f"the median of each time; vectors: {vector_path()}")
        for line in summary_lines(config.stash[ROWS]):
            terminalreporter.line(line, bold=not line.startswith(" "))
    return result
