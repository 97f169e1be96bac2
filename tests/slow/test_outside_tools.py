"""Checks against what was made elsewhere: problemtools, and tiles from a plain C loop."""

import subprocess

import pytest
from helpers import far_tiles, hexstack, needs
from runners import problem_named

from hexstack import spiral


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
