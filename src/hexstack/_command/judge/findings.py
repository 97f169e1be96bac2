"""The kinds of thing that the judge can say about a wrong solution's logic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from hexstack._command.dice import Dice

from .lab import Lab
from .verdict import Case, Trial

# Comments to print beside some steps of the correct trace. A game's step is a turn and a piece.
Marks = dict[tuple[int, int], str]


@dataclass(frozen=True)
class Lesson:
    """The rule that the first failed case tests, when all earlier cases have passed."""

    passed: list[str]  # the topics before the rule's own
    rule: str
    marks: Marks
    has_objection: Callable[[Lab[Any], Dice], bool]  # whether a case without the rule fails too

    @property
    def advice(self) -> str:
        return f"Check this rule: {self.rule}."

    @property
    def lines(self) -> list[str]:
        if not self.passed:
            return [self.advice]
        return [f"Passed: {', '.join(self.passed)}.", self.advice]


@dataclass(frozen=True)
class Mistake(Generic[Case]):
    """A model of a known mistake. Models share a name if it can be coded in several ways."""

    name: str  # in the past tense, as in "swapped up and down"
    gives: Callable[[Case, Sequence[int]], bool]  # whether the model prints these answers
    marks: Callable[[Case], Marks] = lambda _: {}  # the model's first wrong step in a case

    @property
    def sentence(self) -> str:
        return f"It {self.predicate}."

    @property
    def predicate(self) -> str:
        return f"behaves as if it {self.name}"


@dataclass(frozen=True)
class Clue(Generic[Case]):
    """Something that all the failures of a solution have in common."""

    sentence: str
    holds: Callable[[Trial[Case]], bool] = lambda _: True  # for every failure, if the clue is true
    marks: Callable[[Case], Marks] = lambda _: {}


@dataclass(frozen=True)
class LogNote:
    """What the solution's own log of its steps shows about the counterexample."""

    sentence: str
    marks: Marks = field(default_factory=dict)


@dataclass(frozen=True)
class Pointer(Generic[Case]):
    """What the student is told to check. It is empty if the judge has found nothing."""

    lines: list[str] = field(default_factory=list)  # all of it, for the terminal
    in_brief: str = ""  # its sharpest part, for a class's table
    marks: Marks = field(default_factory=dict)  # for the counterexample's trace
    # The findings that the lines tell. JSON has a key for each.
    lesson: Lesson | None = None
    mistake: Mistake[Case] | None = None
    clues: list[Clue[Case]] = field(default_factory=list)
