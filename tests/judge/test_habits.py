"""Failures in which the answer is there, and what counts as the answer."""

import pytest
from programs import STACKS, edited
from runners import CountingRunner, ScriptRunner, judging, problem_named

from hexstack._command.judge.set_up import ALWAYS_THE_SAME, UNREADABLE
from hexstack._command.judge.verdict import Trial, Verdict
from hexstack._command.run.process import Run, describe_status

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
    assert (report.verdict.name, report.blames_set_up, report.pointer.clues) == (verdict, True, [])
    assert all(word in note for word, note in zip(words, report.notes, strict=True))


@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("print(1); print(2)", ALWAYS_THE_SAME),
        ("input(); print('3 rings to lay')", ALWAYS_THE_SAME),
        ("print(1)", ALWAYS_THE_SAME),
        ("print('tile', input(), 'of', 1)", UNREADABLE),
    ],
)
def test_output_with_no_answer_in_it_gets_no_clue(code, note):
    report = judging("spiral", ScriptRunner(code)).judge({})
    assert (report.verdict, report.notes, report.pointer.clues) == (Verdict.WA, [note], [])
    assert (report.failure, report.pointer.mistake) == (report.score.first_failure, None)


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
    (note,) = report.notes
    assert (words in note, "is right" in note, report.blames_set_up) == (True, False, False)
    assert STACKS[mistake][0] in report.pointer.mistake.name
    assert report.failure.answers not in (None, report.failure.expected)


def test_a_number_in_the_noise_is_not_taken_for_an_answer():
    code = "print('3 rings to lay')\n" + edited(
        "spiral_dict.py", ("laid[n]", "laid[n - (n >= 14)]")
    )
    report = judging("spiral", ScriptRunner(code)).judge({})
    assert (report.failure.case, "before it" in report.notes[0]) == ((14,), True)
    assert report.pointer.clues[0].sentence.startswith("The first wrong tile is 14")


def test_a_long_output_is_not_kept_for_every_case():
    runner = ScriptRunner("print('0 ' * 50_000)\n" + edited("spiral_dict.py"))
    score = judging("spiral", runner, 0).grade({(n,): "" for n in (1, 2, 3)}).score
    first, *later = (len(trial.run.stdout) for trial in score.tried.values())
    assert (first > 100_000, later) == (True, [3, 3])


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


@pytest.mark.usefixtures("short_stacks_suite")
def test_a_failure_that_a_habit_caused_gets_no_lesson():
    runner = ScriptRunner(
        edited(
            "stacks_lists.py", ("nc):\n        return 0", "nc):\n        return print('x') or 0")
        )
    )
    said = []
    report = judging("stacks", runner, announce=lambda _, so_far: said.append(so_far)).judge({})
    assert report.failure.case in problem_named("stacks").lessons()
    assert [(r.pointer.lesson, r.pointer.marks) for r in [*said, report]] == [(None, {})] * (
        len(said) + 1
    )
    assert report.in_brief.startswith("The last line of the output is right")


def test_a_program_that_never_reads_its_input_is_told_so_after_a_few_runs():
    runner = CountingRunner(ScriptRunner("print('moved to', 2, 3); print(4)"))
    report = judging("stacks", runner).judge({})
    assert (report.notes, report.pointer.lesson, len(runner.limits) < 8) == (
        [ALWAYS_THE_SAME],
        None,
        True,
    )


def test_a_program_that_reads_its_input_and_never_ends_a_game_keeps_its_lesson():
    report = judging("stacks", ScriptRunner(edited("stacks_lists.py", (">= 4", "< 0")))).judge({})
    assert (report.notes, "test for 4 pieces" in report.pointer.lesson.rule) == (
        [ALWAYS_THE_SAME],
        True,
    )


def test_a_program_that_has_passed_a_case_is_not_told_that_it_reads_a_count():
    """It crashes at the edge, and so on every sample; but not if the judge adds a count."""
    header = "line = input()\nhas_count = len(line) == 1\nline = input() if has_count else line\n"
    edits = [
        ("n, k = map(int, input()", f"{header}n, k = map(int, line"),
        ("    if bounced:\n", "    if bounced:\n        assert has_count\n"),
    ]
    report = judging("stacks", ScriptRunner(edited("stacks_lists.py", *edits))).judge({})
    assert (report.score.passed > 30, report.notes, bool(report.pointer.lesson)) == (True, [], True)
