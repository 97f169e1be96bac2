"""Naming, shrinking and clues, on solutions that run in this process."""

from itertools import count
from types import SimpleNamespace

import pytest
from helpers import stored_game
from programs import SPIRAL, STACKS, edited
from runners import FunctionRunner, ScriptRunner, judging, large_games, problem_named

from hexstack import stacks
from hexstack._command.judge.clues import Clue
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.judge.problem import Mistake
from hexstack._command.judge.verdict import Trial, Verdict
from hexstack._command.problems.spiral.judging import SpiralProblem

pytestmark = pytest.mark.usefixtures("quick_shrinking")


def edited_runner(*edits):
    return ScriptRunner(edited("stacks_lists.py", *edits))


def marked_lines(report, remark):
    marks = report.marks(report.failure.case)
    lines = map(str, problem_named("stacks").explain(report.failure, marks, None))
    return [line for line in lines if remark in line]


def sentences(report):
    return [clue.sentence for clue in report.clues]


@pytest.mark.usefixtures("short_stacks_suite")
def test_a_large_failure_is_named_and_shrunk_to_the_least_possible():
    report = judging("stacks", edited_runner(STACKS["end-of-turn"][1])).judge(large_games())
    game = report.failure.case
    assert "only at the end of a turn" in report.mistake.sentence
    assert (report.first_failure.case.size >= 11, game.board, len(game.pieces)) == (
        True,
        ((0,) * 4,) * 4,
        4,
    )
    assert (report.repeats, report.clues, report.hint) == (True, [], None)


@pytest.mark.usefixtures("short_stacks_suite")
def test_two_mistakes_at_once_are_both_named_also_in_a_replay():
    runner = edited_runner(STACKS["turn-not-kept"][1], STACKS["from-zero"][1])
    report = judging("stacks", runner).replay({problem_named("stacks").samples()[0]: "mine"})
    assert report.mistake.habit.endswith("did not keep it, and also counted turns from 0")
    assert report.failure is report.first_failure


def test_a_clue_about_a_move_is_marked_in_the_trace():
    runner = edited_runner(("if red else", "if red and not (bounced and len(load) == 2) else"))
    report = judging("stacks", runner, shrink_seconds=0).judge({})
    assert (report.mistake, sentences(report)) == (
        None,
        ["It fails only when a piece that carries exactly one other turns round and lands on red."],
    )
    marked = marked_lines(report, "the clue points here")
    assert marked
    assert all("turns and carries" in line and "to red" in line for line in marked)


def test_a_clue_about_the_length():
    report = judging("stacks", FunctionRunner(lambda game: stacks.solve(game, 37)), 0).judge({})
    assert sentences(report) == ["It fails only on games that end after turn 37."]


def test_a_failure_on_a_fresh_case():
    suite = problem_named("stacks").suite()
    runner = FunctionRunner(lambda game: stacks.solve(game) if game in suite else 0)
    settings = JudgeOptions(10, 1, 1, fresh_seconds=600, shrink_seconds=0, clue_seconds=0)
    report = Judge(problem_named("stacks"), runner, settings, lambda *_: None).judge({})
    assert (report.verdict, report.passed, report.failed_name) == (
        Verdict.WA,
        len(suite),
        "fresh-1",
    )


def test_a_failure_that_does_not_repeat_is_not_explained():
    answers = iter([0])
    report = judging("stacks", FunctionRunner(lambda g: next(answers, stacks.solve(g)))).judge({})
    assert (report.verdict, report.repeats, report.clues) == (Verdict.WA, False, [])


@pytest.mark.parametrize(
    ("name", "smallest", "note"),
    [
        ("highest-on-a-tie", (2,), None),
        ("sorted-queries", (2, 1), "No known mistake fits it, and no clue was found."),
    ],
)
def test_spiral_mistakes(name, smallest, note):
    words, edit = SPIRAL[name]
    report = judging("spiral", ScriptRunner(edited("spiral_dict.py", edit))).judge({})
    assert report.failure.case == smallest
    assert words in report.mistake.habit if words else report.notes == [note]


