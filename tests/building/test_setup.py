"""What `build_ext --inplace` rebuilds and leaves, on three tiny kernels and a mock compiler."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from freshness import BUILD_RECORD
from helpers import needs_modules, posix_only, written

ROOT = Path(__file__).parents[2]
COMMON, KERNELS = "src/hexstack/_common", "src/hexstack/stacks/_kernels"
ALL = {"lanes_c", "move_c", "read_c"}
pytestmark = [needs_modules("setuptools", "Cython"), posix_only]
# It logs its call, and makes its output unless an argument holds the word in the file `refuse`.
COMPILER = """#!/bin/sh
echo "$@" >>log
case "$*" in *"$(cat refuse)"*) exit 1;; esac
while [ "$1" != -o ]; do shift; done
: >"$2"
"""


@pytest.fixture(autouse=True)
def built(in_an_empty_folder):
    for name in ("setup.py", "tools/check_constants.py", f"{COMMON}/game_limits.py"):
        written(name, (ROOT / name).read_text("utf-8"))
    for package in ("src/hexstack", COMMON, "src/hexstack/stacks", KERNELS):
        written(f"{package}/__init__.py", "")
    written("setup.cfg", "[options]\npackage_dir = =src\n")
    written(f"{COMMON}/machine.h", "")
    written(f"{COMMON}/machine.pxd", 'cdef extern from "machine.h":\n    int cpu()\n')
    written(f"{KERNELS}/move_c.pyx", "from hexstack._common.machine cimport cpu\n")
    written(f"{KERNELS}/lanes_c.pyx", 'include "lanes_move.pxi"\n')
    written(f"{KERNELS}/lanes_move.pxi", "")
    written(f"{KERNELS}/read_c.pyx", "")
    written("refuse", "nothing")
    written("cc", COMPILER).chmod(0o755)
    assert build() == (0, ALL)


def build(**variables):
    """The exit status, and the kernels that were compiled."""
    settings = {"CC": "./cc", "LDSHARED": "./cc", "CFLAGS": "", "HEXSTACK_CHECKED_BUILD": "0"}
    env = os.environ | settings | {"HEXSTACK_REQUIRE_EXTENSION": "0"} | variables
    log = written("log", "")
    done = subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], env=env)
    return done.returncode, {name for name in ALL if f"{name}.c " in log.read_text()}


def in_use():
    return {path.name.partition(".")[0] for path in Path("src").rglob("*.so")}


def test_an_edit_rebuilds_only_the_kernels_that_it_reaches():
    assert build() == (0, set())
    written(f"{KERNELS}/lanes_move.pxi", "edited = 1")
    assert build() == (0, {"lanes_c"})
    written(f"{COMMON}/machine.h", "/* edited */")
    assert build() == (0, {"move_c"})
    assert in_use() == ALL


def test_new_settings_and_a_file_with_an_old_time_rebuild_them_all():
    shutil.copy("cc", "other")
    assert build(CC="./other") == (0, ALL)
    assert build(CC="./other", CFLAGS="-DX") == (0, ALL)
    os.utime(written(f"{KERNELS}/read_c.pyx", "restored = 1"), (10**9, 10**9))
    assert build(CC="./other", CFLAGS="-DX") == (0, ALL)
    during_the_build = os.path.getmtime(f"build/c/{KERNELS}/read_c.c") - 0.001
    os.utime(written(f"{KERNELS}/read_c.pyx", "saved = 1"), (during_the_build,) * 2)
    assert build(CC="./other", CFLAGS="-DX") == (0, ALL)


@pytest.mark.parametrize(
    ("edit", "required", "status"), [("a = 1", "0", 0), ("a = 1", "1", 1), ("def (", "0", 1)]
)
def test_a_failed_build_leaves_no_binary(edit, required, status):
    written(f"{KERNELS}/read_c.pyx", edit), written("refuse", "read_c.c")
    assert build(HEXSTACK_REQUIRE_EXTENSION=required)[0] == status
    assert (in_use(), Path("src/hexstack", BUILD_RECORD).exists()) == (set(), False)
    written(f"{KERNELS}/read_c.pyx", "a = 2"), written("refuse", "nothing")
    assert (build(), in_use()) == ((0, {"read_c"}), ALL)


def test_the_links_of_a_strict_editable_install_do_not_stop_a_rebuild():
    for binary in Path("src").rglob("*.so"):
        Path("build", binary.name).symlink_to(binary.absolute())
    assert (build(), in_use()) == ((0, set()), ALL)


def test_a_missing_compiler_gives_the_fallback():
    assert (build(CC="./missing"), in_use()) == ((0, set()), set())


def test_a_failure_of_the_simd_module_keeps_the_others_and_not_its_old_binary():
    written(f"{KERNELS}/lanes_move.pxi", "edited = 1"), written("refuse", "lanes_c.c")
    assert build(HEXSTACK_REQUIRE_EXTENSION="1") == (0, {"lanes_c"})
    assert in_use() == ALL - {"lanes_c"}
