"""What the stages of one judging found, put together."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Generic

from .cause import Cause
from .counterexample import Counterexample
from .findings import Clue, Lesson, LogNote, Marks, Mistake
from .memory import Memory
from .scoring import Score
from .set_up import InputFiles, SetUp
from .verdict import Case, Trial, Verdict


class Stage(IntEnum):
    """How much of a report is known."""

    NOTHING = 0
    VERDICT = 1
    COUNTEREXAMPLE = 2
    ALL = 3


@dataclass(frozen=True)
class NotRun:
    """The report on a solution that did not compile (CE), or could not be judged (ERR)."""

    verdict: Verdict
    message: str  # the compiler's, or the reason
    first_error: list[str] = field(default_factory=list)  # the main lines of a compiler's message
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Report(Generic[Case]):
    """The report on a solution that ran. A stage that has not run leaves its field as None."""

    input_files: InputFiles
    build_notes: list[str]
    score: Score[Case]
    lesson: Lesson | None = None
    repeats: bool | None = None  # whether the first failure failed again
    set_up: SetUp[Case] | None = None
    counterexample: Counterexample[Case] | None = None
    cause: Cause[Case] | None = None
    memory: Memory | None = None
    log_advice: str | None = None  # how to print a log of moves for the judge to compare
    was_interrupted: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.score.verdict

    @property
    def failure(self) -> Trial[Case] | None:
        """The counterexample, or until there is one, the first failure."""
        if self.counterexample:
            return self.counterexample.trial
        return self.score.first_failure.trial if self.score.first_failure else None

    @property
    def mistake(self) -> Mistake[Case] | None:
        return self.cause.mistake if self.cause else None

    @property
    def clues(self) -> list[Clue[Case]]:
        return self.cause.clues if self.cause else []

    @property
    def log_notes(self) -> list[LogNote]:
        return self.counterexample.log_notes if self.counterexample else []

    @property
    def blames_set_up(self) -> bool:
        """Whether a note explains the failure, which then says nothing about the logic."""
        by_output = self.set_up is not None and self.set_up.explains_failure
        return by_output or self.input_files.is_out_of_reach

    def notes(self, about_time: bool = True, about_log: bool = True) -> list[str]:
        """In the order of the stages. Notes `about_time` say that a search ran out of time."""
        notes: list[str | None] = [*self.input_files.notes, *self.build_notes, *self.score.notes]
        if self.set_up:
            notes += self.set_up.notes
        if self.counterexample and about_time:
            notes.append(self.counterexample.time_note)
        if self.cause:
            notes += self.cause.notes
        if self.cause and about_time:
            notes.append(self.cause.time_note)
        if self.memory:
            notes += self.memory.notes
        if about_log:
            notes += [note.sentence for note in self.log_notes]
        return [note for note in notes if note]

    def marks(self, case: Case) -> Marks:
        """The comments for the counterexample's trace, from all the findings."""
        sources = [self.lesson.marks] if self.lesson else []
        sources += [finding.marks(case) for finding in (self.mistake, *self.clues) if finding]
        sources += [note.marks for note in self.log_notes]
        joined: Marks = {}
        for marks in sources:
            for step, comment in marks.items():
                joined[step] = f"{joined[step]}; {comment}" if step in joined else comment
        return joined