def test_the_first_wrong_tile_and_its_rule():
    code = edited("spiral_dict.py", ("laid[n]", "laid[n - (n >= 37)]"))
    report = judging("spiral", ScriptRunner(code)).judge({})
    place, rule = sentences(report)
    assert place == "The first wrong tile is 37, the last tile of ring 3. Tiles 1 to 36 were right."
    assert rule.startswith("Tile 37 is decided by ")
    assert rule.endswith("which is on the neighbouring tile 20.")


RETURN = "    return len(cells[nr][nc])"
GHOST = ("del cells[r][c][level:]", "del cells[r][c][level]")
FROM_ONE, FROM_ZERO = "turn, i + 1, nr + 1, nc + 1", "turn, i, nr, nc"
STACKS_TOO = ", cells[r][c], cells[nr][nc]"
WITH_BARS = ", '|', *(p + 1 for p in cells[r][c]), '|', *(p + 1 for p in cells[nr][nc])"


def remarks_on(game, fields, *edits):
    log = (RETURN, f"    print('move', {fields}, file=2)\n{RETURN}")
    runner = edited_runner(log, ("def play():", "def play():\n    global turn"), *edits)
    problem = problem_named("stacks")
    found = problem.remarks(Trial(game, problem.answers(game), runner.run(str(game), 9)))
    return " ".join(remark.sentence for remark in found)


@pytest.mark.parametrize("fields", [FROM_ONE, FROM_ZERO])
def test_a_log_of_moves_gives_the_first_that_differs(fields):
    game = stacks.Game([[0] * 4] * 4, [(1, 1, 2), (4, 1, 1), (4, 2, 1), (4, 3, 1)])
    said = remarks_on(game, fields, STACKS["turn-not-kept"][1])
    assert "differs is in turn 2, piece 1: the solution has it on (1, 1), not on (1, 3)" in said


@pytest.mark.parametrize(
    "fields", [FROM_ONE + STACKS_TOO, FROM_ZERO + STACKS_TOO, FROM_ONE + WITH_BARS]
)
@pytest.mark.parametrize(
    ("edit", "remark"),
    [
        (GHOST, "turn 1, piece 2: the solution leaves [1] on (1, 2), not []"),
        (("return turn", "pass"), "Play stops there, and the solution goes on."),
        (("return turn", "return turn * 2"), "look at how the solution ends and what it prints"),
    ],
)
def test_only_a_log_with_stacks_shows_riders_or_blames_the_ending(fields, edit, remark):
    game = stacks.Game([[0] * 4] * 4, [(1, 1, 1), (1, 2, 1), (1, 3, 1), (1, 4, 2)])
    assert remark in remarks_on(game, fields, edit)
    without = remarks_on(game, FROM_ONE, edit)
    assert without.startswith("The mover's cell is right up to turn 1, piece 3. The log does not")


@pytest.mark.usefixtures("short_stacks_suite")
def test_the_height_tested_before_the_move_is_named():
    runner = edited_runner(
        ("if move(i) >= 4:", "if len(cells[pieces[i][0]][pieces[i][1]]) >= 4 or move(i) < 0:")
    )
    assert "before the move" in judging("stacks", runner, 0).judge({}).mistake.habit


def test_a_search_that_runs_out_of_time_says_so():
    options = JudgeOptions(10, 1, 1, 0, 0, clue_seconds=1e-9)
    runner = FunctionRunner(lambda game: stacks.solve(game, 37))
    report = Judge(problem_named("stacks"), runner, options, lambda *_: None).judge({})
    assert (report.clues, "--clues 60 gives it more" in report.all_notes()[-1]) == ([], True)


