"""The first lesson that a solution fails, and what the report says of it."""

import json
from collections import Counter
from functools import partial
from itertools import islice, product
from typing import NamedTuple

import pytest
from helpers import hexstack, written
from lessons import SEARCHES, searches_for
from made_games import made_games
from programs import BOTTOM_ONLY, CHECK, STACKS, edited
from runners import FunctionRunner, ScriptRunner, judging, large_games, problem_named
from wrong_player import MISTAKES, false_topics, first_failed_lesson, is_right, taught

from hexstack import stacks
from hexstack._command.dice import Dice
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.problems.stacks.board import OPPOSITE, beside
from hexstack._command.problems.stacks.facts import (
    facts_named,
    has_all,
    kinds_of_move,
    moves_with_facts,
)
from hexstack._command.problems.stacks.games import SHORT, short_games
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
def test_other_spellings_of_mistakes_first_fail_a_lesson_whose_words_they_break(name):
    """One mistake shows only when a stack leaves red, and no stack is on red before that lesson.

    The judge's test of the lesson then drops it.
    """
    assert first_failed_lesson(name, []) is None
    failed = {one: first_failed_lesson(name, [one]) for one in MISTAKES}
    false = {one: key for one, key in failed.items() if key and key not in MISTAKES[one]}
    assert false == {"reverses by the old cell": "joins on red"}


@pytest.mark.parametrize("name", GAMES)
def test_two_mistakes_seldom_fail_a_lesson_on_a_third_topic(name):
    """A few pairs hide each other: a misread blue cell does nothing if blue is white."""
    assert len(false_topics(name, 2)) <= 3


@pytest.mark.parametrize("name", GAMES)
def test_the_table_of_rules_and_the_tools_that_make_the_games_have_the_same_lessons(name):
    searched, made = searches_for(name == "stacks-bottom"), made_games(name == "stacks-bottom")
    assert sorted([*SEARCHES, *made]) == sorted(RULES)
    keys = dict.fromkeys(key for key, _ in taught(name).values())
    assert list(keys) == [key for key in RULES if key in {*searched, *made}]


class Step(NamedTuple):
    """A move of a game that is played correctly."""

    game: stacks.Game
    move: stacks.Move
    kind: int
    earlier: list[stacks.Move]

    def has(self, facts):
        assert facts
        return has_all(self.kind, facts_named(facts))

    def did_before(self, rule):
        return any((move.piece, move.rule) == (self.move.piece, rule) for move in self.earlier)

    def was_carried(self):
        return any(self.move.piece in m.load[1:] and m.source != m.target for m in self.earlier)

    def stacked_pieces(self):
        heights = Counter(piece[:2] for piece in self.move.position).values()
        return sum(height for height in heights if height > 1)

    def meets_a_piece_on_blue(self):
        faced = OPPOSITE[self.move.position[self.move.piece - 1].direction]
        cells = [piece[:2] for piece in self.move.position]
        return self.has("meets a blue cell") and beside(self.move.source, faced) in cells


def steps_of(game, name):
    moves = list(stacks.trace(game, SHORT, name == "stacks-bottom"))
    kinds = [kind for _, _, kind in moves_with_facts(game, name == "stacks-bottom", SHORT)]
    return [Step(game, move, kinds[i], moves[:i]) for i, move in enumerate(moves)]


def ends_in_mid_turn(step):
    return step.move.ends and step.move.piece < len(step.game.pieces)


