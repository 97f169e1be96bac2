"""The tests and benchmarks refuse to run on code that is not the checkout's."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import freshness
import pytest
from helpers import posix_only, written

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def run_pytest():
    """In a checkout of two files, whose package is installed as a copy in `site`."""
    for folder in ("src", "site"):
        written(f"{folder}/hexstack/__init__.py", "")
    written("src/hexstack/move_c.pyx", "old")
    record = {"src/hexstack/move_c.pyx": hashlib.sha256(b"old").hexdigest()}
    written(f"site/hexstack/{freshness.BUILD_RECORD}", json.dumps(record))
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
    fault, advice = said.splitlines()
    assert status == 4
    assert fault.endswith("src/hexstack/move_c.pyx has changed since the kernels were built.")
    assert re.fullmatch(r"To install this checkout: .*pip install .*-e \.", advice)
    assert run_pytest(backend="python") == (0, "")


def test_so_does_python_that_was_not_installed(run_pytest):
    written("src/hexstack/__init__.py", "edited = True")
    assert "src/hexstack/__init__.py differs from the installed copy" in run_pytest()[1]


def test_so_does_a_failed_build(run_pytest):
    Path("site/hexstack", freshness.BUILD_RECORD).unlink()
    said = run_pytest()[1]
    assert re.search("the Cython kernels are not built.* They need a C compiler", said)
    assert "HEXSTACK_BACKEND=python to test or time the fallback alone" in said


@posix_only
@pytest.mark.parametrize("has_pip", [True, False])
def test_the_advice_names_the_installer_that_is_there_and_can_be_pasted(monkeypatch, has_pip):
    python, checkout = "/my work/과제 (1)/$a/python", "/my work/과제 (1)/it's"
    monkeypatch.setattr(freshness, "find_spec", lambda _: has_pip)
    monkeypatch.setattr(sys, "executable", python)
    uv = ["uv", "pip", "install", "--python", python, "--reinstall-package", "hexstack"]
    installer = [python, "-m", "pip", "install"] if has_pip else uv
    assert shlex.split(freshness.install_command(checkout)) == [*installer, "-e", checkout]
