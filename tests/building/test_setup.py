"""setup.py, on a copy of the sources. Nothing is compiled."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import needs_modules

ROOT = Path(__file__).parents[2]
LIMITS = "src/hexstack/_common/game_limits"
pytestmark = needs_modules("setuptools", "Cython")


@pytest.fixture(autouse=True)
def in_a_copy(in_an_empty_folder):
    shutil.copy(ROOT / "setup.py", ".")
    shutil.copytree(ROOT / "src", "src", ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.pyc"))


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def builder():
    from setuptools import Distribution

    settings = runpy.run_path("setup.py")
    build = settings["BuildKernels"](Distribution())
    build.ensure_finalized()
    build.digests, build.flags, build.inline = settings["source_digests"](), [], settings["INLINE"]
    return build, settings["kernel"](Path("src/hexstack/spiral/_kernels/read_c.pyx"))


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
    bad_constants = runpy.run_path("setup.py")["bad_constants"]
    assert list(bad_constants()) == []
    edit(name, old, new)
    (fault,) = bad_constants()
    assert message in fault


def test_every_bound_in_a_comment_is_understood():
    settings = runpy.run_path("setup.py")
    text = "".join(path.read_text("utf-8") for path in settings["cython_sources"]())
    assert len(settings["BOUNDED"].findall(text)) == len(re.findall(r"must be \d", text)) > 0


def test_the_cache_knows_the_variables_that_compilers_read(monkeypatch):
    build, kernel = builder()
    keys = [build.cache_key(kernel)]
    for name in ("ARCHFLAGS", "MACOSX_DEPLOYMENT_TARGET", "CL", "_CL_", "LINK"):
        monkeypatch.setenv(name, "something else")
        keys.append(build.cache_key(kernel))
    assert len(set(keys)) == 6
    assert build.cache_key(kernel) == keys[-1]


def test_an_objects_path_does_not_repeat_the_build_folder(tmp_path):
    """It is that folder and then the path of the C. Windows allows 260 characters."""
    build, kernel = builder()
    build.build_temp = str(tmp_path / "pip-build-temp")
    (source,) = build.translated(kernel).sources
    assert Path(source).as_posix() == "build/c/src/hexstack/spiral/_kernels/read_c.c"
