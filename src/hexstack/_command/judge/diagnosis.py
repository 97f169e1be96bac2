"""Decides what a student is told. The terminal, JSON and a class's table only show the result."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Generic

from hexstack._command.run.languages import logging_line
from hexstack._command.run.program import Program, Runner

from .cause import Cause
from .counterexample import Counterexample
from .findings import Marks, Pointer
from .memory import Memory
from .problem import Problem, case_label
from .report import Report
from .scoring import Score
from .set_up import InputFiles, SetUp
from .verdict import Case, Trial, Verdict

_MOST_CLUES = 2
NO_POINTER = "The judge could not name the mistake, and found no clue."
_SECOND_RUN = "It passed that case on a second run."
_FLAKY = f"{_SECOND_RUN} Look for random numbers, or a variable that has no starting value."


class Purpose(Enum):
    JUDGE = auto()
    REPLAY = auto()  # the case is the user's choice, and its trace is printed before the pointer
    GRADE = auto()  # the report is one row of a class's marks


@dataclass(frozen=True)
class Evidence(Generic[Case]):
    """What each stage returned. A stage that has not run leaves its field as None."""

    purpose: Purpose
    input_files: InputFiles
    score: Score[Case]
    repeats: bool | None = None  # whether the first failure failed again
    set_up: SetUp[Case] | None = None
    counterexample: Counterexample[Case] | None = None
    cause: Cause[Case] | None = None
    memory: Memory | None = None
    was_interrupted: bool = False

    @property
    def failure(self) -> Trial[Case] | None:
        """The counterexample, or until there is one, the first failure."""
        return self.counterexample.trial if self.counterexample else self.score.first_failure

    @property
    def blames_set_up(self) -> bool:
        """Whether a note explains the failure, which then says nothing about the logic."""
        by_output = self.set_up is not None and self.set_up.explains_failure
        return by_output or self.input_files.is_out_of_reach

    @property
    def blames_memory(self) -> bool:
        """Whether the counterexample has a memory error, which can make any rule seem broken."""
        return self.memory is not None and self.memory.is_on_counterexample


def diagnose(problem: Problem[Case], evidence: Evidence[Case]) -> Report[Case]:
    """More evidence may add to the report, but never takes back what it has said."""
    smallest, files = evidence.counterexample, evidence.input_files
    log = problem.log_notes(smallest.trial) if smallest else []
    logged = {step: comment for note in log for step, comment in note.marks.items()}
    pointer = _pointer(problem, evidence, logged)

    faults = [*evidence.score.notes, *(evidence.set_up.notes if evidence.set_up else [])]
    about_log = [note.sentence for note in log]
    # If it crashed before passing any case, its error message says more than the judge could.
    has_run = bool(evidence.score.passed) or evidence.score.verdict is not Verdict.RE
    notes = [
        *files.notes,
        *faults,
        *([_FLAKY] if evidence.repeats is False else []),
        *_notes_on_searches(evidence, lacks_pointer=has_run and not pointer.lines),
        *(evidence.memory.notes if evidence.memory else []),
        *about_log,
    ]
    knows_where = pointer.mistake or log or evidence.blames_memory
    needs_log = has_run and evidence.cause and not knows_where
    leads = [pointer.in_brief] if pointer.lines else about_log[:1]
    return Report(
        evidence.score,
        evidence.failure,
        repeats=None if evidence.purpose is Purpose.REPLAY else evidence.repeats,
        pointer=pointer,
        notes=notes,
        log_advice=_log_advice(problem, files.runner) if needs_log else None,
        in_brief=_in_brief(problem, evidence, faults, leads),
        blames_set_up=evidence.blames_set_up,
        was_interrupted=evidence.was_interrupted,
    )


def _pointer(problem: Problem[Case], evidence: Evidence[Case], logged: Marks) -> Pointer[Case]:
    """`logged` marks the first wrong step in the solution's own log."""
    if not (evidence.counterexample and evidence.cause):
        return Pointer(marks=logged)
    found = _findings(evidence.cause, evidence.counterexample.trial.case, logged)
    shared = found.marks.keys() & logged.keys()
    marks = found.marks | logged | {step: f"{found.marks[step]}; {logged[step]}" for step in shared}
    lines = found.lines
    if lines and marks and evidence.purpose is Purpose.REPLAY:  # its trace came before the marks
        lines = [*lines, f"Start with {problem.step_words.format(*min(marks))}."]
    return replace(found, lines=lines, marks=marks)


