"""All that one judging found."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Generic

from .clues import Clue, Marks
from .problem import Mistake
from .verdict import Case, Trial, Verdict


class Stage(IntEnum):
    """How much of a report is known."""

    NOTHING = 0
    VERDICT = 1
    COUNTEREXAMPLE = 2
    ALL = 3


@dataclass
class Report(Generic[Case]):
    stage: Stage = Stage.NOTHING
    verdict: Verdict = Verdict.AC
    message: str = ""  # the compiler's, or why the solution was not judged
    gist: list[str] = field(default_factory=list)  # of the compiler's message
    passed: int = 0
    slowest: Trial[Case] | None = None
    slowest_name: str | None = None
    failed_name: str | None = None
    first_failure: Trial[Case] | None = None
    failure: Trial[Case] | None = None  # the smallest
    repeats: bool | None = None
    lesson: Clue[Case] | None = None
    mistake: Mistake[Case] | None = None
    clues: list[Clue[Case]] = field(default_factory=list)
    remarks: list[Clue[Case]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    blames_set_up: bool = False  # the notes explain the failure, which says nothing of the logic
    hint: str | None = None
    was_interrupted: bool = False

    def all_notes(self) -> list[str]:
        return [*self.notes, *(remark.sentence for remark in self.remarks)]

    def marks(self, case: Case) -> Marks:
        found: Marks = {}
        for finding in (self.lesson, self.mistake, *self.clues, *self.remarks):
            for place, remark in (finding.marks(case) if finding else {}).items():
                found[place] = f"{found[place]}; {remark}" if place in found else remark
        return found
