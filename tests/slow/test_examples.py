"""The scripts in examples/, at a small size."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import needs_modules

from hexstack import stacks

EXAMPLES = Path(__file__).parents[2] / "examples"
pytestmark = needs_modules("matplotlib", "pandas")


def run(name, size, folder):
    command = [sys.executable, EXAMPLES / f"{name}.py", str(size)]
    env = os.environ | {"MPLBACKEND": "agg"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
    assert (folder / f"{name}.png").read_bytes().startswith(b"\x89PNG")
    return done


def test_survey(tmp_path):
    rows = [
        list(map(float, line.split()))
        for line in run("survey", 300, tmp_path).stdout.splitlines()[2:]
    ]
    assert [sum(row[1:]) for row in rows] == pytest.approx([1] * 21, abs=1e-4)
    assert rows[0][1] > rows[-1][1]


def test_longest(tmp_path):
    done = run("longest", 5, tmp_path)
    (game,) = stacks.parse(done.stdout)
    assert done.stderr.endswith(f"It ends on turn {stacks.solve(game, None)}.\n")


def test_far_spiral(tmp_path):
    assert 0 < float(run("far_spiral", 1000, tmp_path).stdout.partition("%")[0]) < 100


@needs_modules("distributed")
def test_the_survey_on_a_dask_cluster(monkeypatch):
    from distributed import Client

    monkeypatch.syspath_prepend(EXAMPLES)
    import survey

    with ThreadPoolExecutor() as threads:
        expected = survey.survey(threads, 300)
    monkeypatch.setattr(survey, "SHARD", 130)
    with Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        assert survey.survey(client.get_executor(), 300).equals(expected)