# Whether a move needs a rule, for the rules that have no facts.
NEEDS = {
    "one turn": lambda step: step.move.ends and step.move.turn == 1,
    "two turns": lambda step: step.move.turn == 2,
    "board": lambda step: list(zip(*step.game.board, strict=True)) != list(step.game.board),
    "fifth piece": lambda step: step.move.ends and len(step.game.pieces) > 4,
    "ends in mid-turn": ends_in_mid_turn,
    "two stacks": lambda step: step.stacked_pieces() >= 4 and not step.move.ends,
    "carries one": lambda step: step.has("moves, carries exactly one other"),
    "not at the bottom": lambda step: step.has("is not at the bottom"),
    "leaves one": lambda step: step.has("moves, stands on other pieces"),
    "leaves two": lambda step: step.has("moves, stands on two other pieces"),
    "ends at once": ends_in_mid_turn,
}
# The same for the rules that need more than their facts, most of them in a later move.
NEEDS_MORE = {
    "bottom after red": lambda step: step.was_carried() and step.move.rule != "not at the bottom",
    "keeps direction": lambda step: step.did_before("turned") and step.has("moves"),
    "was blocked": lambda step: step.did_before("blocked") and step.has("moves"),
    "piece on blue ahead": Step.meets_a_piece_on_blue,
}


def has_facts(key, step):
    return step.has(RULES[key].facts) if RULES[key].facts else NEEDS[key](step)


def needs(key, steps):
    return any(NEEDS_MORE.get(key, partial(has_facts, key))(step) for step in steps)


@pytest.mark.parametrize("name", GAMES)
def test_a_rules_facts_hold_of_a_marked_move_in_each_of_its_games(name):
    """The tools choose the games and the marks in a vocabulary of their own."""
    for game, (key, marked) in taught(name).items():
        steps = [s for s in steps_of(game, name) if (s.move.turn, s.move.piece) in marked]
        assert any(has_facts(key, step) for step in steps), key


@pytest.mark.parametrize("name", GAMES)
def test_a_lessons_games_need_its_rule_and_no_rule_that_comes_later(name):
    keys = list(dict.fromkeys(key for key, _ in taught(name).values()))
    for game, (key, _) in taught(name).items():
        so_far = {RULES[earlier] for earlier in keys[: keys.index(key) + 1]}
        later = [other for other in keys if RULES[other] not in so_far]
        steps = steps_of(game, name)
        assert [other for other in (key, *later) if needs(other, steps)] == [key], str(game)


@pytest.mark.parametrize("name", GAMES)
def test_a_mistake_in_a_rules_words_passes_the_games_without_the_rules_facts(name):
    """Otherwise the test of that lesson would drop it, although it is true."""
    bottom_only, tested = name == "stacks-bottom", 0
    games = islice(filter(None, short_games(Dice(1), bottom_only)), 400)
    kinds = {game: kinds_of_move(game, bottom_only, SHORT) for game in games}
    for mistake, keys in MISTAKES.items():
        key = first_failed_lesson(name, [mistake])
        if key in keys and (facts := facts_named(RULES[key].facts)):
            for game in kinds:
                if not any(has_all(kind, facts) for kind in kinds[game]):
                    answer = stacks.solve(game, bottom_only=bottom_only)
                    assert is_right(game, answer, bottom_only, [mistake]), (mistake, key)
                    tested += 1
    assert tested > 1000


@pytest.mark.parametrize("name", GAMES)
def test_no_mistake_about_blue_can_fail_the_first_lessons(name):
    about_blue = "meets a blue cell", "has a blue cell behind it", "starts its move on a blue cell"
    any_of_them, keys = facts_named(", ".join(about_blue)), list(RULES)
    for game, (key, _) in taught(name).items():
        if keys.index(key) < keys.index("carries one"):
            moves = moves_with_facts(game, name == "stacks-bottom", 9)
            assert not any(kind & any_of_them for _, _, kind in moves), key


def test_every_spelling_gets_a_lesson_unless_it_needs_a_stack_of_six():
    without = [one for one in MISTAKES if not first_failed_lesson("stacks", [one])]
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


@pytest.mark.parametrize("name", GAMES)
def test_a_test_of_the_last_landing_after_the_turn_is_told_of_the_end_in_mid_turn(name):
    after_the_turn = "            last = move(i) or last\n        if last >= 4:\n"
    edits = [
        ("        for i in range(k):", "        last = 0\n        for i in range(k):"),
        (CHECK, f"{after_the_turn}            return turn\n"),
        *[BOTTOM_ONLY] * (name == "stacks-bottom"),
    ]
    assert "in the middle of a turn" in report_on(with_edits(*edits), name).pointer.lesson.rule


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
