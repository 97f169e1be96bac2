"""What the judge has to say about one solution."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Generic

from .findings import Pointer
from .scoring import Score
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
    """The report on a solution that ran, as diagnosis.py has decided it."""

    score: Score[Case]
    failure: Trial[Case] | None  # the counterexample, or until there is one, the first failure
    repeats: bool | None  # whether the first failure failed again; None in a replay
    pointer: Pointer[Case]
    notes: list[str]
    log_advice: str | None  # how to print a log of moves for the judge to compare
    in_brief: str  # for a class's table
    blames_set_up: bool  # a note explains the failure, so a trace would not help
    was_interrupted: bool

    @property
    def verdict(self) -> Verdict:
        return self.score.verdict
