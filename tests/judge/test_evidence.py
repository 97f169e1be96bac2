"""What `diagnose` makes of hand-built evidence. The problem is a stand-in, and nothing runs."""

from types import SimpleNamespace

import pytest

from hexstack._command.judge.cause import Cause
from hexstack._command.judge.counterexample import Counterexample
from hexstack._command.judge.diagnosis import NO_POINTER, Evidence, Purpose, diagnose
from hexstack._command.judge.findings import Clue, Lesson, LogNote, Mistake
from hexstack._command.judge.memory import Memory
from hexstack._command.judge.scoring import Score
from hexstack._command.judge.set_up import InputFiles, SetUp
from hexstack._command.judge.verdict import Trial
from hexstack._command.run.process import Run

PASSED, FAILED = Trial("a", [1], Run("1", "", 0, 0)), Trial("b", [1], Run("2", "", 0, 0))
CRASHED = Trial("b", [1], Run("", "", 1, 0))
LESSON = Lesson(["steps"], "go left", {(2, 1): "lesson"}, has_objection=None)
LESSON_LINES = ["Passed: steps.", "Check this rule: go left."]
NAME = "It behaves as if it went right."
CLUES = [Clue(f"Fact {n}.", marks=lambda _, n=n: {(n, 3): "clue"}) for n in (1, 2, 3)]
OUT_OF_TIME, NOT_SHRUNK = "The clues ran out of time.", "The shrinking ran out of time."
SECOND_RUN = "It passed that case on a second run."


def name_at(step):
    return Mistake("went right", gives=None, marks=lambda _: {step: "name"})


def log_at(step):
    return [LogNote("The log differs.", {step: "log"})]


def report_on(cause=None, log=(), purpose=Purpose.JUDGE, trials=(PASSED, FAILED), **stages):
    problem = SimpleNamespace(
        log_words=("step", "number"),
        step_words="step {0}.{1}",
        log_notes=lambda _: list(log),
        suite=lambda: {"a": "first", "b": "second"},
    )
    score = Score({trial.case: trial for trial in trials}, {})
    if cause:
        stages = {"repeats": True, "counterexample": Counterexample(trials[-1], {})} | stages
    return diagnose(problem, Evidence(purpose, InputFiles(None), score, cause=cause, **stages))


# The cause and the log; then the pointer's lines, its marks, and the finding in a class's table.
POINTERS = {
    "a sound lesson": (Cause(LESSON), [], LESSON_LINES, {(2, 1): "lesson"}, LESSON_LINES[1]),
    "a name": (Cause(mistake=name_at((3, 1))), [], [NAME], {(3, 1): "name"}, NAME),
    "a name and a lesson on the same step": (
        Cause(LESSON, mistake=name_at((2, 1))),
        [],
        [*LESSON_LINES, NAME],
        {(2, 1): "name"},
        NAME,
    ),
    "a name and an unrelated lesson": (
        Cause(LESSON, mistake=name_at((3, 1))),
        [],
        [NAME],
        {(3, 1): "name"},
        NAME,
    ),
    "a failed lesson, and more clues than are told": (
        Cause(LESSON, lesson_is_refuted=True, clues=CLUES),
        [],
        ["Clue: Fact 1.", "Clue: Fact 2."],
        {(1, 3): "clue", (2, 3): "clue"},
        "Fact 1. Fact 2.",
    ),
    "a failed lesson, and no clue": (
        Cause(LESSON, lesson_is_refuted=True, clues=[]),
        [],
        [],
        {},
        "It gave a wrong answer on case 2.",
    ),
    "a failed lesson, and no time for a clue": (
        Cause(LESSON, lesson_is_refuted=True, clues=[], time_note=OUT_OF_TIME),
        [],
        [],
        {},
        "It gave a wrong answer on case 2.",
    ),
    "a log that goes wrong before the lesson": (
        Cause(LESSON),
        log_at((1, 4)),
        [],
        {(1, 4): "log"},
        "The log differs.",
    ),
    "a log that goes wrong on the lesson's step": (
        Cause(LESSON),
        log_at((2, 1)),
        LESSON_LINES,
        {(2, 1): "lesson; log"},
        LESSON_LINES[1],
    ),
    "a log that goes wrong after the lesson": (
        Cause(LESSON),
        log_at((2, 2)),
        LESSON_LINES,
        {(2, 1): "lesson", (2, 2): "log"},
        LESSON_LINES[1],
    ),
}


