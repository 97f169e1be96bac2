"""The first lesson that a solution fails, and what the report says of it."""

import json

import pytest
from helpers import hexstack, written
from programs import BOTTOM_ONLY, STACKS, edited
from runners import FunctionRunner, ScriptRunner, judging, large_games, problem_named

from hexstack import stacks
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.run.process import Run, Stop

BLOCKED = "nc):\n        return 0"
TO_BLOCKED = (
    "It passed the lessons on stepping, the rim, carrying, red and turning, "
    "and failed the first in which a piece is blocked both ways."
)


def report_on(runner, name="stacks", own_cases=None, announce=lambda _: None):
    options = JudgeOptions(10, 1, 1, 0, shrink_seconds=0, clue_seconds=0)
    return Judge(problem_named(name), runner, options, lambda *_: None, announce).judge(
        own_cases or {}
    )


def with_edits(*edits):
    return ScriptRunner(edited("stacks_lists.py", *edits))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("0 <= r < n", "0 <= r < n - 1"), "a piece is in the last row"),
        (("cells[r][c].index(i)", "0"), "a piece leaves a stack"),
        (("if red else", "if False else"), "a piece carries another onto red"),
        (STACKS["turn-not-kept"][1], "a piece that has turned round moves again"),
        (STACKS["stuck-on-blue"][1], "a piece starts on blue"),
        (STACKS["exactly-four"][1], "a move makes a stack of five or more"),
        (("return len(", "return (level < 2) * len("), "a piece leaves two others behind"),
    ],
)
def test_a_mistake_fails_its_own_lesson(edit, words):
    assert report_on(with_edits(edit)).lesson.sentence.endswith(f"in which {words}.")


@pytest.mark.parametrize("facing", ["right", "left", "up", "down"])
@pytest.mark.parametrize("at_edge", ["ahead", "behind"])
def test_turning_back_at_one_edge_alone_gets_a_lesson_or_a_name(facing, at_edge):
    way = ["right", "left", "up", "down"].index(facing)
    edge = ["c == n - 1", "c == 0", "r == 0", "r == n - 1"][way ^ (at_edge == "behind")]
    edit = BLOCKED, f"nc):\n        pieces[i][2] ^= {edge} and d == {way ^ 1}\n        return 0"
    if at_edge == "ahead":
        assert "blocked moves later" in report_on(with_edits(edit)).lesson.sentence
    else:
        assert "one edge only" in judging("stacks", with_edits(edit), 0).judge({}).mistake.habit


@pytest.mark.parametrize("verdict", ["RE", "TLE"])
@pytest.mark.parametrize("name", ["stacks", "stacks-bottom"])
def test_a_crash_or_a_hang_gets_its_lesson_with_the_verdict(name, verdict):
    class Stuck(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            run = super().run(text, time_limit)
            return Run("", "", -9, 10, Stop.TOO_SLOW) if run.status and verdict == "TLE" else run

    edits = [(BLOCKED, "nc):\n        1 / 0"), *[BOTTOM_ONLY] * (name == "stacks-bottom")]
    said = []
    runner = Stuck(edited("stacks_lists.py", *edits))
    report = report_on(runner, name, announce=lambda report: said.append(report.lesson))
    assert (report.verdict.name, said[0].sentence) == (verdict, TO_BLOCKED)


def test_no_lesson_is_claimed_that_was_not_run_and_passed():
    runner = with_edits(STACKS["exactly-four"][1])
    game = report_on(runner).failure.case
    assert report_on(runner, own_cases={game: "mine"}).lesson is None
    assert report_on(with_edits(STACKS["end-of-turn"][1]), own_cases=large_games()).lesson is None
    assert report_on(FunctionRunner(lambda game: stacks.solve(game, 999))).lesson is None


@pytest.mark.usefixtures("no_clues")
def test_a_lessons_game_is_kept_whole():
    report = judging("stacks", with_edits((BLOCKED, "nc):\n        1 / 0"))).judge({})
    assert report.failure is report.first_failure


@pytest.mark.usefixtures("in_an_empty_folder")
def test_in_the_terminal_the_json_and_the_table():
    solution = written("a.py", edited("stacks_lists.py", ("0 <= r < n", "0 <= r < n - 1")))
    command = "judge", "stacks", solution, "--clues", 0
    sentence = json.loads(hexstack(*command, "--json").stdout)["lesson"]
    text = hexstack(*command).stdout
    assert text.index(sentence) < text.index("Input:")
    assert (text.count("<-- the lesson's move"), "left out" in text) == (1, False)
    with pytest.MonkeyPatch.context() as patch:
        first = dict(list(problem_named("stacks").suite().items())[:12])
        patch.setattr(type(problem_named("stacks")), "suite", lambda _: first)
        assert sentence in hexstack(*command, "--csv", "marks.csv").stdout
