import signal
from pathlib import Path

import pytest
from backends import backend, compiled  # noqa: F401

from hexstack._command.problems.spiral import judging as spiral_judging
from hexstack._command.problems.stacks import judging as stacks_judging
from hexstack._command.problems.stacks import shrink
from hexstack._common.threads import available_cores
from hexstack.stacks._vectors import vector_path

HERE = Path(__file__).parent
SLOW = [HERE / "slow", HERE / "pages" / "test_looking_around.py"]

# A background job ignores Ctrl-C and Ctrl-\, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGQUIT"):
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)


def pytest_addoption(parser):
    parser.addoption(
        "--slow", action="store_true", help="also run the slow tests, and other browsers"
    )


def pytest_collection_modifyitems(config, items):
    """A broken loop must fail, and not hang. Only a thread can stop one that heeds no signal."""
    items.sort(key=lambda item: item.path.name != "test_copies.py")  # it says which loop is broken
    if config.pluginmanager.hasplugin("timeout"):
        for item in items:
            is_slow = any(map(item.path.is_relative_to, SLOW))
            item.add_marker(pytest.mark.timeout(1200 if is_slow else 240, method="thread"))


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Tests use a few cores, unless -n says otherwise. Benchmarks must have the machine alone."""
    options = config.option
    is_main = not hasattr(config, "workerinput") and getattr(options, "numprocesses", 0) is None
    is_watched = options.usepdb or getattr(options, "cov_source", None)  # these need -n to be told
    if is_main and not (options.benchmark_only or options.collectonly or options.tx or is_watched):
        options.numprocesses, options.dist = min(available_cores(), 4), "worksteal"
    return (yield)


def pytest_ignore_collect(collection_path, config):
    is_left_out = collection_path in SLOW and not config.getoption("slow")
    return is_left_out or config.getoption("benchmark_only", False) or None


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def short_spiral_suite(monkeypatch):
    """Tiles 1 to 6, for tests in which each case is a process."""
    suite = {(n,): f"tile-{n}" for n in range(1, 7)}
    monkeypatch.setattr(spiral_judging.SpiralProblem, "suite", lambda _: suite)


@pytest.fixture
def quick_shrinking(monkeypatch):
    """The shrinker then stops by itself within a second, so that no test leans on the clock."""
    monkeypatch.setattr(shrink, "_GAMES_A_ROUND", 300)


@pytest.fixture
def no_clues(monkeypatch):
    """Looking for them takes hundreds of runs."""
    for problem in (spiral_judging.SpiralProblem, stacks_judging.StacksProblem):
        monkeypatch.setattr(problem, "clues", lambda *_: [])


@pytest.fixture
def short_stacks_suite(monkeypatch):
    """Its lessons and its smallest games, among which are the ends around turn 1000."""
    suite = stacks_judging.StacksProblem("stacks", False).suite()
    kept = {g: name for g, name in suite.items() if "lesson" in name or g.size + len(g.pieces) == 8}
    monkeypatch.setattr(stacks_judging.StacksProblem, "suite", lambda _: kept)


@pytest.fixture(params=["vectors", "plain"])
def either_path(request, monkeypatch):
    """Games side by side, where this machine and backend can, and one at a time."""
    if request.param == "plain":
        monkeypatch.setenv("HEXSTACK_VECTORS", "plain")
    elif vector_path() == "plain":
        pytest.skip("no vectors here")
