"""The tests and benchmarks refuse to run on code that is not the checkout's."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from freshness import BUILD_RECORD
from helpers import written

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def run_pytest():
    """In a checkout of two files, whose package is installed as a copy in `site`."""
    for folder in ("src", "site"):
        written(f"{folder}/hexstack/__init__.py", "")
    written("src/hexstack/move_c.pyx", "old")
    record = {"src/hexstack/move_c.pyx": hashlib.sha256(b"old").hexdigest()}
    written(f"site/hexstack/{BUILD_RECORD}", json.dumps(record))
    shutil.copy(Path(__file__).parents[1] / "freshness.py", "site")
    written("pytest.ini", "")
    written("test_it.py", "def test_it(): pass")

    def run(backend=""):
        settings = {"PYTHONPATH": "site", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        env = os.environ | settings | {"HEXSTACK_BACKEND": backend}
        command = [sys.executable, "-m", "pytest", "-p", "freshness", "--color=no"]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        return done.returncode, done.stderr.strip()

    return run


def test_an_edited_kernel_stops_them_even_if_its_time_is_old(run_pytest):
    assert run_pytest() == (0, "")
    os.utime(written("src/hexstack/move_c.pyx", "new"), (10**9, 10**9))
    status, said = run_pytest()
    assert (status, len(said.splitlines())) == (4, 1)
    assert "src/hexstack/move_c.pyx has changed since the kernels were built; run: " in said
    assert said.endswith(" -m pip install -e .")
    assert run_pytest(backend="python") == (0, "")


def test_so_does_python_that_was_not_installed(run_pytest):
    written("src/hexstack/__init__.py", "edited = True")
    assert "src/hexstack/__init__.py differs from the installed copy" in run_pytest()[1]


def test_so_does_a_failed_build(run_pytest):
    Path("site/hexstack", BUILD_RECORD).unlink()
    assert "the Cython kernels are not built" in run_pytest()[1]
