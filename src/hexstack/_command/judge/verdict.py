"""What one run of a solution on one case comes to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Generic, TypeVar

from hexstack._command.run.process import Run, Stop, describe_status

Case = TypeVar("Case")


class Verdict(Enum):
    AC = "accepted"
    WA = "wrong answer"
    RE = "run-time error"
    TLE = "time limit exceeded"
    CE = "compile error"
    ERR = "not judged"  # only in a class's table, as when the compiler is missing


_VERDICT_OF_STOP = {Stop.TOO_SLOW: Verdict.TLE, Stop.TOO_LOUD: Verdict.WA, Stop.TOO_BIG: Verdict.RE}


def tokens_of(output: str) -> list[str]:
    """Split on ASCII white space alone, as judges do. `str.split` knows many more spaces."""
    return re.findall(r"[^ \t\n\r\v\f]+", output.removeprefix("\ufeff"))


def answer_text(answers: Sequence[int]) -> str:
    return "".join(f"{answer}\n" for answer in answers)


@dataclass(frozen=True)
class Trial(Generic[Case]):
    case: Case
    expected: Sequence[int]
    run: Run

    @cached_property
    def tokens(self) -> list[str]:
        return tokens_of(self.run.stdout)

    @cached_property
    def answers(self) -> list[int] | None:
        """What it printed, if it ended well and that is only integers."""
        numeric = all(re.fullmatch("0|-?[1-9][0-9]{0,17}", token) for token in self.tokens)
        ended_well = not (self.run.stopped or self.run.status)
        return list(map(int, self.tokens)) if numeric and ended_well else None

    @property
    def verdict(self) -> Verdict:
        if self.run.stopped:
            return _VERDICT_OF_STOP[self.run.stopped]
        if self.run.status:
            return Verdict.RE
        return Verdict.AC if self.answers == list(self.expected) else Verdict.WA

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def cause(self) -> str:
        """What went wrong, to follow "The solution"."""
        if self.run.stopped:
            return self.run.stopped.value
        return describe_status(self.run.status) if self.run.status else "gave a wrong answer"