@pytest.mark.parametrize("name", POINTERS)
def test_the_pointer(name):
    cause, log, lines, marks, in_brief = POINTERS[name]
    report = report_on(cause, log)
    pointer = report.pointer
    assert (pointer.lines, pointer.marks, report.in_brief) == (lines, marks, in_brief)
    # JSON shows these, so they must be just what the lines tell.
    assert (bool(pointer.lesson), bool(pointer.mistake), len(pointer.clues)) == (
        LESSON_LINES[1] in lines,
        NAME in lines,
        sum(line.startswith("Clue") for line in lines),
    )


def test_only_a_replay_says_where_to_start_and_leaves_out_whether_it_repeats():
    judged, replayed = (
        report_on(Cause(LESSON), log_at((2, 2)), purpose)
        for purpose in (Purpose.JUDGE, Purpose.REPLAY)
    )
    assert replayed.pointer.lines == [*judged.pointer.lines, "Start with step 2.1."]
    assert (judged.repeats, replayed.repeats) == (True, None)
    assert report_on(Cause(clues=[]), log_at((2, 2)), Purpose.REPLAY).pointer.lines == []


@pytest.mark.parametrize(
    ("cause", "notes", "notes_in_marks"),
    [
        (Cause(), [], []),  # no clues were sought
        (Cause(clues=[]), [NO_POINTER], [NO_POINTER]),
        (Cause(clues=[], time_note=OUT_OF_TIME), [OUT_OF_TIME], [OUT_OF_TIME]),
        (Cause(clues=CLUES), [], []),
        (Cause(clues=CLUES, time_note=OUT_OF_TIME), [OUT_OF_TIME], []),
    ],
)
def test_one_note_says_how_the_search_for_clues_ended(cause, notes, notes_in_marks):
    smallest = Counterexample(FAILED, {}, NOT_SHRUNK)
    assert report_on(cause, counterexample=smallest).notes == [NOT_SHRUNK, *notes]
    assert report_on(cause, purpose=Purpose.GRADE, counterexample=smallest).notes == notes_in_marks


@pytest.mark.parametrize("purpose", Purpose)
def test_a_failure_that_does_not_repeat(purpose):
    report = report_on(purpose=purpose, repeats=False)
    (note,) = report.notes
    assert note.startswith(f"{SECOND_RUN} Look for random numbers")
    assert report.in_brief == f"It gave a wrong answer on case 2. {SECOND_RUN}"
    assert report_on(purpose=purpose, repeats=True).notes == []


ELSEWHERE, HERE = Memory("line 3 overruns", "case 9"), Memory("line 3 overruns", "this case", True)


@pytest.mark.parametrize(
    ("evidence", "in_brief"),
    [
        ({"trials": [PASSED], "memory": ELSEWHERE}, "On one case, line 3 overruns."),
        ({"memory": ELSEWHERE}, "On another case, line 3 overruns."),
        (
            {"cause": Cause(LESSON), "memory": ELSEWHERE},
            f"{LESSON_LINES[1]} On another case, line 3 overruns.",
        ),
        ({"cause": Cause(LESSON), "memory": HERE}, f"line 3 overruns. {LESSON_LINES[1]}"),
        (
            {"cause": Cause(LESSON), "set_up": SetUp(None, {}, FAILED, ["It prints a prompt."])},
            f"It prints a prompt. {LESSON_LINES[1]}",
        ),
        ({"trials": [PASSED], "memory": Memory(warnings=["A warning."])}, "A warning."),
    ],
)
def test_the_finding_in_a_class_table(evidence, in_brief):
    assert report_on(**evidence).in_brief == in_brief


@pytest.mark.parametrize(
    ("evidence", "is_advised"),
    [
        ({"cause": Cause(LESSON)}, True),
        ({"cause": Cause(LESSON, lesson_is_refuted=True, clues=[])}, True),
        ({"cause": Cause(mistake=name_at((1, 1)))}, False),
        ({"cause": Cause(LESSON), "log": log_at((2, 1))}, False),
        ({"cause": Cause(LESSON), "memory": HERE}, False),
        ({"cause": Cause(LESSON), "memory": ELSEWHERE}, True),
        ({"cause": Cause(clues=[]), "trials": [CRASHED]}, False),
        ({}, False),
    ],
)
def test_the_advice_on_logging(evidence, is_advised):
    assert bool(report_on(**evidence).log_advice) == is_advised
