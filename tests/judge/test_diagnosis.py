"""Naming, shrinking and clues, on solutions that run in this process."""

from itertools import count
from types import SimpleNamespace

import pytest
from helpers import stored_game
from programs import SPIRAL, STACKS, edited
from runners import FunctionRunner, ScriptRunner, judging, large_games, problem_named

from hexstack import stacks
from hexstack._command.dice import Dice
from hexstack._command.judge import trials
from hexstack._command.judge.diagnosis import NO_POINTER
from hexstack._command.judge.findings import Clue, Mistake
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.judge.lab import Budget, Lab
from hexstack._command.judge.verdict import Trial, Verdict
from hexstack._command.problems.spiral.judging import SpiralProblem
from hexstack._command.problems.stacks import clues as stacks_clues
from hexstack._command.problems.stacks.move_clue import move_clues
from hexstack._command.run.process import Run

pytestmark = pytest.mark.usefixtures("quick_shrinking")


def edited_runner(*edits):
    return ScriptRunner(edited("stacks_lists.py", *edits))


def marked_lines(report, remark):
    lines = map(str, problem_named("stacks").explain(report.failure, report.pointer.marks, None))
    return [line for line in lines if remark in line]


def lab_for(problem, runner, seconds):
    tester = trials.Tester(runner, problem.text, problem.answers, 10, 1)
    return Lab(tester, {}, Budget(seconds, lambda *_: None, ""))


def is_wrong_on(runner, game):
    return runner.run(str(game), 9).stdout != f"{stacks.solve(game)}\n"


def first_failure_name(report):
    return report.score.names[report.score.first_failure.case]


def sentences(report):
    return [clue.sentence for clue in report.pointer.clues]


@pytest.mark.usefixtures("short_stacks_suite")
def test_a_large_failure_is_named_and_replaced_by_a_lessons_game():
    report = judging("stacks", edited_runner(STACKS["end-of-turn"][1])).judge(large_games())
    game = report.failure.case
    assert "only at the end of a turn" in report.pointer.mistake.sentence
    assert (report.score.first_failure.case.size >= 11, game.board, len(game.pieces)) == (
        True,
        ((0,) * 6,) * 6,
        4,
    )
    assert (report.repeats, report.pointer.clues, report.log_advice) == (True, [], None)


@pytest.mark.usefixtures("short_stacks_suite")
def test_a_mistake_is_named_in_a_replay_which_keeps_its_case():
    runner = edited_runner(STACKS["from-zero"][1])
    report = judging("stacks", runner).replay({problem_named("stacks").samples()[0]: "mine"})
    assert (report.pointer.mistake.name, report.pointer.lesson) == ("counted turns from 0", None)
    assert report.failure is report.score.first_failure


def test_a_clue_about_a_move_is_marked_in_the_trace():
    runner = edited_runner(("if red else", "if red and not (bounced and len(load) == 2) else"))
    game = next(game for game in large_games() if is_wrong_on(runner, game))
    report = judging("stacks", runner).replay({game: "mine"})
    assert (report.pointer.mistake, sentences(report)) == (
        None,
        [
            "Every game that it fails has a move in which a piece carries exactly one other, "
            "turns round and lands on red. The mistake is in that move, or in an earlier move "
            "whose effect first shows there."
        ],
    )
    marked = marked_lines(report, "a clue describes this move")
    assert marked
    assert all(
        "turns round" in line and "with piece" in line and "to red" in line for line in marked
    )


def test_a_suspect_that_only_fits_the_failures_so_far_is_refuted_by_new_games():
    problem = problem_named("stacks")
    lab = lab_for(problem, edited_runner(("if red else", "if red or bounced else")), 600)
    lab.first_failure(problem.suite())
    (clue,) = move_clues(lab, Dice(1), bottom_only=False)
    assert "a piece carries others, turns round and lands on white." in clue.sentence


def test_a_clue_about_the_length():
    report = judging("stacks", FunctionRunner(lambda game: stacks.solve(game, 37)), 0).judge({})
    assert sentences(report) == ["It fails only on games that end after turn 37."]


