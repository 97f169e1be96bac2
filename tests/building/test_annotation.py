"""What a user sees who runs `cython -a` on a kernel, with no other flags."""

import html
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import needs_modules

ROOT = Path(__file__).parents[2]
KERNELS = sorted((ROOT / "src").rglob("*.pyx"))
# The functions that run for every tile or move, and those that call them.
HOT = {
    "generate_c.pyx": "climb lay_by_ladder lay_by_rank lay_marks lay_with_bmi lay ladder_of "
    "read_ladder mark_pairs mark_ring lay_rings",
    "move_c.pyx": "move land is_at_bottom swap_if play_turn play_turns play",
}
# Cython scores each line by how much of Python's C API it uses. It shows a score of 0 in white.
SCORED_LINE = re.compile(r'<pre class="cython line score-(\d+)".*?</span>: ?(.*?)</pre>')
pytestmark = needs_modules("Cython")


def scores_by_function(page):
    """Those of each function's body. Its first line also holds the wrapper of a `cpdef`."""
    scores, body = {}, []
    for score, markup in SCORED_LINE.findall(page):
        line = html.unescape(re.sub("<.*?>", "", markup))
        if header := re.match(r" *(?:c?p?def) [^=]*?(\w+)\((?:.*:)?$", line):
            body = scores[header[1]] = []
        else:
            body.append(int(score))
    return scores


@pytest.mark.parametrize("path", KERNELS, ids=lambda path: f"{path.parts[-3]}-{path.name}")
def test_it_translates_and_its_hot_functions_never_touch_python(path, tmp_path):
    command = [sys.executable, "-m", "cython", "-a", path, "-o", tmp_path / "kernel.c"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    scores = scores_by_function((tmp_path / "kernel.html").read_text("utf-8"))
    assert any(map(any, scores.values()))  # the page was understood
    for function in HOT.get(path.name, "").split():
        assert set(scores[function]) == {0}, function


def test_all_kernels_have_the_same_directives():
    headers = {
        "".join(re.findall(r"(?m)^# cython: .*", path.read_text("utf-8"))) for path in KERNELS
    }
    assert len(headers) == 1
    # Inline functions keep the directives of the file in which they are written.
    for path in (ROOT / "src").rglob("*.pxd"):
        text = path.read_text("utf-8")
        assert "cdef inline" not in text or "cdivision=True" in text.partition("\n")[0], path
