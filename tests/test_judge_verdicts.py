"""Right and wrong solutions, as real programs."""

import json
import shutil
import subprocess
import sys

import pytest
from helpers import hexstack
from programs import BOTTOM_ONLY, SOLUTIONS, SPIRAL, STACKS, edited
from reference import stacks_answer

from hexstack import stacks
from hexstack._judge.problems import problem_named

TO_THE_END = ("--shrink", 300)  # the shrinker stops by itself, so no test leans on the clock


def judge(problem, solution, folder, *options):
    quick = ["--json", "--seed", 1, "--budget", 0.3, "--shrink", 0.5]
    done = hexstack("judge", problem, solution, *quick, *options, cwd=folder)
    report = json.loads(done.stdout)
    assert done.returncode == (report["verdict"] != "AC")
    return report


def caught(problem, solution, words, folder, *options):
    report = judge(problem, solution, folder, *options)
    assert report["verdict"] in ("WA", "RE")
    assert words in report["mistake"] if words else report["mistake"] is None
    assert hexstack("validate", problem, stdin=report["input"]).returncode == 0
    again = subprocess.run(
        [sys.executable, solution], input=report["input"], capture_output=True, text=True
    )
    assert again.stdout == report["actual"] != report["expected"]
    return report


@pytest.mark.parametrize(
    ("name", "tool"),
    [
        ("stacks_lists.py", None),
        ("spiral_dict.py", None),
        ("spiral_rings.c", "gcc"),
        ("stacks_levels.cpp", "g++"),
        ("stacks_strings.java", "javac"),
    ],
)
def test_right_solutions_pass(name, tool, tmp_path):
    if tool and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    solution = tmp_path / "내 풀이" / f"첫 번째 {name}"
    solution.parent.mkdir()
    shutil.copy(SOLUTIONS / name, solution)
    report = judge(name.split("_")[0], solution, tmp_path)
    assert (report["verdict"], report["passed"] > 100) == ("AC", True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [solution]


def test_each_problems_solution_fails_the_other(tmp_path):
    bottom = edited(tmp_path, "stacks_lists.py", BOTTOM_ONLY)
    assert judge("17780", bottom, tmp_path)["verdict"] == "AC"
    caught("stacks-bottom", SOLUTIONS / "stacks_lists.py", "BOJ 17837", tmp_path)


@pytest.mark.parametrize("name", STACKS)
def test_stacks_mistakes_are_caught_shrunk_and_named(name, tmp_path):
    words, edit = STACKS[name]
    report = caught("stacks", edited(tmp_path, "stacks_lists.py", edit), words, tmp_path)
    (game,) = stacks.parse(report["input"])
    assert int(report["expected"]) == stacks_answer(game.board, game.pieces)
    if name not in ("plays-1002", "last-column-lost"):
        assert game.size == 4
        assert len(game.pieces) == 4 + (name == "exactly-four") or name == "misses-six"


@pytest.mark.parametrize(
    ("name", "pieces", "coloured"),
    [("end-of-turn", 4, 0), ("three-not-reversed", 4, 1)],
)
def test_a_large_failure_shrinks_to_the_least_possible(name, pieces, coloured, tmp_path):
    words, edit = STACKS[name]
    suite = problem_named("stacks").suite()
    (tmp_path / "large.in").write_text("".join(str(game) for game in suite if game.size == 12))
    solution = edited(tmp_path, "stacks_lists.py", edit)
    report = caught("stacks", solution, words, tmp_path, "-d", ".", *TO_THE_END)
    (game,) = stacks.parse(report["input"])
    assert report["case"] == "large.in"
    assert (game.size, len(game.pieces)) == (4, pieces)
    assert sum(map(bool, sum(game.board, ()))) == coloured


@pytest.mark.parametrize("name", ["plays-1001", "reverse-all"])
def test_mistakes_under_the_bottom_rule(name, tmp_path):
    words, edit = STACKS[name]
    solution = edited(tmp_path, "stacks_lists.py", edit, BOTTOM_ONLY)
    caught("stacks-bottom", solution, words, tmp_path)


def test_two_mistakes_at_once_get_no_guess(tmp_path):
    edits = STACKS["exactly-four"][1], STACKS["carried-turn"][1]
    caught("stacks", edited(tmp_path, "stacks_lists.py", *edits), None, tmp_path)


@pytest.mark.parametrize(
    ("name", "smallest"),
    [
        ("highest-on-a-tie", "1 2"),
        ("open-ring", "1 331"),
        ("small-array", "1 9920"),
        ("sorted-queries", "2 2 1"),
        ("repeats-dropped", "2 1 1"),
    ],
)
def test_spiral_mistakes_shrink_to_the_first_wrong_tile(name, smallest, tmp_path):
    words, edit = SPIRAL[name]
    solution = edited(tmp_path, "spiral_dict.py", edit)
    report = caught("spiral", solution, words, tmp_path, *TO_THE_END)
    assert report["input"].split() == smallest.split()
