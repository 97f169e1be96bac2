"""Importing, signals and memory: what only a whole process can show."""

import os
import re
import select
import shutil
import signal
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from helpers import COMMAND, endless_game, posix_only, python, spawn

import hexstack
from hexstack import __version__
from hexstack.stacks._vectors import vector_path

pytestmark = pytest.mark.usefixtures("backend")


def test_version_shows_the_backend_and_the_vectors(backend, monkeypatch):
    start = f"hexstack {__version__} ({backend}), vectors: "
    assert spawn("--version").stdout == f"{start}{vector_path()}\n"
    monkeypatch.setenv("HEXSTACK_VECTORS", "plain")
    assert spawn("--version").stdout == f"{start}plain\n"


def test_a_missing_extension():
    code = "import sys; sys.modules['hexstack._common.integers_c'] = None; import hexstack as h; "
    code += "print(h.BACKEND, h.spiral.tile(100))"
    assert python(code, HEXSTACK_BACKEND="").stdout == "python 5\n"
    assert "the compiled extension is missing" in python(code, HEXSTACK_BACKEND="cython").stderr
    asked = python(code + "; h.use_backend('cython').__enter__()", HEXSTACK_BACKEND="").stderr
    assert ("ImportError: the compiled" in asked, "--no-cache-dir" in asked) == (True, True)
    assert "found 'fast'" in python(code, HEXSTACK_BACKEND="fast").stderr


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"no binary")])
@pytest.mark.parametrize(
    ("module", "command"),
    [("move_c", "--version"), ("trace_c", "--version"), ("generate_c", "show spiral 7")],
)
def test_one_compiled_module_that_cannot_load(tmp_path, module, command, damage):
    shutil.copytree(Path(hexstack.__file__).parent, tmp_path / "hexstack")
    damage(next(tmp_path.rglob(module + EXTENSION_SUFFIXES[0])))
    done = spawn(*command.split(), cwd=tmp_path)
    assert done.returncode == 2
    assert re.match(rf"hexstack: the compiled module \S*{module} cannot be loaded", done.stderr)
    assert "HEXSTACK_BACKEND=python" in done.stderr
    with_fallback = os.environ | {"HEXSTACK_BACKEND": "python"}
    assert spawn(*command.split(), cwd=tmp_path, env=with_fallback).returncode == 0


def test_arrays_say_when_numpy_is_missing():
    code = "import sys; sys.modules['numpy'] = None; from hexstack import *; print('fine');"
    done = python(code + "from hexstack import arrays")
    assert (done.stdout, "hexstack[numpy]" in done.stderr.splitlines()[-1]) == ("fine\n", True)


@pytest.mark.parametrize("problem", ["spiral", "stacks"])
def test_solve_imports_nothing_heavy(problem):
    path = Path(__file__).parents[2] / "examples" / f"{problem}.in"
    code = f"""
import sys
before = set(sys.modules)
sys.argv = ["hexstack", "solve", {problem!r}, {str(path)!r}]
from hexstack._command.cli import main
assert main() == 0
print(*set(sys.modules) - before)
"""
    imported = set(python(code).stdout.split())
    assert "hexstack._command.cli.solve" in imported
    assert not imported & {"rich", "psutil", "numpy", "charset_normalizer"}


@posix_only
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "solve", "spiral"], input=b"1 5", stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_a_far_query_shows_progress_on_a_terminal_and_stops_on_ctrl_c():
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, "solve", "spiral"],
        stdin=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    )
    try:
        process.stdin.write(b"1 1000000000000")
        process.stdin.close()
        shown = b""
        while b"left" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 4096)
        assert b"Laying 1,000,000,000,000 tiles" in shown
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "spiral.tile(10**12)",
        "spiral.sequence(9, start=10**12 - 9)",
        "spiral.counts([10**12])",
        "stacks.solve(game, None)",
        "stacks.outcome(game, None)",
        "stacks.Simulation(game).advance(10**12)",
        "collections.deque(stacks.trace(game, 10**12), 0)",
        "arrays.positions([game.board] * 40, [game.pieces] * 40, 10**12, workers=2)",
        "next(spiral.stream(9, 10**12))",
        "stacks.outcome_many([game] * 40, max_turns=None, workers=2)",
        "stacks.solve_many([game] * 40, max_turns=None, workers=2)",
    ],
)
def test_ctrl_c_stops_long_calls(call):
    code = f"""
import collections, signal, sys
from hexstack import spiral, stacks{", arrays" * ("arrays" in call)}
(game,) = stacks.parse(sys.stdin.read())
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.1)
try:
    {call}
except KeyboardInterrupt:
    print("stopped")
"""
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=str(endless_game()),
        capture_output=True,
        text=True,
        timeout=20,
    )
    assert done.stdout == "stopped\n"


@posix_only
@pytest.mark.parametrize("lazy", ["spiral.stream(9, 10**12)", "stacks.trace(game, 10**12)"])
def test_what_ctrl_c_stopped_does_not_seem_complete(lazy):
    code = f"""
import collections, signal, sys
from hexstack import spiral, stacks
(game,) = stacks.parse(sys.stdin.read())
items, closed = {lazy}, {lazy}
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.1)
closed.close()
for _ in range(3):
    try:
        collections.deque(items, 0)
    except (KeyboardInterrupt, RuntimeError) as error:
        print(type(error).__name__, *closed)
"""
    printed = python(code, stdin=str(endless_game())).stdout
    assert printed.split() == ["KeyboardInterrupt", "RuntimeError", "RuntimeError"]


def test_memory_does_not_grow_with_the_tile_number(backend):
    """The system's own count, since `tracemalloc` does not see what a kernel allocates."""
    code = """
import psutil, sys, threading, time
from hexstack import spiral
spiral.tile(10**6)
resident = lambda: psutil.Process().memory_info().rss
before, walk = resident(), threading.Thread(target=spiral.sequence, args=(1000, int(sys.argv[1])))
walk.start()
seen = [before]
while walk.is_alive():
    seen.append(resident())
    time.sleep(0.002)
print(len(seen), max(seen) - before)
"""
    samples, growth = map(
        int, python(code, 10**9 if backend == "cython" else 4 * 10**7).stdout.split()
    )
    assert (samples > 2, growth < 10_000_000) == (True, True)


def test_workers_in_a_thread_that_outlives_the_script():
    code = """
import threading
from hexstack import stacks
def work():
    threading.main_thread().join()
    games = stacks.random_arrays(40, size=200, pieces=2)
    print(len(stacks.solve_arrays(*games, max_turns=1, workers=2)))
threading.Thread(target=work).start()
"""
    done = python(code)
    assert (done.stdout, done.stderr) == ("40\n", "")


@posix_only
@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("text", [r"'1 1\n0\n1 1 1\n'", "'1 1 0 1 1 1 '"])
def test_signals_are_heeded_while_games_are_read(text):
    code = f"""
import signal
from hexstack import stacks
text, ticks = {text} * 200_000, []
signal.signal(signal.SIGALRM, lambda *_: ticks.append(1))
signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
stacks.parse(text)
signal.setitimer(signal.ITIMER_REAL, 0)
print(len(ticks) > 5)
"""
    assert python(code).stdout == "True\n"