def test_each_part_is_announced_before_the_next_is_sought_and_ctrl_c_keeps_it():
    asked, announced = [], []

    class Interrupted(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            asked.append(int(text.split()[1]))
            if 30 < asked[-1] < 100:
                raise KeyboardInterrupt
            return super().run(text, time_limit)

    runner = Interrupted("input(); n = int(input()); assert n > 30; print(0)")
    judge = Judge(
        problem_named("spiral"),
        runner,
        JudgeOptions(10, 1, 1, 0, 600),
        lambda *_: None,
        lambda report: announced.append((report.stage.name, len(asked))),
    )
    report = judge.judge({(500,): "mine"})
    assert (announced, report.was_interrupted) == ([("VERDICT", 1)], True)
    assert (100,) <= report.failure.case < (500,)


def test_shrinking_keeps_the_verdict():
    """It crashes on the smaller tiles, which is another fault than the one that was found."""
    code = "input(); n = int(input()); assert n > 30; print(0)"
    report = judging("spiral", ScriptRunner(code)).judge({(500,): "mine"})
    assert (report.failure.case, report.failure.verdict) == ((31,), Verdict.WA)


@pytest.mark.parametrize(("habits", "named"), [("aa", "a"), ("ab", None)])
def test_no_mistake_is_named_when_several_match(monkeypatch, habits, named):
    def gives(queries, printed):
        return list(queries) == printed

    monkeypatch.setattr(SpiralProblem, "mistakes", lambda _: [Mistake(h, gives) for h in habits])
    runner = ScriptRunner("for _ in range(int(input())): print(input())")
    report = judging("spiral", runner, 0).judge({})
    assert (report.mistake and report.mistake.habit) == named


@pytest.mark.usefixtures("short_stacks_suite")
def test_a_named_mistakes_first_move_is_marked_and_never_left_out():
    runner, game = edited_runner(STACKS["exactly-four"][1]), stored_game("exactly-four")
    report = judging("stacks", runner).replay({game: "mine"})
    *_, last = stacks.trace(game)
    assert list(report.marks(game)) == [(last.turn, last.piece)]

    runner = edited_runner(STACKS["turn-twice"][1])
    late = (g for g in large_games() if runner.run(str(g), 9).stdout != f"{stacks.solve(g)}\n")
    report = judging("stacks", runner).replay({(game := next(late)): "mine"})
    first = next(move for move in stacks.trace(game) if move.rule == "blocked")
    assert list(report.marks(game)) == [(first.turn, first.piece)]
    assert len(marked_lines(report, "the named mistake first plays otherwise here")) == 1


def test_a_name_does_not_hide_a_second_fault():
    last = list(problem_named("stacks").suite())[-1]

    def answer(game):
        turn = stacks.solve(game)
        return 7777 if game == last else turn - (turn > 0)

    report = judging("stacks", FunctionRunner(answer), 0).judge({})
    assert (report.failed_name, report.mistake) == ("001-lesson", None)


def test_a_clue_that_a_later_experiment_speaks_against_is_dropped(monkeypatch):
    def clues(_, lab, dice):
        early = Clue("It fails only on tile 2.", lambda failure: failure.case == (2,))
        lab.test([(9000,)])
        return [early, Clue("It fails.")]

    monkeypatch.setattr(SpiralProblem, "clues", clues)
    monkeypatch.setattr(SpiralProblem, "suite", lambda _: {(1,): "one", (2,): "two"})
    assert sentences(judging("spiral", ScriptRunner("print(1)"), 0).judge({})) == ["It fails."]


def test_shrinking_that_runs_out_of_time_says_so(monkeypatch):
    clock = SimpleNamespace(monotonic=count().__next__)  # a second passes at every look
    monkeypatch.setattr("hexstack._command.judge.trials.time", clock)
    report = judging("spiral", ScriptRunner("print(1)"), 0.5).judge({(9000,): "mine"})
    assert "--shrink 60 gives it more" in report.notes[0]


def test_a_program_that_prints_nothing_is_told_so():
    report = judging("stacks", edited_runner(("print(play())", "play()"))).judge({})
    assert (report.lesson, report.notes[0][:18]) == (None, "It printed nothing")
