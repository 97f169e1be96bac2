import io
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from hexstack import stacks
from hexstack._command.cli import main

CASES = Path(__file__).parent / "cases"
COMMAND = [sys.executable, "-m", "hexstack"]

# No test may depend on the user's settings of Java, of colours or of Python's streams.
_SETTINGS = (
    r"JAVA_HOME|(FORCE|NO)_COLOR|CLICOLOR\w*|TTY_\w+|COLUMNS|LINES"
    r"|PYTHON(_COLORS|IOENCODING|UNBUFFERED|WARNINGS|OPTIMIZE|DEVMODE|INSPECT)"
)
for _name in [name for name in os.environ if re.fullmatch(_SETTINGS, name)]:
    del os.environ[_name]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or pipes")


@cache
def _is_installed(tool):
    path = shutil.which(tool)
    if path and tool == "javac":  # with no JDK, a Mac has a stub that only prints an error
        return subprocess.run([path, "-version"], capture_output=True).returncode == 0
    return bool(path)


def needs(*tools):
    missing = [tool for tool in tools if not _is_installed(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


@cache
def _sanitizers_work():
    with tempfile.TemporaryDirectory() as folder:
        source, program = written(Path(folder, "a.c"), "int main() {}"), Path(folder, "a.exe")
        options = {"check": True, "capture_output": True, "timeout": 60}
        try:
            subprocess.run(["gcc", "-fsanitize=address,bounds", source, "-o", program], **options)
            subprocess.run(
                [program], env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}, **options
            )
        except (OSError, subprocess.SubprocessError):
            return False
    return True


def need_sanitizers():
    """MinGW and the manylinux images have none. Our own CI sets the variable, and never skips."""
    if not (os.environ.get("HEXSTACK_REQUIRE_SANITIZERS") or _sanitizers_work()):
        pytest.skip("needs ASan and UBSan")


def needs_modules(*names):
    missing = [name for name in names if not find_spec(name)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def _finished(status, stdout, stderr):
    stdout, stderr = (
        data.decode(errors="replace").replace("\r\n", "\n") for data in (stdout, stderr)
    )
    assert "Traceback" not in stderr
    return subprocess.CompletedProcess(None, status, stdout, stderr)


def hexstack(*arguments, stdin=b"", cwd=".", env=None):
    """Run the command line in this process. `env` is added to the environment."""
    streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)]
    with tempfile.TemporaryFile() as file, pytest.MonkeyPatch.context() as patch:
        file.write(stdin.encode() if isinstance(stdin, str) else stdin)
        file.seek(0)
        patch.chdir(cwd)
        for name, value in (env or {}).items():
            patch.setenv(name, value)
        patch.setattr(sys, "argv", ["hexstack", *map(str, arguments)])
        for name, stream in zip(("stdin", "stdout", "stderr"), (file, *streams), strict=True):
            patch.setattr(sys, name, stream)
        status = main()
    return _finished(status, *(stream.buffer.getvalue() for stream in streams))


def spawn(*arguments, stdin=b"", **options):
    """Run the command line as a process."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=600,
        **options,
    )
    return _finished(done.returncode, done.stdout, done.stderr)


def python(code, *arguments, stdin="", **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    env = os.environ | environment
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=env, timeout=120
    )


def written(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(str(text).encode(encoding))
    return path


def with_peak_memory(call):
    """The call's result, and the most bytes that Python and NumPy held for it at once."""
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def twin(kernel, backend):
    return import_module(kernel + {"cython": "_c", "python": "_py"}[backend])


def stored_game(name):
    (game,) = stacks.parse((CASES / "stacks" / f"made-{name}.in").read_bytes())
    return game


def far_tiles():
    lines = (CASES / "far-tiles.txt").read_text().splitlines()
    return {int(start): list(map(int, digits)) for start, digits in map(str.split, lines)}


def random_game(rng, size, count, blue):
    board = [
        [2 if rng.random() < blue else rng.randrange(2) for _ in range(size)] for _ in range(size)
    ]
    cells = rng.sample(range(size * size), min(count, size * size))
    return stacks.Game(board, [(c // size + 1, c % size + 1, rng.randint(1, 4)) for c in cells])


def mixed_games(count, seed=1):
    """Sizes on both sides of what a vector lane holds."""
    rng = random.Random(seed)
    return [
        random_game(rng, rng.randint(1, 16), rng.randint(1, 18), rng.choice([0, 0.1, 0.35]))
        for _ in range(count)
    ]


def corridor_game(lengths):
    """Lone pieces in rows of these lengths: the period is the lcm of 2 * (length - 1)."""
    size = max(*lengths, len(lengths))
    rows = [[0] * length + [2] * (size - length) for length in lengths]
    rows += [[0] * size] * (size - len(rows))
    return stacks.Game(rows, [(row, 1, 1) for row in range(1, len(lengths) + 1)])


PRIMES = (101, 103, 107, 109, 113, 127, 131, 137, 139, 149)


def sparse_game():
    """Ten pieces that never meet. Its first repeat is more than 10**20 turns away."""
    return corridor_game([prime + 1 for prime in PRIMES])


def endless_game():
    """One group, which neither ends nor repeats for more than 10**12 turns.

    Lone pieces run along rows, and are in column 1 on multiples of 10 turns. One more runs along
    that column, and so joins them all, but it crosses their rows on other turns.
    """
    primes = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    size = 5 * primes[-1] + 1
    board = [[0] + [2] * (size - 1) for _ in range(size)]
    for i, prime in enumerate(primes):
        board[10 * i + 5][: 5 * prime + 1] = [0] * (5 * prime + 1)
    return stacks.Game(board, [(1, 1, 4), *((10 * i + 6, 1, 1) for i in range(len(primes)))])


def start_of(game):
    return [(*piece, 0) for piece in game.pieces]
