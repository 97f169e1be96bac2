"""Which finding a class's table shows."""

from dataclasses import replace

import pytest
from runners import ScriptRunner, judging

from hexstack._command.cli import table
from hexstack._command.judge.cause import Cause
from hexstack._command.judge.findings import Clue, Lesson, Mistake
from hexstack._command.judge.memory import Memory
from hexstack._command.judge.report import NotRun
from hexstack._command.judge.verdict import Verdict

LESSON = Lesson(["carrying"], "a rule", {(1, 2): "this move"})
CLUE = Cause(None, [Clue("It fails only when a piece moves.")])
NAME = Cause(Mistake("swapped up and down", lambda *_: True))
OVERRUN = "line 3 writes outside `a`"


def clue_about(*moves):
    return Cause(None, [Clue("A clue.", marks=lambda _: dict.fromkeys(moves, "this move"))])


@pytest.fixture(scope="module")
def report():
    return replace(
        judging("spiral", ScriptRunner("print(9)"), 0).replay({(1,): "mine"}), cause=None
    )


@pytest.mark.parametrize(
    ("found", "shown"),
    [
        ({"cause": CLUE}, "It fails only when a piece moves."),
        ({"cause": CLUE, "lesson": LESSON}, "Check this rule: a rule."),
        ({"cause": clue_about((1, 1), (1, 2)), "lesson": LESSON}, "Check this rule: a rule."),
        ({"cause": clue_about((1, 1)), "lesson": LESSON}, "A clue."),
        ({"cause": NAME, "lesson": LESSON}, "It behaves as if it swapped up and down."),
        ({"cause": CLUE, "lesson": LESSON, "memory": Memory(OVERRUN, "", True)}, f"{OVERRUN}."),
        (
            {"lesson": LESSON, "memory": Memory(OVERRUN)},
            f"Check this rule: a rule. On another case, {OVERRUN}.",
        ),
    ],
)
def test_the_most_telling_finding_is_shown(report, found, shown):
    assert table.finding(replace(report, **found)) == shown


def test_a_compile_error_is_shown_by_its_error_line():
    message = "In file included from my_error.cpp:1:\nvector.h:9: error: no match"
    assert table.finding(NotRun(Verdict.CE, message)) == "vector.h:9: error: no match"


def test_the_judges_own_time_is_never_mentioned(report):
    late = replace(
        report,
        counterexample=replace(report.counterexample, time_note="The search stopped."),
        cause=Cause(time_note="The search stopped."),
    )
    assert table.finding(late) == "It gave a wrong answer on the case mine."
    assert "The search stopped." in late.notes()
    assert "The search stopped." not in table.notes(late)
