"""Which one of a name, a lesson and a clue the student is given."""

import json

import pytest
from helpers import hexstack, needs, written
from programs import STACKS, edited
from runners import CountingRunner, ScriptRunner, judging, problem_named

from hexstack import stacks
from hexstack._command.judge.diagnosis import NO_POINTER
from hexstack._command.judge.findings import Pointer
from hexstack._command.judge.memory import Memory
from hexstack._command.problems.stacks.lessons import RULES

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "quick_shrinking")
TURN = "            if (shut(r + DR[dir[i]], c + DC[dir[i]]))"
AHEAD = "int y = r + DR[dir[i]], x = c + DC[dir[i]], edge = y < 1 || x < 1 || y > n || x > n;\n"
AHEAD_HEIGHT = "high[r + DR[dir[i]]][c + DC[dir[i]]]"
FIND = "            while (pile[r][c][at] != i) at++;\n"
END = "            high[r][c] = at;\n"
FLIP = """for (int x = at, y = high[a][b] - 1; colour[a][b] && x < y; x++, y--) {
    int p = pile[a][b][x];
    pile[a][b][x] = pile[a][b][y], pile[a][b][y] = p;
}
"""
# The edits to a right program, and what its report must and must not say.
IN_C = {
    "crash at the edge": (
        [(TURN, f"{AHEAD}if (n >= 4 && edge) __builtin_abort();\n{TURN}")],
        "meets the edge of the board",
        "count of tests",
    ),
    "ends with all pieces": ([(">= 4", "== k")], "even if other pieces stand elsewhere", "carr"),
    "ends after three meetings": (
        [
            ("int play(void) {\n", "int play(void) {\nint meetings = 0;\n"),
            (FIND, f"{FIND}meetings += high[a][b] > 0;\n"),
            ("high[a][b] >= 4", "meetings >= 3"),
        ],
        "Stacks on different cells do not add up",
        "red",
    ),
    "counts the piece on the blue cell": (
        [(TURN, f"{FIND}if (high[r][c] - at + {AHEAD_HEIGHT} >= 4) return turn;\n{TURN}")],
        "a piece never lands on a blue cell",
        "Clue",
    ),
    "reverses from the old level": (
        [("colour[a][b] ? top - 1 - j + at : j", "j"), (END, FLIP + END)],
        "a piece lands on red.",
        "Check this rule",
    ),
    "no red after the edge": (
        [(TURN, AHEAD + TURN), ("colour[a][b] ?", "colour[a][b] && !edge ?")],
        "meets the edge and lands on red",
        "1001",
    ),
}


def report_on(*edits):
    runner = CountingRunner(ScriptRunner(edited("stacks_lists.py", *edits)))
    return judging("stacks", runner).judge({}), len(runner.limits)


@needs("gcc")
@pytest.mark.parametrize("name", IN_C)
def test_slips_in_c(name):
    edits, said, not_said = IN_C[name]
    solution = written("a.c", edited("stacks_piles.c", *edits))
    text = hexstack("judge", "stacks", solution, "--seed", 1, "--clues", 200).stdout
    before_the_trace = text.partition("What should have happened")[0]
    assert (said in before_the_trace, not_said in before_the_trace) == (True, False)


def test_an_error_in_a_thread_is_quoted():
    code = "import threading\nthreading.Thread(target=lambda: print(offset)).start()"
    (note,) = json.loads(hexstack("judge", "stacks", written("a.py", code), "--json").stdout)[
        "notes"
    ]
    assert "NameError: name 'offset' is not defined" in note
    assert "Print the answer" not in note


def test_a_name_needs_a_few_dozen_runs_and_keeps_a_lesson_about_the_same_move():
    report, runs = report_on(STACKS["turn-not-kept"][1])
    assert ("did not keep it" in report.in_brief, runs - report.score.passed < 100) == (True, True)
    assert ("keeps its new direction" in report.pointer.lesson.rule, report.pointer.clues) == (
        True,
        [],
    )


def test_a_lesson_that_passes_its_test_ends_the_search():
    report, runs = report_on(STACKS["stuck-on-blue"][1])
    assert ("start on a blue cell" in report.in_brief, report.pointer.clues) == (True, [])
    assert runs - report.score.passed < 60


@pytest.mark.parametrize(
    ("edit", "key"),
    [
        (("load[::-1] if red else load", "load[::-1]"), "leaves one"),
        (("del cells[r][c][level:]", "del cells[r][c][level]"), "leaves two"),
    ],
)
def test_a_mistake_in_carrying_keeps_the_lesson_on_leaving_a_stack_that_speaks_of_it(edit, key):
    report, _ = report_on(edit)
    assert report.in_brief == f"Check this rule: {RULES[key].words}."


def test_a_piece_that_turns_when_it_lands_on_another_has_that_landing_marked():
    landing = "    red = board"
    turns = "    pieces[i][2] ^= len(cells[nr][nc]) == len(load) == 1\n"
    report, _ = report_on((landing, turns + landing))
    assert "its own direction when it lands on another" in report.in_brief
    moves = stacks.trace(report.failure.case)
    first = next(move for move in moves if move.position[move.piece - 1].level == 1)
    assert (first.turn, first.piece) in report.pointer.marks


def test_a_mistake_that_looks_like_a_known_one_is_not_named():
    """Never carrying is nearly the same as arriving under a stack."""
    alone = ("cells[r][c][level:]\n    b", "[i]\n    b"), ("[c][level:]\n", "[c][level]\n")
    report, _ = report_on(*alone)
    assert (report.pointer.mistake, "pieces above it" in report.pointer.lesson.rule) == (None, True)


def test_ending_with_all_pieces_is_told_whatever_else_is_wrong():
    report, _ = report_on((">= 4", "== k"), STACKS["turn-not-kept"][1])
    assert report.pointer.lines == [
        "Passed: basic moves.",
        "Check this rule: 4 pieces on one cell end the game, even if other pieces stand elsewhere.",
    ]


@pytest.mark.usefixtures("no_clues")
def test_a_lesson_that_fails_its_test_is_not_told():
    """Games with no red cell fail too, by the second mistake."""
    report, _ = report_on(STACKS["reverse-all"][1], STACKS["turn-not-kept"][1])
    assert "red cell" in problem_named("stacks").lessons()[report.failure.case].rule
    assert (report.pointer, report.notes) == (Pointer(), [NO_POINTER])
    assert "on standard error" in report.log_advice


@pytest.mark.parametrize("is_on_counterexample", [True, False])
def test_no_cause_is_sought_after_a_memory_error_on_the_counterexample(
    monkeypatch, is_on_counterexample
):
    class Crashing(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            run = super().run(text, time_limit)
            return run._replace(status=-11) if run.status else run

    memory = Memory("line 3 overruns", "a case", is_on_counterexample)
    monkeypatch.setattr("hexstack._command.judge.judging.check_memory", lambda *_: memory)
    code = edited("stacks_lists.py", ("nc):\n        return 0", "nc):\n        1 / 0"))
    report = judging("stacks", Crashing(code)).judge({})
    assert (report.notes, bool(report.pointer.lines)) == (memory.notes, not is_on_counterexample)


def test_a_log_that_goes_wrong_before_the_lessons_moves_rejects_the_lesson():
    log = "    print('move', 1, 1, 9, 9, file=2)\n    return len(cells[nr][nc])"
    report, _ = report_on(STACKS["exactly-four"][1], ("    return len(cells[nr][nc])", log))
    assert (report.pointer.lesson, report.pointer.marks[1, 1]) == (
        None,
        "the first wrong move in the log",
    )
