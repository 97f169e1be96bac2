"""The build's check of the kernels' constants, on a copy of the sources. Nothing is compiled."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from check_constants import BOUNDED, bad_constants, cython_sources
from helpers import needs_modules

ROOT = Path(__file__).parents[2]
LIMITS = "src/hexstack/_common/game_limits"


@pytest.fixture(autouse=True)
def in_a_copy(in_an_empty_folder):
    shutil.copy(ROOT / "setup.py", ".")
    shutil.copytree(ROOT / "tools", "tools")
    shutil.copytree(ROOT / "src", "src", ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.pyc"))


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


@needs_modules("setuptools", "Cython")
def test_a_height_that_the_kernels_cannot_hold_stops_a_build_that_could_fall_back():
    for suffix in (".pxd", ".py"):
        edit(LIMITS + suffix, "FULL_HEIGHT = 4", "FULL_HEIGHT = 5")
    env = os.environ | {"HEXSTACK_REQUIRE_EXTENSION": "0", "HEXSTACK_CHECKED_BUILD": "0"}
    command = [sys.executable, "setup.py", "build_ext"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"{LIMITS}.pxd: FULL_HEIGHT is 5, but the kernels need it to be 3 to 4" in done.stderr


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (f"{LIMITS}.py", "FULL_HEIGHT = 4", "FULL_HEIGHT = 5", "game_limits.py has 5"),
        (f"{LIMITS}.pxd", "FULL_HEIGHT = 4", "FULL_HEIGHT = 4 + 1", "as a plain number"),
        (f"{LIMITS}.pxd", "= 10_000", "= 70_000", "MAX_PIECES is 70_000"),
        ("src/hexstack/stacks/_kernels/record.pxd", "SIZE = 14", "SIZE = 15", "SMALL_SIZE is 15"),
        ("src/hexstack/stacks/_kernels/cycles_c.pyx", "WATCH = 56", "WATCH = 0", "1 or more"),
        ("src/hexstack/spiral/_kernels/generate_c.pxd", "BLOCK = 15", "BLOCK = 30", "to be 15,"),
    ],
)
def test_other_bad_constants(name, old, new, message):
    assert list(bad_constants()) == []
    edit(name, old, new)
    (fault,) = bad_constants()
    assert message in fault


def test_every_bound_in_a_comment_is_understood():
    text = "".join(path.read_text("utf-8") for path in cython_sources())
    assert len(BOUNDED.findall(text)) == len(re.findall(r"must be \d", text)) > 0
