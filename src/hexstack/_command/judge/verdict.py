"""A trial: one run of a solution on one test case, and the verdict on that run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from hexstack._command.run.process import Run, Stop

Case = TypeVar("Case")


class Verdict(Enum):
    AC = "accepted"
    WA = "wrong answer"
    RE = "run-time error"
    TLE = "time limit exceeded"
    CE = "compile error"
    ERR = "not judged"  # only in a class's table, as when the compiler is missing


_VERDICT_OF_STOP = {Stop.TOO_SLOW: Verdict.TLE, Stop.TOO_LOUD: Verdict.WA}  # any other is RE
_WHOLE_UP_TO = 4096  # characters of output; more is dropped from a trial that is only remembered


def tokens_of(output: str, most: int) -> list[str]:
    """The first `most` words. Judges split on ASCII white space only, unlike `str.split`."""
    words = re.finditer(r"[^ \t\n\r\v\f]+", output.removeprefix("\ufeff"))
    return [word[0] for word in islice(words, most)]


def are_integers(tokens: list[str]) -> bool:
    return all(re.fullmatch("0|-?[1-9][0-9]{0,17}", token) for token in tokens)


class Reading(NamedTuple):
    """How to find the answers in a run. Verdicts use PLAIN; other readings overlook a habit."""

    # Takes the number of answers. It returns one more word if the output has too many.
    words: Callable[[Run, int], list[str]] = lambda run, count: tokens_of(run.stdout, count + 1)
    good_status: int = 0  # an exit status that is accepted besides 0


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

    @property
    def crashed(self) -> bool:
        """Whether a signal or a Windows exception ended the run, and not an exit."""
        return not 0 <= self.run.status < 256

    @cached_property
    def answers(self) -> list[int] | None:
        """The integers that the solution printed; None if it ended badly or printed other words."""
        return (
            list(map(int, self.tokens)) if self.ended_well and are_integers(self.tokens) else None
        )

    @property
    def is_noisy(self) -> bool:
        """Whether the solution printed anything that cannot be an answer."""
        return len(self.tokens) > len(self.expected) or not are_integers(self.tokens)

    @property
    def verdict(self) -> Verdict:
        if self.run.stopped:
            return _VERDICT_OF_STOP.get(self.run.stopped, Verdict.RE)
        if not self.ended_well:
            return Verdict.RE
        return Verdict.AC if self.answers == list(self.expected) else Verdict.WA

    def fails_like(self, other: "Trial[Case]") -> bool:
        """A wrong number, other text and no output at all are three different ways to fail."""
        if (self.verdict, self.run.stopped) != (other.verdict, other.run.stopped):
            return False
        if not self.ended_well:
            return True
        return self.is_noisy == other.is_noisy and bool(self.tokens) == bool(other.tokens)

    def condensed(self) -> "Trial[Case]":
        """With the same verdict and answers, and without a long output."""
        run = self.run
        if not run.written and len(run.stdout) + len(run.stderr) <= _WHOLE_UP_TO:
            return self
        words = "\n".join(token[:100] for token in self.tokens)
        run = run._replace(stdout=words, stderr=run.stderr[-_WHOLE_UP_TO:], written={})
        return Trial(self.case, self.expected, run, Reading(good_status=self.reading.good_status))

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def how_it_failed(self) -> str:
        """Words that follow "The solution"."""
        return "gave a wrong answer" if self.ended_well else self.run.ending
