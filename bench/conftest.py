"""Checks and times each contender, and adds a summary of the ratios to the plug-in's tables."""

import sys
from pathlib import Path

import pytest
from backends import BACKENDS
from contenders import CYTHON, FALLBACK, LABELS, LADDER_ALONE, PLAIN_C, WITH_CYCLES
from summary import summary_lines
from workloads import Baseline

from hexstack import use_backend
from hexstack.spiral._kernels import kernels
from hexstack.stacks._vectors import vector_path

BENCH = Path(__file__).resolve().parent
ROWS = pytest.StashKey[list]()
SPIRAL_KERNELS = ("generate", "far", "arrays")


def pytest_addoption(parser):
    parser.addoption("--beyond", action="store_true", help="also time work past the statement")


def pytest_configure(config):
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


@pytest.fixture
def contender(request, monkeypatch):
    """Switches this thread, and the commands that it starts, to the contender's backend."""
    backend = "python" if request.param in (FALLBACK, PLAIN_C) else "cython"
    if backend not in BACKENDS:
        pytest.skip("HEXSTACK_BACKEND asks for the fallback alone")
    monkeypatch.setenv("HEXSTACK_BACKEND", backend)
    with use_backend(backend):
        kernels().allow_bmi(request.param != LADDER_ALONE)
        yield request.param
        kernels().allow_bmi(True)


def source_of(kernel, contender):
    """The file in which a contender does the work of that kernel."""
    if contender == PLAIN_C:
        return "bench/baseline.c"
    folder = f"src/hexstack/{'spiral' if kernel in SPIRAL_KERNELS else 'stacks'}/_kernels"
    if contender == CYTHON and kernel == "lanes" and vector_path() != "plain":
        return f"{folder}/lanes_move.pxi ({vector_path()}), and move_c.pyx for the games left over"
    if contender == WITH_CYCLES:
        return f"{folder}/cycles_c.pyx, which calls move_c.pyx"
    name = "move" if kernel == "lanes" else kernel
    return f"{folder}/{name}_{'py.py' if contender == FALLBACK else 'c.pyx'}"


def first_difference(inputs, found, expected):
    if len(found) != len(expected):
        return f"found:    {len(found):,} answers\nexpected: {len(expected):,}"
    for given, ours, right in zip(inputs, found, expected, strict=True):
        if ours != right:
            return f"found:    {ours}\nexpected: {right}\ninput:\n{given}"
    return None


@pytest.fixture
def measure(benchmark, contender, request):
    """Time `call` as the contender's way to do a workload, if `answers(call())` is as expected.

    There is one answer for each of the `inputs`. The check comes first, so that the time of a wrong
    answer is never shown or saved.
    """

    def measure(workload, call, inputs, expected, answers=list):
        benchmark.group = workload
        benchmark.extra_info["contender"] = contender
        if difference := first_difference(inputs, list(answers(call())), list(expected)):
            source = source_of(kernel_of(request.node), contender)
            heading = f"{LABELS[contender]} gave a wrong answer, and was not timed"
            pytest.fail(f"{heading}\nkernel:   {source}\n{difference}", pytrace=False)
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
        has_bmi, vectors = kernels().allow_bmi(True), vector_path()
        terminalreporter.section(f"summary; vectors: {vectors}, BMI: {'yes' if has_bmi else 'no'}")
        for line in summary_lines(config.stash[ROWS], has_bmi, has_lanes=vectors != "plain"):
            terminalreporter.line(line, bold=not line.startswith(" "))
    return result
