import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CASES, COMMAND, corridor_game, endless_game, hexstack, mixed_games, stored_game

from hexstack import __version__, stacks

pytestmark = pytest.mark.usefixtures("backend")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
SHARED = Path(__file__).parents[2] / "shared" / "cases"


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment
    )


def test_version_shows_the_backend(backend):
    assert hexstack("--version").stdout == f"hexstack {__version__} ({backend})\n"


def test_a_missing_extension():
    code = "import sys; sys.modules['hexstack._kernels.text_c'] = None; import hexstack as h; "
    code += "print(h.BACKEND, h.spiral.tile(100))"
    assert python(code, HEXSTACK_BACKEND="").stdout == "python 5\n"
    assert "the compiled extension is missing" in python(code, HEXSTACK_BACKEND="cython").stderr
    assert "found 'fast'" in python(code, HEXSTACK_BACKEND="fast").stderr
    assert hexstack("--version", env=os.environ | {"HEXSTACK_BACKEND": "fast"}).returncode == 2


@pytest.mark.parametrize("problem", ["spiral", "stacks"])
def test_solve_imports_nothing_heavy(problem):
    path = Path(__file__).parents[1] / "examples" / f"{problem}.in"
    code = f"""
import sys
before = set(sys.modules)
sys.argv = ["hexstack", "solve", {problem!r}, {str(path)!r}]
from hexstack._cli import main
assert main() == 0
print(*set(sys.modules) - before)
"""
    imported = set(python(code).stdout.split())
    assert "hexstack._cli.solve" in imported
    assert not imported & {"typing", "re", "enum", "argparse", "rich", "psutil", "threading"}


def test_problems_by_name_and_number():
    game = stored_game("ends-999-0")
    plain, bottom = stacks.solve(game), stacks.solve(game, bottom_only=True)
    assert plain != bottom
    for name, expected in {
        "stacks": plain,
        17837: plain,
        "stacks-bottom": bottom,
        17780: bottom,
    }.items():
        done = hexstack("solve", name, stdin=str(game))
        assert (done.returncode, done.stdout, done.stderr) == (0, f"{expected}\n", "")
    assert hexstack("solve", 3678, "-", stdin="2 100 2").stdout == "5\n2\n"


def test_skipped_lines_get_one_note():
    done = hexstack("solve", "spiral", stdin="Input 1\n```\n1\n100\n```\nOutput 1\n5\n")
    assert done.stdout == "5\n"
    assert (
        done.stderr == "hexstack: note: skipped lines 1, 2, 5, 6, 7: labels or expected answers\n"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "COMMAND"),
        (["solve", "chess"], "invalid choice"),
        (["solve", "stacks"], "line 1: found the end of the input"),
        (["solve", "stacks", "no such.in"], "no such.in: No such file"),
        (["solve", "stacks", CASES / "far-tiles.txt"], "far-tiles.txt: line 1: N"),
        (["solve", "stacks", "--max-turns", "1.5"], "found '1.5'"),
        (["solve", "stacks", "-j", "0"], "found '0'"),
        (["solve", "spiral", "--max-turns", "5"], "not for spiral"),
    ],
)
def test_bad_usage_and_input(arguments, message):
    done = hexstack(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_max_turns_and_json():
    path = CASES / "stacks" / "made-ends-1001-0.in"
    assert hexstack("solve", "stacks", "--max-turns", "none", path).stdout == "1001\n"
    text = f"{stored_game('ends-999-0')}{corridor_game([3, 4])}{path.read_text()}"
    lines = hexstack("solve", "stacks", "--json", stdin=text).stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        {"answer": 999, "status": "ends", "turn": 999, "cycle_start": None, "period": None},
        {"answer": -1, "status": "never", "turn": None, "cycle_start": 1, "period": 12},
        {"answer": -1, "status": "undecided", "turn": None, "cycle_start": None, "period": None},
    ]
    tile = hexstack("solve", "spiral", "--json", stdin="1 100").stdout
    assert json.loads(tile) == {"tile": 100, "resource": 5}


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_file_of_many_chunks(jobs):
    games = mixed_games(500)
    text = "".join(map(str, games)) * 14
    done = hexstack("solve", "stacks", "-j", jobs, "--max-turns", 9, stdin=text)
    assert list(map(int, done.stdout.split())) == [stacks.solve(game, 9) for game in games] * 14
    broken = hexstack("solve", "stacks", "-j", jobs, "--max-turns", 0, stdin=text + "1 1\n3\n")
    assert broken.returncode == 2
    assert f"line {len(text.splitlines()) + 2}: colour" in broken.stderr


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
        "spiral.sequence(10**9)",
        "stacks.solve(game, None)",
        "stacks.outcome(game, None)",
        "stacks.solve_many([game] * 40, max_turns=None, workers=2)",
    ],
)
def test_ctrl_c_stops_long_calls(call):
    code = f"""
import signal, sys
from hexstack import spiral, stacks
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


@pytest.mark.skipif(not SHARED.is_dir(), reason="no ../shared/cases beside the checkout")
def test_the_shared_cases():
    paths = sorted(SHARED.glob("*/*.in"))
    assert paths
    for path in paths:
        folder = path.parent.name
        problem = folder
        if folder in ("typed", "refused"):
            problem = next(
                p for p in ("stacks-bottom", "stacks", "spiral") if path.name.startswith(p)
            )
        done = hexstack("solve", problem, path)
        if folder == "refused":
            assert (done.returncode, done.stdout) == (2, ""), path
            assert ": line " in done.stderr, path
        else:
            assert done.stdout.split() == path.with_suffix(".out").read_text().split(), path
