"""Failures in which the answer is there, and what counts as the answer."""

import pytest
from programs import edited
from runners import ScriptRunner, judging, problem_named

from hexstack._command.judge.verdict import Trial, Verdict
from hexstack._command.run.process import Run, Stop, describe_status

PRINT = "print(play())"


@pytest.mark.parametrize(
    ("edits", "verdict", "words"),
    [
        ([(PRINT, f"print(pieces); {PRINT}")], "WA", ["last line"]),
        ([(PRINT, f"{PRINT}; print(-1)")], "WA", ["first line"]),
        ([(PRINT, f"print('a', 1); {PRINT}; print('b', 2)")], "WA", ["around it"]),
        ([(PRINT, "print('Case #1:', play())")], "WA", ["#1 5"]),
        ([(PRINT, "print('answer:', play())")], "WA", ["a prompt or a label"]),
        (
            [("k = map(int, input()", "k = map(int, input('N and K (4 to 10)? ')")],
            "WA",
            ["last number"],
        ),
        ([(PRINT, f"{PRINT}; raise SystemExit(3)")], "RE", ["answer was right"]),
        ([("n, k =", "int(input()); n, k =")], "RE", ["count of tests"]),
        (
            [("n, k =", "int(input()); n, k ="), (PRINT, "print('#1', play())")],
            "RE",
            ["count of", "#1 5"],
        ),
    ],
)
def test_the_verdict_stands_and_the_note_says_why(edits, verdict, words):
    report = judging("stacks", ScriptRunner(edited("stacks_lists.py", *edits))).judge({})
    assert (report.verdict.name, report.blames_set_up, report.clues) == (verdict, True, [])
    assert all(word in note for word, note in zip(words, report.notes, strict=True))


def test_a_right_number_by_luck_gets_no_note():
    report = judging("spiral", ScriptRunner("print(1); print(1)"), 0).judge({})
    assert (report.verdict, report.notes, report.blames_set_up) == (Verdict.WA, [], False)


@pytest.mark.parametrize(
    ("output", "passes"),
    [
        (" 5\t\r\n\n", True),
        ("\ufeff5", True),
        ("5\xa0", False),
        ("5\x1c", False),
        ("05", False),
        ("\uff15", False),
    ],
)
def test_only_ascii_white_space_separates(output, passes):
    assert Trial(None, [5], Run(output, "", 0, 0)).passed == passes


def test_windows_crashes_are_named():
    assert "access violation" in describe_status(3221225477)
    assert "stack overflow" in describe_status(3221225725)


def test_a_case_far_past_the_original_limit_gets_a_note():
    class Slow(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            return super().run(text, time_limit)._replace(seconds=2.5)

    session = judging("stacks", Slow(edited("stacks_lists.py")))
    report = session.replay({problem_named("stacks").samples()[0]: "mine"})
    assert report.notes == [
        "The slowest case took 2.5 s, far past the original judge's limit of 0.5 s."
    ]


@pytest.mark.parametrize(("hangs", "passed", "runs"), [(range(1, 10_001), 0, 4), ([2, 3], 9, 11)])
def test_grading_goes_on_past_hangs_but_not_for_ever(hangs, passed, runs):
    limits = {}

    class Hanging(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            n = int(text.split()[1])
            limits.setdefault(text, time_limit)
            return (
                Run("", "", -9, time_limit, Stop.TOO_SLOW) if n in hangs else super().run(text, 9)
            )

    cases = {(n,): str(n) for n in range(1, 12)}
    report = judging("spiral", Hanging(edited("spiral_dict.py")), 0).grade(cases)
    used = [limits[text] for text in map("1\n{}\n".format, range(1, 12)) if text in limits]
    assert (report.verdict, report.passed, len(used), used[-1]) == (Verdict.TLE, passed, runs, 1)
    assert bool(report.notes) == (runs < 11)