@pytest.mark.parametrize(
    ("is_wrong", "sentence"),
    [
        (lambda game: game.size > 8, "It passed every game on a board up to 8 x 8."),
        (lambda game: len(game.pieces) > 7, "It passed every game with up to 7 pieces."),
    ],
)
def test_a_clue_about_the_size_gives_the_largest_that_passes(monkeypatch, is_wrong, sentence):
    monkeypatch.setattr(stacks_clues, "_turn_clue", lambda *_: None)
    runner = FunctionRunner(lambda game: 7777 if is_wrong(game) else stacks.solve(game))
    problem = problem_named("stacks")
    lab = lab_for(problem, runner, 600)
    assert [clue.sentence for clue in problem.clues(lab, Dice(1))] == [sentence]


@pytest.mark.parametrize(("seconds", "clues"), [(10**6, 2), (2.5, 0)])
def test_a_clue_whose_checks_ran_out_of_time_is_not_given(monkeypatch, seconds, clues):
    """Each look at the clock takes a second, so the short budget ends as the checks begin."""
    clock = SimpleNamespace(monotonic=count().__next__)
    monkeypatch.setattr("hexstack._command.judge.lab.time", clock)
    problem = problem_named("spiral")
    runner = ScriptRunner(edited("spiral_dict.py", ("laid[n]", "laid[n - (n >= 37)]")))
    lab = lab_for(problem, runner, seconds)
    assert len(problem.clues(lab, Dice(1))) == clues
    assert (37,) in lab.tried


