"""Decides what a student is told. The terminal, JSON and a class's table only show the result."""

from dataclasses import dataclass
from typing import Generic

from hexstack._command.run.languages import logging_line
from hexstack._command.run.program import Program, Runner

from .cause import Cause
from .counterexample import Counterexample
from .findings import Clue, Lesson, Marks
from .memory import Memory
from .problem import Problem, case_label
from .report import Report
from .scoring import Score
from .set_up import InputFiles, SetUp
from .verdict import Case, Trial, Verdict

_MOST_CLUES = 2
NO_POINTER = "The judge could not name the mistake, and found no clue."


@dataclass(frozen=True)
class Evidence(Generic[Case]):
    """What each stage returned. A stage that has not run leaves its field as None."""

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


def diagnose(problem: Problem[Case], evidence: Evidence[Case]) -> Report[Case]:
    """More evidence may add to the report, but never takes back what it has said."""
    smallest, cause = evidence.counterexample, evidence.cause or Cause()
    memory, runner = evidence.memory or Memory(), evidence.input_files.runner
    log = problem.log_notes(smallest.trial) if smallest else []
    logged = {step: comment for note in log for step, comment in note.marks.items()}
    lesson, clues, pointer, marks = _pointer(cause, smallest, logged)
    both = {step: f"{marks[step]}; {logged[step]}" for step in marks.keys() & logged.keys()}

    faults = [*evidence.score.notes, *(evidence.set_up.notes if evidence.set_up else [])]
    # If it crashed before passing any case, its error message says more than the judge could.
    has_run = evidence.score.passed or evidence.score.verdict is not Verdict.RE
    found_nothing = [NO_POINTER] if has_run and cause.clues is not None and not pointer else []
    about_log = [note.sentence for note in log]
    is_explained = cause.mistake or log or memory.is_on_counterexample
    needs_log = has_run and evidence.cause and not is_explained
    return Report(
        evidence.score,
        evidence.failure,
        evidence.repeats,
        cause.mistake,
        lesson,
        clues,
        marks | logged | both,
        notes=evidence.input_files.notes + faults + found_nothing + memory.notes + about_log,
        time_notes=[note for stage in (smallest, cause) if stage and (note := stage.time_note)],
        log_advice=_log_advice(problem, runner) if needs_log else None,
        in_brief=_in_brief(problem, evidence, faults, [pointer] if pointer else about_log[:1]),
        blames_set_up=evidence.blames_set_up,
        was_interrupted=evidence.was_interrupted,
    )


def _pointer(
    cause: Cause[Case], smallest: Counterexample[Case] | None, logged: Marks
) -> tuple[Lesson | None, list[Clue[Case]], str, Marks]:
    """The lesson and the clues that are told, the sharpest finding in words, and its marks."""
    if not smallest:
        return None, [], "", {}
    case = smallest.trial.case
    lesson, clues = cause.lesson, (cause.clues or [])[:_MOST_CLUES]
    if lesson and logged and min(logged) < min(lesson.marks):
        lesson = None  # the solution's own log goes wrong before the lesson's rule is used
    if cause.mistake:
        marks = cause.mistake.marks(case)
        is_same_move = lesson and lesson.marks.keys() & marks.keys()
        return lesson if is_same_move else None, [], f"It {cause.mistake.sentence}.", marks
    # Clues are sought only if the lesson failed its test. A second mistake would cause that too,
    # so the lesson gives way only to a clue that says something else.
    if lesson and not any(_says_more(clue, lesson) for clue in clues):
        return lesson, [], lesson.advice, lesson.marks
    marks = {step: comment for clue in clues for step, comment in clue.marks(case).items()}
    return None, clues, " ".join(clue.sentence for clue in clues), marks


def _says_more(clue: Clue[Case], lesson: Lesson) -> bool:
    is_about_a_step = bool(clue.facts)
    return not is_about_a_step or bool(clue.facts & ~lesson.facts)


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
    problem: Problem[Case], evidence: Evidence[Case], faults: list[str], pointer: list[str]
) -> str:
    """The last column of a class's table. A fault of set-up comes first: it costs every case."""
    score, files, memory = evidence.score, evidence.input_files, evidence.memory or Memory()
    parts = files.notes + faults if files.is_out_of_reach else [*faults]
    if memory.is_on_counterexample:
        parts.append(f"{memory.error}.")
    parts += pointer
    if memory.error and not memory.is_on_counterexample:
        parts.append(f"On {'another' if evidence.failure else 'one'} case, {memory.error}.")
    if parts:
        return " ".join(parts)
    if not (first := score.first_failure):
        return next(iter(memory.warnings + files.notes), "")
    case = case_label(problem, first.case, score.names)
    error = first.run.error if first.verdict is Verdict.RE and not first.run.stopped else ""
    parts = [f"{error} (on {case})." if error else f"It {first.cause} on {case}."]
    if evidence.repeats is False:
        parts.append("It passed that case on a second run.")
    return " ".join(parts + memory.warnings[:1] + files.notes)
