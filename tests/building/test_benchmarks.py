"""What `pytest --benchmark-only` selects, refuses and prints. No test here depends on a time."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest
from helpers import CASES

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_a_copy(in_an_empty_folder):
    shutil.copytree(ROOT / "bench", "bench")
    shutil.copy(ROOT / "pyproject.toml", ".")
    add_to_conftest("def pytest_benchmark_generate_machine_info(): return {}")  # it takes seconds


def add_to_conftest(code):
    with Path("bench/conftest.py").open("a") as conftest:
        print(code, file=conftest)


def benchmarks(*options):
    command = [sys.executable, "-m", "pytest", "bench", "--benchmark-only", "--color=no", *options]
    env = os.environ | {"PYTHONPATH": str(ROOT / "tests"), "COLUMNS": "200"}
    env.pop("PYTEST_XDIST_WORKER", None)  # which would switch the benchmarks off
    quick = "--benchmark-max-time=0"
    return subprocess.run([*command, quick], env=env, capture_output=True, text=True).stdout


def test_a_problem_is_selected_by_its_name_or_its_number():
    def rows(*options):
        listed = benchmarks("--beyond", "--collect-only", "-q", *options)
        return set(re.findall(r"(?m)^bench\S*::(.*)", listed))

    spiral, stacks, bottom = (rows("-k", number) for number in ("3678", "17837", "17780"))
    assert (rows("-k", "spiral"), rows("-k", "stacks")) == (spiral, stacks | bottom)
    assert sorted([*spiral, *stacks, *bottom]) == sorted(rows())
    assert "test_loop_of_tiles[fallback]" in spiral
    assert "test_loop_of_1000_turns[fallback]" in stacks


def test_each_benchmark_has_its_own_name_and_its_rivals_beside_it():
    listed = benchmarks("--beyond", "--collect-only", "-q")
    names = re.findall(r"(?m)^bench\S*::(.*)", listed)
    assert len(set(names)) == len(names) > 50
    workloads = [re.sub(r"-?(cython[-a-z]*|fallback|plain-c)\]$", "", name) for name in names]
    assert len(list(groupby(workloads))) == len(set(workloads)) < len(names) / 1.5


def test_the_table_the_summary_and_the_comparison_show_the_median():
    printed = benchmarks("-k", "loop and 3678 and fallback", "--benchmark-save=before")
    (path,) = Path(".benchmarks").rglob("*.json")
    saved = json.loads(path.read_bytes())
    (row,) = saved["benchmarks"]
    assert f"timer=time.{row['options']['timer']}" in printed
    unit = re.search(r"Name \(time in (.?s)\) +Median +IQR +Rounds", printed)[1]
    in_table = re.search(r"(?m)^test_loop_of_tiles\[fallback\] +([\d,.]+)", printed)[1]
    in_summary = re.search(r"(?m)^    fallback +([\d,.]+) (.?s) \(.* to .*\)", printed).groups()
    median = pytest.approx(row["stats"]["median"], rel=0.01)
    assert seconds(in_table, unit) == median
    assert seconds(*in_summary) == median

    row["stats"] |= {"median": 1000, "q1": 900, "q3": 1200}
    path.write_text(json.dumps(saved))
    printed = benchmarks("-k", "loop and fallback", "--benchmark-compare")
    line = r"before 1,000 s \(900 to 1,200\), after ([\d.]+) (.?s) .*: ([\d.]+) times as fast"
    after, unit, ratio = re.search(line, printed).groups()
    assert float(ratio) == pytest.approx(1000 / seconds(after, unit), rel=0.01)
    assert re.search("fallback +not in the saved run", printed)


def seconds(number, unit):
    return float(number.replace(",", "")) * {"s": 1, "ms": 1e-3, "us": 1e-6}[unit]


def test_a_published_ratio_is_the_median_of_the_ratios_within_runs(monkeypatch):
    monkeypatch.syspath_prepend("bench")
    table = runpy.run_path("bench/five_runs.py")["contenders_table"]
    times = {"cython": [1, 2, 2, 4, 9], "plain-c": [9, 6, 8, 20, 18]}  # the medians give 4.5
    _, row = table({"a job": times})
    assert row == ("a job", "2.0 s (1.0 to 9.0)", "", "9.0 s (6.0 to 20)", "", "4.0 (2.0 to 9.0)")


def test_the_summary_says_what_each_step_adds(monkeypatch):
    monkeypatch.syspath_prepend("bench")
    summary = runpy.run_path("bench/summary.py")

    def lines(name, times, has_it):
        now = {step: {"median": time} for step, time in zip(summary[name], times, strict=True)}
        return [line.strip() for line in summary["steps"](now, has_it, has_it)][1:]

    assert lines("GAME_STEPS", (60, 20, 10, 2), True) == [
        "our move alone: 3.0 times as fast",
        "with cycle detection: 2.0 times as fast",
        "in SIMD lanes: 5.0 times as fast",
    ]
    assert lines("SPIRAL_STEPS", (27, 9, 10), True) == [
        "our ladder alone: 3.0 times as fast",
        "with BMI: 0.90 times as fast",
    ]
    assert "no SIMD lanes here" in lines("GAME_STEPS", (60, 20, 10, 2), False)[-1]
    assert "no BMI here" in lines("SPIRAL_STEPS", (27, 9, 9), False)[-1]


def test_a_game_that_ends_too_soon_is_not_timed_as_1000_turns():
    shutil.copy(CASES / "stacks" / "made-ends-999-0.in", "bench/thousand-turns.in")
    printed = benchmarks("-k", "1000 and fallback")
    assert "and has the answer 999" in printed
    assert " 2 failed" in printed
    assert "Median" not in printed


def test_a_wrong_answer_is_shown_with_its_input_and_kernel():
    add_to_conftest("from hexstack import stacks; stacks.solve = lambda *_, **__: 7")
    printed = benchmarks("-k", "largest and 1000 and fallback")
    assert (
        "fallback gave a wrong answer, and was not timed\n"
        "kernel:   src/hexstack/stacks/_kernels/move_py.py\n"
        "found:    7\nexpected: 1000\ninput:\n" + Path("bench/thousand-turns.in").read_text()
    ) in printed
    assert "Median" not in printed