def test_a_shrunk_case_that_does_not_fail_again_is_not_reported():
    """Tile 500 always fails. Any other case fails only the first time that it runs."""
    seen = set()

    class Flaky(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            fails = text == "1\n500\n" or (text not in seen and text.startswith("1\n"))
            seen.add(text)
            return Run("9\n", "", 0, 0) if fails else super().run(text, time_limit)

    options = JudgeOptions(10, 1, 1, 0, shrink_seconds=600, clue_seconds=0)
    judge = Judge(
        problem_named("spiral"), Flaky(edited("spiral_dict.py")), options, lambda *_: None
    )
    report = judge.judge({(500,): "mine"})
    assert (report.failure.case, report.failure.passed, "1\n1\n" in seen) == ((500,), False, True)


def test_a_failure_on_a_fresh_case():
    suite = problem_named("stacks").suite()
    runner = FunctionRunner(lambda game: stacks.solve(game) if game in suite else 0)
    settings = JudgeOptions(10, 1, 1, fresh_seconds=600, shrink_seconds=0, clue_seconds=0)
    report = Judge(problem_named("stacks"), runner, settings, lambda *_: None).judge({})
    assert (report.verdict, report.score.passed, first_failure_name(report)) == (
        Verdict.WA,
        len(suite),
        "fresh-1",
    )


def test_a_failure_that_does_not_repeat_is_not_explained():
    answers = iter([0])
    report = judging("stacks", FunctionRunner(lambda g: next(answers, stacks.solve(g)))).judge({})
    assert (report.verdict, report.repeats, report.pointer.clues) == (Verdict.WA, False, [])


@pytest.mark.parametrize(
    ("name", "smallest", "note"),
    [
        ("highest-on-a-tie", (2,), None),
        ("sorted-queries", (2, 1), NO_POINTER),
    ],
)
def test_spiral_mistakes(name, smallest, note):
    words, edit = SPIRAL[name]
    report = judging("spiral", ScriptRunner(edited("spiral_dict.py", edit))).judge({})
    assert report.failure.case == smallest
    assert words in report.pointer.mistake.name if words else report.notes == [note]


def test_the_first_wrong_tile_and_its_rule():
    code = edited("spiral_dict.py", ("laid[n]", "laid[n - (n >= 37)]"))
    report = judging("spiral", ScriptRunner(code)).judge({})
    place, rule = sentences(report)
    assert place == "The first wrong tile is 37, the last tile of ring 3. Tiles 1 to 36 were right."
    assert rule.startswith("Tile 37 should get resource ")
    assert rule.endswith("The solution printed 5, which tile 20 already has.")


def test_a_wrong_neighbour_that_looks_like_a_wrong_tie_break_is_shown_the_right_neighbours():
    code = edited("spiral_dict.py", ("dr in WAYS]", "dr in [*WAYS, (2, -1)]]"))
    assert sentences(judging("spiral", ScriptRunner(code)).judge({}))[1] == (
        "Tile 13 should get resource 3: 3 and 5 tie, and the lowest number wins a tie. Of the "
        "tiles already laid, it touches only tile 4 (resource 4) and tile 12 (resource 2). "
        "The solution printed 5."
    )


def test_the_first_tile_has_no_neighbours_to_list():
    code = edited("spiral_dict.py", ("[None, 1]", "[None, 2]"))
    _, rule = sentences(judging("spiral", ScriptRunner(code)).judge({}))
    assert rule.endswith("the lowest number wins a tie. The solution printed 2.")


RETURN = "    return len(cells[nr][nc])"
GHOST = ("del cells[r][c][level:]", "del cells[r][c][level]")
FROM_ONE, FROM_ZERO = "turn, i + 1, nr + 1, nc + 1", "turn, i, nr, nc"
STACKS_TOO = ", cells[r][c], cells[nr][nc]"
WITH_BARS = ", '|', *(p + 1 for p in cells[r][c]), '|', *(p + 1 for p in cells[nr][nc])"


def log_notes_on(game, fields, *edits):
    log = (RETURN, f"    print('move', {fields}, file=2)\n{RETURN}")
    runner = edited_runner(log, ("def play():", "def play():\n    global turn"), *edits)
    problem = problem_named("stacks")
    found = problem.log_notes(Trial(game, problem.answers(game), runner.run(str(game), 9)))
    return " ".join(note.sentence for note in found)


@pytest.mark.parametrize("fields", [FROM_ONE, FROM_ZERO])
def test_a_log_of_moves_gives_the_first_that_differs(fields):
    game = stacks.Game([[0] * 4] * 4, [(1, 1, 2), (4, 1, 1), (4, 2, 1), (4, 3, 1)])
    said = log_notes_on(game, fields, STACKS["turn-not-kept"][1])
    assert (
        "turn 2, piece 1: the solution has the piece on (1, 1), but it should be on (1, 3)" in said
    )


@pytest.mark.parametrize(
    "fields", [FROM_ONE + STACKS_TOO, FROM_ZERO + STACKS_TOO, FROM_ONE + WITH_BARS]
)
@pytest.mark.parametrize(
    ("edit", "remark"),
    [
        (GHOST, "turn 1, piece 2: the solution has [1] on (1, 2), but it should be []"),
        (("return turn", "pass"), "The game stops there, but the solution goes on."),
        (("return turn", "return turn * 2"), "check how the solution ends and what it prints"),
    ],
)
def test_only_a_log_with_stacks_shows_riders_or_blames_the_ending(fields, edit, remark):
    game = stacks.Game([[0] * 4] * 4, [(1, 1, 1), (1, 2, 1), (1, 3, 1), (1, 4, 2)])
    assert remark in log_notes_on(game, fields, edit)
    without = log_notes_on(game, FROM_ONE, edit)
    assert "each moving piece is correct as far as turn 1, piece 3. The log does not" in without


@pytest.mark.usefixtures("short_stacks_suite")
def test_the_height_tested_before_the_move_is_named():
    runner = edited_runner(
        ("if move(i) >= 4:", "if len(cells[pieces[i][0]][pieces[i][1]]) >= 4 or move(i) < 0:")
    )
    assert "before the move" in judging("stacks", runner, 0).judge({}).pointer.mistake.name


def test_a_search_that_runs_out_of_time_says_so():
    options = JudgeOptions(10, 1, 1, 0, 0, clue_seconds=1e-9)
    runner = FunctionRunner(lambda game: stacks.solve(game, 37))
    report = Judge(problem_named("stacks"), runner, options, lambda *_: None).judge({})
    assert report.pointer.lines == []
    assert report.notes == [
        "The search for clues ran out of time after 1e-09 s. To search for longer, add --clues 60."
    ]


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
        lambda stage, _: announced.append((stage.name, len(asked))),
    )
    report = judge.judge({(500,): "mine"})
    assert (announced, report.was_interrupted) == ([("VERDICT", 1)], True)
    assert (100,) <= report.failure.case < (500,)


