"""The first lesson that a solution fails, and what the report says of it."""

import json
from itertools import product

import pytest
from helpers import hexstack, written
from programs import BOTTOM_ONLY, STACKS, edited
from runners import FunctionRunner, ScriptRunner, judging, large_games, lesson_games, problem_named
from wrong_player import (
    BLOCKED,
    MISTAKES,
    false_lessons,
    first_failed_topic,
)

from hexstack import stacks
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.problems.stacks.lessons import TOPICS
from hexstack._command.run.process import Run, Stop

GAMES = ["stacks", "stacks-bottom"]
STAYS = "nc):\n        return 0"
TO_BLOCKED = [
    "Passed: basic moves, carrying, outer rows and columns, red cells, turning round.",
    "Check this rule: a piece is blocked if it has a blue cell or the edge both ahead and behind. "
    "It turns round once, and stays on its cell.",
]


def report_on(runner, name="stacks", own_cases=None, announce=lambda *_: None):
    options = JudgeOptions(10, 1, 1, 0, shrink_seconds=0, clue_seconds=0)
    return Judge(problem_named(name), runner, options, lambda *_: None, announce).judge(
        own_cases or {}
    )


def with_edits(*edits):
    return ScriptRunner(edited("stacks_lists.py", *edits))


@pytest.mark.parametrize("name", GAMES)
def test_other_spellings_of_mistakes_get_true_lessons(name):
    """A few pairs hide each other: a misread blue cell does nothing if blue is white."""
    bottom_only, games = name == "stacks-bottom", lesson_games(name)
    assert first_failed_topic(games, bottom_only, []) is None
    assert false_lessons(games, bottom_only, 1) == []
    assert len(false_lessons(games, bottom_only, 2)) <= 3


def test_every_spelling_gets_a_lesson_unless_it_needs_a_stack_of_six():
    games = lesson_games("stacks")
    without = [one for one in MISTAKES if not first_failed_topic(games, False, [one])]
    assert without == ["four or five"]


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([("0 <= r < n", "0 <= r < n - 1")], "the last row is inside the board"),
        ([("cells[r][c].index(i)", "0")], "the piece below it stays"),
        ([("if red else", "if False else")], "the pieces that arrive are reversed"),
        ([STACKS["turn-not-kept"][1]], "keeps its new direction"),
        ([STACKS["turns-and-stays"][1]], "turns round, and then moves"),
        ([STACKS["stuck-on-blue"][1]], "may start on a blue cell"),
        ([("return len(", "return (level < 2) * len(")], "leaves other pieces behind"),
        ([STACKS["exactly-four"][1]], "not only exactly 4"),
        ([STACKS["end-of-turn"][1]], "even in the middle of a turn"),
        ([STACKS["end-of-turn"][1], STACKS["exactly-four"][1]], "not only exactly 4"),
    ],
)
def test_a_mistake_fails_its_own_lesson(edits, words):
    assert words in report_on(with_edits(*edits)).lesson.rule


@pytest.mark.parametrize(
    ("way", "sides"), list(product(range(4), ["blue blue", "blue edge", "edge blue"]))
)
def test_turning_back_in_any_one_way_of_being_blocked_gets_that_lesson(way, sides):
    def is_edge(sign):
        return f"not (0 <= r {sign} DR[d] < n and 0 <= c {sign} DC[d] < n)"

    ahead, behind = (side == "edge" for side in sides.split())
    fault = f"(d ^ 1, {is_edge('-')}, {is_edge('+')}) == {way, ahead, behind}"
    edit = STAYS, f"nc):\n        pieces[i][2] ^= {fault}\n        return 0"
    assert report_on(with_edits(edit)).lesson.rule == TOPICS[BLOCKED]["was blocked"]


@pytest.mark.parametrize("verdict", ["RE", "TLE"])
@pytest.mark.parametrize("name", ["stacks", "stacks-bottom"])
def test_a_crash_or_a_hang_gets_its_lesson_but_not_before_the_evidence_is_in(name, verdict):
    class Stuck(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            run = super().run(text, time_limit)
            return Run("", "", -9, 10, Stop.TOO_SLOW) if run.status and verdict == "TLE" else run

    edits = [(STAYS, "nc):\n        1 / 0"), *[BOTTOM_ONLY] * (name == "stacks-bottom")]
    said = []
    runner = Stuck(edited("stacks_lists.py", *edits))
    report = report_on(runner, name, announce=lambda _, report: said.append(report.lesson))
    assert (report.verdict.name, said[:2], report.lesson.lines) == (verdict, [None] * 2, TO_BLOCKED)


def test_no_lesson_is_claimed_that_was_not_run_and_passed():
    runner = with_edits(STACKS["exactly-four"][1])
    game = report_on(runner).failure.case
    options = JudgeOptions(10, 1, 1, 0, shrink_seconds=0, clue_seconds=0)
    judge = Judge(problem_named("stacks"), runner, options, lambda *_: None)
    reports = [judge.judge(large_games()), judge.grade(large_games()), judge.replay({game: "mine"})]
    assert [(report.failure.case, bool(report.lesson)) for report in reports] == [(game, True)] * 3
    earlier_too = with_edits(STACKS["exactly-four"][1], ("cells[r][c].index(i)", "0"))
    judge = Judge(problem_named("stacks"), earlier_too, options, lambda *_: None)
    assert (report := judge.replay({game: "mine"})).failure
    assert report.lesson is None
    assert report_on(FunctionRunner(lambda game: stacks.solve(game, 999))).lesson is None


def test_a_crash_on_the_very_first_game_blames_no_rule():
    report = judging("stacks", ScriptRunner("print(undefined)")).judge({})
    assert (report.lesson, report.notes, report.log_advice) == (None, [], None)
    assert report_on(ScriptRunner("print(input()[0])")).lesson.passed == []


@pytest.mark.usefixtures("no_clues")
def test_a_lessons_game_is_kept_whole():
    report = judging("stacks", with_edits((STAYS, "nc):\n        1 / 0"))).judge({})
    assert report.failure is report.score.first_failure


@pytest.mark.usefixtures("in_an_empty_folder")
def test_in_the_terminal_the_json_and_the_table():
    solution = written("a.py", edited("stacks_lists.py", ("0 <= r < n", "0 <= r < n - 1")))
    command = "judge", "stacks", solution, "--clues", 0
    passed, check = (
        "Passed: basic moves, carrying.",
        "Check this rule: the last row is inside the board",
    )
    assert json.loads(hexstack(*command, "--json").stdout)["lesson"].startswith(f"{passed} {check}")
    text = hexstack(*command).stdout
    assert text.index(f"\n{passed}\n{check}") > text.index("Actual:")
    assert ("<-- check this move" in text, "left out" in text) == (True, False)
    with pytest.MonkeyPatch.context() as patch:
        first = dict(list(problem_named("stacks").suite().items())[:30])
        patch.setattr(type(problem_named("stacks")), "suite", lambda _: first)
        assert check in hexstack(*command, "--csv", "marks.csv").stdout
