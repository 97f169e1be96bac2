"""Failures in which the answer is there, and what counts as the answer."""

import pytest
from programs import STACKS, edited
from runners import ScriptRunner, judging, problem_named

from hexstack import spiral
from hexstack._command.judge import trials
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.judge.set_up import UNREADABLE
from hexstack._command.judge.verdict import Trial, Verdict
from hexstack._command.problems.spiral.queries import as_text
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
@pytest.mark.usefixtures("short_stacks_suite")
def test_the_verdict_stands_and_the_note_says_why(edits, verdict, words):
    report = judging("stacks", ScriptRunner(edited("stacks_lists.py", *edits))).judge({})
    assert (report.verdict.name, report.blames_set_up, report.clues) == (verdict, True, [])
    assert all(word in note for word, note in zip(words, report.notes(), strict=True))


@pytest.mark.parametrize(
    "code", ["print(1); print(2)", "print('tile', 1, 'of', 1)", "print('3 rings to lay')"]
)
def test_noise_that_hides_the_answer_gets_no_clue(code):
    report = judging("spiral", ScriptRunner(code)).judge({})
    assert (report.verdict, report.notes(), report.clues) == (Verdict.WA, [UNREADABLE], [])
    assert (report.failure, report.mistake) == (report.score.first_failure.trial, None)


EACH_TURN = "        for i in range(k):"


@pytest.mark.usefixtures("short_stacks_suite")
@pytest.mark.parametrize(
    ("habit", "mistake", "words"),
    [
        ((EACH_TURN, f"        print('turn', turn)\n{EACH_TURN}"), "turn-not-kept", "before it"),
        ((EACH_TURN, f"        print(turn)\n{EACH_TURN}"), "stops-at-999", "before it"),
        ((PRINT, "print('#1', play())"), "from-zero", "#1 5"),
        (("n, k =", "int(input()); n, k ="), "end-of-turn", "count of tests"),
    ],
)
def test_a_habit_and_a_real_bug_are_both_told(habit, mistake, words):
    runner = ScriptRunner(edited("stacks_lists.py", habit, STACKS[mistake][1]))
    report = judging("stacks", runner, 0).judge({})
    (note,) = report.notes()
    assert (words in note, "is right" in note, report.blames_set_up) == (True, False, False)
    assert STACKS[mistake][0] in report.mistake.name
    assert report.failure.answers not in (None, report.failure.expected)


def test_a_number_in_the_noise_is_not_taken_for_an_answer():
    code = "print('3 rings to lay')\n" + edited(
        "spiral_dict.py", ("laid[n]", "laid[n - (n >= 14)]")
    )
    report = judging("spiral", ScriptRunner(code)).judge({})
    assert (report.failure.case, "before it" in report.notes()[0]) == ((14,), True)
    assert report.clues[0].sentence.startswith("The first wrong tile is 14")


def test_a_long_output_is_not_kept_for_every_case():
    runner = ScriptRunner("print('0 ' * 50_000)\n" + edited("spiral_dict.py"))
    tester = trials.Tester(runner, as_text, spiral.tiles, 9, 1)
    assert all(len(trial.run.stdout) > 100_000 for trial in tester.trials([(1,), (2,)]))
    assert [(t.verdict, len(t.run.stdout)) for t in tester.tried.values()] == [(Verdict.WA, 3)] * 2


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


@pytest.mark.parametrize("how", ["replay", "grade"])
def test_a_timeout_that_does_not_happen_alone_is_none(how):
    seen = set()

    class SlowAtFirst(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            is_slow = text not in seen and int(text.split()[1]) % 4 == 1
            seen.add(text)
            return Run("", "", -9, 10, Stop.TOO_SLOW) if is_slow else super().run(text, 9)

    options = JudgeOptions(10, 3, 1, 0, 0)
    judge = Judge(
        problem_named("spiral"), SlowAtFirst(edited("spiral_dict.py")), options, lambda *_: None
    )
    report = getattr(judge, how)({(n,): str(n) for n in range(1, 12)})
    assert (report.verdict, report.score.passed, report.notes()) == (Verdict.AC, 11, [])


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
    assert (report.verdict, report.score.passed, len(used), used[-1]) == (
        Verdict.TLE,
        passed,
        runs,
        1,
    )
    assert bool(report.notes()) == (runs < 11)