def test_shrinking_keeps_the_verdict():
    """It crashes on the smaller tiles, which is another fault than the one that was found."""
    code = "input(); n = int(input()); assert n > 30; print(0)"
    report = judging("spiral", ScriptRunner(code)).judge({(500,): "mine"})
    assert (report.failure.case, report.failure.verdict) == ((31,), Verdict.WA)


@pytest.mark.parametrize(("names", "named"), [("aa", "a"), ("ab", None)])
def test_no_mistake_is_named_when_several_match(monkeypatch, names, named):
    def gives(queries, printed):
        return list(queries) == printed

    monkeypatch.setattr(
        SpiralProblem, "mistakes", lambda _: [Mistake(name, gives) for name in names]
    )
    runner = ScriptRunner("for _ in range(int(input())): print(input())")
    report = judging("spiral", runner, 0).judge({})
    assert (report.pointer.mistake and report.pointer.mistake.name) == named


@pytest.mark.usefixtures("short_stacks_suite")
def test_a_named_mistakes_first_move_is_marked_and_never_left_out():
    runner, game = edited_runner(STACKS["exactly-four"][1]), stored_game("exactly-four")
    report = judging("stacks", runner).replay({game: "mine"})
    *_, last = stacks.trace(game)
    assert list(report.pointer.marks) == [(last.turn, last.piece)]

    runner = edited_runner(STACKS["turn-twice"][1])
    late = (g for g in large_games() if is_wrong_on(runner, g))
    report = judging("stacks", runner).replay({(game := next(late)): "mine"})
    first = next(move for move in stacks.trace(game) if move.rule == "blocked")
    assert list(report.pointer.marks) == [(first.turn, first.piece)]
    assert len(marked_lines(report, "the mistake first shows here")) == 1


def test_no_mistake_is_named_whose_model_differs_on_a_case_that_was_run():
    last = list(problem_named("stacks").suite())[-1]

    def answer(game):
        turn = stacks.solve(game)
        return 7777 if game == last else turn - (turn > 0)

    report = judging("stacks", FunctionRunner(answer), 0).grade(problem_named("stacks").suite())
    assert (first_failure_name(report), report.pointer.mistake) == ("001-lesson", None)


def test_a_clue_that_a_later_experiment_speaks_against_is_dropped(monkeypatch):
    def clues(_, lab, dice):
        early = Clue("It fails only on tile 2.", lambda failure: failure.case == (2,))
        lab.test([(9000,)])
        return [early, Clue("It fails.")]

    monkeypatch.setattr(SpiralProblem, "clues", clues)
    monkeypatch.setattr(SpiralProblem, "suite", lambda _: {(1,): "one", (2,): "two"})
    assert sentences(judging("spiral", ScriptRunner("print(input())"), 0).judge({})) == [
        "It fails."
    ]


def test_shrinking_that_runs_out_of_time_says_so(monkeypatch):
    clock = SimpleNamespace(monotonic=count().__next__)  # a second passes at every look
    monkeypatch.setattr("hexstack._command.judge.lab.time", clock)
    report = judging("spiral", ScriptRunner("print(input())"), 0.5).judge({(9000,): "mine"})
    assert "add --shrink 60." in report.notes[0]


def test_a_program_that_prints_nothing_is_told_so():
    report = judging("stacks", edited_runner(("print(play())", "play()"))).judge({})
    assert (report.pointer.lesson, report.notes[0][:18]) == (None, "It printed nothing")
