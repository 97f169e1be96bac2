"""Checks against outside tools: problemtools, PyInstaller, and tiles from a plain C loop."""

import subprocess
import sys

import pytest
from helpers import far_tiles, hexstack, needs
from runners import problem_named

from hexstack import BACKEND, spiral


@needs("verifyproblem")
@pytest.mark.parametrize("name", ["spiral", "stacks", "stacks-bottom"])
def test_verifyproblem_accepts_the_package(name, tmp_path, monkeypatch):
    problem = problem_named(name)
    some = dict(list(problem.suite().items())[::8])  # it starts PyPy several times a case
    monkeypatch.setattr(type(problem), "suite", lambda _: some)
    package = tmp_path / name.replace("-", "")
    hexstack("gen", name, "--suite", package, "--icpc", "--count", 3, "--seed", 1)
    done = subprocess.run(["verifyproblem", package], capture_output=True, text=True)
    assert (done.returncode, " 0 errors" in done.stdout) == (0, True), done.stdout + done.stderr


def test_a_far_tile(backend):
    first = 10 ** (10 if backend == "cython" else 8) - 39
    assert list(spiral.sequence(40, first)) == far_tiles()[first]


def test_pyinstaller_finds_the_compiled_kernels(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXSTACK_BACKEND", BACKEND)
    pytest.importorskip("PyInstaller")
    script = tmp_path / "script.py"
    script.write_text(
        "import hexstack as h\n"
        "games = h.stacks.parse('2 4  0 0 0 0  1 1 1  1 2 4  2 2 2  2 1 3'.encode('utf-16'))\n"
        "print(h.BACKEND, h.spiral.tile(10**6), h.stacks.solve_many(games * 99)[0])\n"
    )
    subprocess.run([sys.executable, "-m", "PyInstaller", script], cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "dist" / "script" / "script"], text=True)
    assert printed.split() == [BACKEND, "3", "1"]
