"""What one run of a solution on one case comes to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from hexstack._command.run.process import Run, Stop, describe_status

Case = TypeVar("Case")


class Verdict(Enum):
    AC = "accepted"
    WA = "wrong answer"
    RE = "run-time error"
    TLE = "time limit exceeded"
    CE = "compile error"
    ERR = "not judged"  # only in a class's table, as when the compiler is missing


_VERDICT_OF_STOP = {
    Stop.TOO_SLOW: Verdict.TLE,
    Stop.TOO_LOUD: Verdict.WA,
    Stop.TOO_BIG: Verdict.RE,
    Stop.TOO_MANY_BYTES: Verdict.RE,
}


_WHOLE_UP_TO = 4096  # characters of a run that is only kept as evidence


def tokens_of(output: str, most: int) -> list[str]:
    """The first few, split on ASCII white space alone as judges do. `str.split` knows more."""
    words = re.finditer(r"[^ \t\n\r\v\f]+", output.removeprefix("\ufeff"))
    return [word[0] for word in islice(words, most)]


def are_integers(tokens: list[str]) -> bool:
    return all(re.fullmatch("0|-?[1-9][0-9]{0,17}", token) for token in tokens)


class Reading(NamedTuple):
    """How a run is read. A verdict rests on the plain one; another overlooks a habit."""

    # The words taken for so many answers. One more than that is enough to show a surplus.
    words: Callable[[Run, int], list[str]] = lambda run, count: tokens_of(run.stdout, count + 1)
    good_status: int = 0  # besides 0


PLAIN = Reading()


def answer_text(answers: Sequence[int]) -> str:
    return "".join(f"{answer}\n" for answer in answers)


@dataclass(frozen=True)
class Trial(Generic[Case]):
    case: Case
    expected: Sequence[int]
    run: Run
    reading: Reading = PLAIN

    @cached_property
    def tokens(self) -> list[str]:
        return self.reading.words(self.run, len(self.expected))

    @property
    def ended_well(self) -> bool:
        return not self.run.stopped and self.run.status in (0, self.reading.good_status)

    @cached_property
    def answers(self) -> list[int] | None:
        """What it printed, if it ended well and that is only integers."""
        return (
            list(map(int, self.tokens)) if self.ended_well and are_integers(self.tokens) else None
        )

    @property
    def is_noisy(self) -> bool:
        """Whether it printed anything that cannot be an answer."""
        return len(self.tokens) > len(self.expected) or not are_integers(self.tokens)

    @property
    def verdict(self) -> Verdict:
        if self.run.stopped:
            return _VERDICT_OF_STOP[self.run.stopped]
        if not self.ended_well:
            return Verdict.RE
        return Verdict.AC if self.answers == list(self.expected) else Verdict.WA

    def fails_like(self, other: "Trial[Case]") -> bool:
        alike = (self.verdict, self.run.stopped) == (other.verdict, other.run.stopped)
        looks = ((trial.is_noisy, not trial.tokens) for trial in (self, other))
        return alike and not (self.ended_well and len(set(looks)) > 1)

    def condensed(self) -> "Trial[Case]":
        """With the same verdict and answers, and without a long output."""
        run = self.run
        if len(run.stdout) + len(run.stderr) + len(run.written) * _WHOLE_UP_TO <= _WHOLE_UP_TO:
            return self
        words = "\n".join(token[:100] for token in self.tokens)
        run = run._replace(stdout=words, stderr=run.stderr[-_WHOLE_UP_TO:], written={})
        return Trial(self.case, self.expected, run, Reading(good_status=self.reading.good_status))

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def cause(self) -> str:
        """What went wrong, to follow "The solution"."""
        if self.run.stopped:
            return self.run.stopped.value
        return "gave a wrong answer" if self.ended_well else describe_status(self.run.status)