def _findings(cause: Cause[Case], case: Case, logged: Marks) -> Pointer[Case]:
    """A common mistake if one fits, or else a lesson that is not refuted, or else the clues."""
    lesson = None if cause.lesson_is_refuted else cause.lesson
    if lesson and logged and min(logged) < min(lesson.marks):
        lesson = None  # the solution's own log goes wrong before the lesson's rule is used
    if mistake := cause.mistake:
        marks = mistake.marks(case)
        if lesson and not lesson.marks.keys() & marks.keys():
            lesson = None  # it is about another step than the mistake
        lines = [*(lesson.lines if lesson else []), mistake.sentence]
        return Pointer(lines, mistake.sentence, marks, lesson, mistake)
    if lesson:
        return Pointer(lesson.lines, lesson.advice, lesson.marks, lesson)
    clues = (cause.clues or [])[:_MOST_CLUES]
    return Pointer(
        lines=[f"Clue: {clue.sentence}" for clue in clues],
        in_brief=" ".join(clue.sentence for clue in clues),
        marks={step: comment for clue in clues for step, comment in clue.marks(case).items()},
        clues=clues,
    )


def _notes_on_searches(evidence: Evidence[Case], lacks_pointer: bool) -> list[str]:
    """That a search ran out of time, or else that the search for clues ended with nothing."""
    smallest, cause = evidence.counterexample, evidence.cause or Cause()
    # A class's results mention the judge's time only where it explains why there is no pointer.
    is_graded = evidence.purpose is Purpose.GRADE
    notes = [smallest.time_note] if smallest and smallest.time_note and not is_graded else []
    if lacks_pointer and cause.clues is not None:
        notes.append(cause.time_note or NO_POINTER)
    elif cause.time_note and not is_graded:
        notes.append(cause.time_note)
    return notes


def _log_advice(problem: Problem[Case], runner: Runner) -> str | None:
    if not (words := problem.log_words):
        return None
    step, fields = words[0], " ".join(words[1:]).upper()
    advice = (
        f'To find the first wrong {step}, print "{step} {fields}" on standard error '
        f"after each {step}, and run the judge again. Count from 1"
    )
    if isinstance(runner, Program):
        return f"{advice}:\n    {logging_line(runner.source.language, *words)}"
    return f"{advice}."


def _in_brief(
    problem: Problem[Case], evidence: Evidence[Case], faults: list[str], leads: list[str]
) -> str:
    """The last column of a class's table. A fault of set-up comes first: it costs every case."""
    score, files, memory = evidence.score, evidence.input_files, evidence.memory or Memory()
    parts = files.notes + faults if files.is_out_of_reach else [*faults]
    if memory.is_on_counterexample:
        parts.append(f"{memory.error}.")
    parts += leads
    if memory.error and not memory.is_on_counterexample:
        parts.append(f"On {'another' if evidence.failure else 'one'} case, {memory.error}.")
    if parts:
        return " ".join(parts)
    if not (first := score.first_failure):
        return next(iter(memory.warnings + files.notes), "")
    case = case_label(problem, first.case, score.names)
    error = first.run.error if first.verdict is Verdict.RE and not first.run.stopped else ""
    parts = [f"{error} (on {case})." if error else f"It {first.how_it_failed} on {case}."]
    if evidence.repeats is False:
        parts.append(_SECOND_RUN)
    return " ".join(parts + memory.warnings[:1] + files.notes)
