"""The edits in docs/changing-a-loop.md."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from backends import BACKENDS
from helpers import needs, needs_modules, posix_only, python

import hexstack

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "changing-a-loop.md").read_text("utf-8")
EDITS = re.findall(r"--- a/(.*)\n-(.*\n)\+(.*\n)", PAGE)


def test_they_still_apply():
    assert len(EDITS) == 5
    for name, old, _ in EDITS:
        assert (ROOT / name).read_text("utf-8").count(old) == 1


@posix_only
@needs("cc")
@needs_modules("Cython", "setuptools")
@pytest.mark.skipif("cython" not in BACKENDS, reason="there is one backend")
@pytest.mark.usefixtures("in_an_empty_folder")
def test_the_spirals_edit_changes_every_answer_on_both_backends():
    shutil.copytree(Path(hexstack.__file__).parent, "src/hexstack")  # for its binaries
    no_binaries = shutil.ignore_patterns("*.so", "__pycache__")
    shutil.copytree(ROOT / "src", "src", ignore=no_binaries, dirs_exist_ok=True)
    Path("tests").mkdir()
    shutil.copy(ROOT / "tests/reference.py", "tests")
    for name, old, new in EDITS:
        Path(name).write_text(Path(name).read_text("utf-8").replace(old, new), "utf-8")
    kernel = "src/hexstack/spiral/_kernels/generate_c.pyx"
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "--inplace", "--force", kernel]
    flags = f'-O0 "-I{Path("src/hexstack/_common").resolve()}"'
    subprocess.run(build, env=os.environ | {"CFLAGS": flags}, check=True)
    script = """
from hexstack import spiral
from reference import spiral_sequence
right = spiral_sequence(20_000)
assert spiral.sequence(20_000) == right
assert spiral.counts([20_000]) == [tuple(map(right.count, range(1, 6)))]
assert [spiral.explain(n).resource for n in range(1, 99)] == list(right[:98])
print(list(spiral.sequence(7)))
"""
    for backend in BACKENDS:
        done = python(script, HEXSTACK_BACKEND=backend, PYTHONPATH="src:tests")
        assert done.stderr == ""
        assert f"`list(spiral.sequence(7))` is `{done.stdout.strip()}`" in PAGE
