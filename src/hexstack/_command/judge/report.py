"""All that one judging found."""

from dataclasses import dataclass, field
from typing import Generic

from .clues import Clue
from .problem import Mistake
from .verdict import Case, Trial, Verdict


@dataclass
class Report(Generic[Case]):
    verdict: Verdict = Verdict.AC
    message: str = ""  # the compiler's, or why the solution was not judged
    passed: int = 0
    slowest: Trial[Case] | None = None
    slowest_name: str | None = None
    failed_name: str | None = None
    first_failure: Trial[Case] | None = None
    failure: Trial[Case] | None = None  # the smallest
    repeats: bool | None = None
    mistake: Mistake[Case] | None = None
    clues: list[Clue[Case]] = field(default_factory=list)
    remarks: list[Clue[Case]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    blames_set_up: bool = False  # the notes explain the failure, which says nothing of the logic
    hint: str | None = None

    def all_notes(self) -> list[str]:
        return [*self.notes, *(remark.sentence for remark in self.remarks)]
