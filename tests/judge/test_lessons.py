"""The first lesson that a solution fails, and what the report says of it."""

import json
from itertools import product

import pytest
from helpers import hexstack, written
from lessons import SEARCHES, searches_for
from made_games import MADE_GAMES
from programs import BOTTOM_ONLY, STACKS, edited
from runners import FunctionRunner, ScriptRunner, judging, large_games, lesson_games, problem_named
from wrong_player import (
    MISTAKES,
    false_lessons,
    first_failed_topic,
)

from hexstack import stacks
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.problems.stacks.facts import facts_named, has_all, moves_with_facts
from hexstack._command.problems.stacks.lessons import RULES
from hexstack._command.run.process import Run, Stop

GAMES = ["stacks", "stacks-bottom"]
STAYS = "nc):\n        return 0"
TO_BLOCKED = [
    "Passed: basic moves, simple endings, carrying, outer rows and columns, red cells, "
    "turning round.",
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


def taught(name):
    stored = problem_named(name)._stored
    return {game: row.lesson_game for game, row in stored.items() if row.lesson_game}


def test_the_table_of_rules_and_the_tools_that_make_the_games_have_the_same_lessons():
    assert sorted([*SEARCHES, *MADE_GAMES]) == sorted(RULES)
    for name in GAMES:
        keys = dict.fromkeys(key for key, _ in taught(name).values())
        made = {*searches_for(name == "stacks-bottom"), *MADE_GAMES}
        assert list(keys) == [key for key in RULES if key in made]


@pytest.mark.parametrize("name", GAMES)
def test_a_rules_facts_hold_of_a_marked_move_in_each_of_its_games(name):
    """The tools choose the games and the marks in a vocabulary of their own."""
    for game, (key, marked) in taught(name).items():
        moves = moves_with_facts(game, name == "stacks-bottom", 9)
        facts = facts_named(RULES[key].facts)
        assert any(has_all(kind, facts) and (t, p) in marked for t, p, kind in moves), key


@pytest.mark.parametrize("name", GAMES)
def test_no_mistake_about_blue_can_fail_the_first_lessons(name):
    about_blue = "meets a blue cell", "has a blue cell behind it", "starts its move on a blue cell"
    any_of_them, keys = facts_named(", ".join(about_blue)), list(RULES)
    for game, (key, _) in taught(name).items():
        if keys.index(key) < keys.index("carries one"):
            moves = moves_with_facts(game, name == "stacks-bottom", 9)
            assert not any(kind & any_of_them for _, _, kind in moves), key


def test_every_spelling_gets_a_lesson_unless_it_needs_a_stack_of_six():
    games = lesson_games("stacks")
    without = [one for one in MISTAKES if not first_failed_topic(games, False, [one])]
    assert without == ["four or five"]


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([("0 <= r < n", "0 <= r < n - 1")], "the last row is inside the board"),
        ([("cells[r][c].index(i)", "0")], "the piece below it stays"),
        ([("if red else", "if False else")], "reverses the order of the pieces that arrive"),
        ([STACKS["turn-not-kept"][1]], "keeps its new direction"),
        ([STACKS["turns-and-stays"][1]], "turns round, and then moves"),
        ([STACKS["stuck-on-blue"][1]], "may start on a blue cell"),
        ([("return len(", "return (level < 2) * len(")], "leaves other pieces behind"),
        ([STACKS["exactly-four"][1]], "not only exactly 4"),
        ([STACKS["end-of-turn"][1]], "even in the middle of a turn"),
        ([STACKS["end-of-turn"][1], STACKS["exactly-four"][1]], "even in the middle of a turn"),
        ([(">= 4", "== k")], "even if other pieces stand elsewhere"),
        ([STACKS["swapped"][1]], "read row by row"),
    ],
)
def test_a_mistake_fails_its_own_lesson(edits, words):
    assert words in report_on(with_edits(*edits)).pointer.lesson.rule


@pytest.mark.parametrize(
    ("way", "sides"), list(product(range(4), ["blue blue", "blue edge", "edge blue"]))
)
def test_turning_back_in_any_one_way_of_being_blocked_gets_that_lesson(way, sides):
    def is_edge(sign):
        return f"not (0 <= r {sign} DR[d] < n and 0 <= c {sign} DC[d] < n)"

    ahead, behind = (side == "edge" for side in sides.split())
    fault = f"(d ^ 1, {is_edge('-')}, {is_edge('+')}) == {way, ahead, behind}"
    edit = STAYS, f"nc):\n        pieces[i][2] ^= {fault}\n        return 0"
    assert report_on(with_edits(edit)).pointer.lesson.rule == RULES["was blocked"].words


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
    report = report_on(runner, name, announce=lambda _, report: said.append(report.pointer.lesson))
    assert (report.verdict.name, said[:2], report.pointer.lesson.lines) == (
        verdict,
        [None] * 2,
        TO_BLOCKED,
    )


def test_no_lesson_is_claimed_that_was_not_run_and_passed():
    runner = with_edits(STACKS["exactly-four"][1])
    game = report_on(runner).failure.case
    options = JudgeOptions(10, 1, 1, 0, shrink_seconds=0, clue_seconds=0)
    judge = Judge(problem_named("stacks"), runner, options, lambda *_: None)
    reports = [judge.judge(large_games()), judge.grade(large_games()), judge.replay({game: "mine"})]
    assert [(report.failure.case, bool(report.pointer.lesson)) for report in reports] == [
        (game, True)
    ] * 3
    earlier_too = with_edits(STACKS["exactly-four"][1], ("cells[r][c].index(i)", "0"))
    judge = Judge(problem_named("stacks"), earlier_too, options, lambda *_: None)
    assert (report := judge.replay({game: "mine"})).failure
    assert report.pointer.lesson is None
    assert report_on(FunctionRunner(lambda game: stacks.solve(game, 999))).pointer.lesson is None


def test_a_crash_on_the_very_first_game_blames_no_rule():
    report = judging("stacks", ScriptRunner("print(undefined)")).judge({})
    assert (report.pointer.lesson, report.notes, report.log_advice) == (None, [], None)
    assert report_on(ScriptRunner("print(input()[0])")).pointer.lesson.passed == []


@pytest.mark.usefixtures("no_clues")
def test_a_lessons_game_is_kept_whole():
    report = judging("stacks", with_edits((STAYS, "nc):\n        1 / 0"))).judge({})
    assert report.failure is report.score.first_failure


@pytest.mark.usefixtures("in_an_empty_folder")
def test_in_the_terminal_the_json_and_the_table():
    solution = written("a.py", edited("stacks_lists.py", ("0 <= r < n", "0 <= r < n - 1")))
    command = "judge", "stacks", solution, "--clues", 0
    passed, check = (
        "Passed: basic moves, simple endings, carrying.",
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
