"""What `-d DIR` runs, what it skips, and what it refuses."""

import json
import os

import pytest
from helpers import hexstack, posix_only, stored_game, written
from runners import problem_named

from hexstack import InputError
from hexstack._command.judge.case_files import cases_in

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite", "no_clues")
GAME = str(stored_game("exactly-four"))


def test_subfolders_run_and_all_else_gets_a_note():
    others = ["3.dat", "hard/notes.txt", "hard/output.txt", "lone.out", "._1.in", ".git/4.in"]
    for name in others:
        written(f"mine/{name}", "to do")
    written("mine/1.in", "1 1"), written("mine/1.out", 1), written("mine/hard/2.in", "1 77")
    solution = written("a.py", "input(); print(input())")
    done = hexstack("judge", "spiral", solution, "-d", "mine", "--json", "--shrink", 0)
    assert json.loads(done.stdout)["case"] == os.path.join("mine", "hard", "2.in")
    skipped = {
        line.split()[3].rstrip(":").replace(os.sep, "/") for line in done.stderr.splitlines()
    }
    assert skipped == {f"mine/{name.removesuffix('/4.in')}" for name in others}


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        ("stacks", GAME[:-6]),
        ("stacks", "예제 1\n" + GAME[:4]),
        ("stacks", " ".join(GAME.split()[:-1])),
        ("stacks", GAME + GAME[:20]),
        ("stacks", GAME.replace(" ", " x", 1)),
        ("stacks", "1 1\n0\n1 1 1"),
        ("spiral", "3\n7\n"),
        ("spiral", "3"),
    ],
)
def test_a_txt_that_starts_as_a_case_must_be_one(problem, text):
    folder = written("mine/a.txt", text, "utf-16").parent
    with pytest.raises(InputError, match=r"a\.txt: "):
        cases_in(problem_named(problem), folder)


@pytest.mark.parametrize("text", ["", "-1", "314", "2 things to do", "d = [0, 0, 1, -1]", "\0\1"])
def test_any_other_txt_is_skipped(text):
    written("mine/a.txt", text)
    assert len(cases_in(problem_named("stacks"), written("mine/b.txt", GAME).parent)) == 1


@posix_only
def test_a_circle_of_links():
    folder = written("mine/1.in", "1 1").parent
    written("more/2.in", "1 2")
    os.symlink("../more", "mine/more"), os.symlink("../mine", "more/back")
    assert list(cases_in(problem_named("spiral"), folder)) == [(1,), (2,)]
