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
    facts: int  # a bit mask: what is true of the steps that can break the rule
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
        return f"behaves as if it {self.name}"


@dataclass(frozen=True)
class Clue(Generic[Case]):
    """Something that all the failures of a solution have in common."""

    sentence: str
    holds: Callable[[Trial[Case]], bool] = lambda _: True  # for every failure, if the clue is true
    marks: Callable[[Case], Marks] = lambda _: {}
    facts: int = 0  # as for a Lesson, if the clue is about one step


@dataclass(frozen=True)
class LogNote:
    """What the solution's own log of its steps shows about the counterexample."""

    sentence: str
    marks: Marks = field(default_factory=dict)
