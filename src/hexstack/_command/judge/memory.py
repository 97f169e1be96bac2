"""The stage that looks for memory errors and other undefined behaviour in C and C++."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace

from hexstack._command.run.program import Program
from hexstack._command.run.undefined import sanitized, sanitizer_note, warning_notes

from .problem import Problem, case_label
from .scoring import Score
from .trials import Progress, Tester, ample_seconds
from .verdict import Case, Trial, Verdict

_SECONDS_TO_REPORT = 2.0  # a sanitizer needs time to look up the lines that it names


@dataclass(frozen=True)
class Memory:
    error: str | None = None  # that a sanitizer found, as in "line 3 divides by zero"
    place: str = ""  # the case on which the error happened
    is_on_counterexample: bool = False
    warnings: list[str] = field(default_factory=list)  # from the compiler

    @property
    def notes(self) -> list[str]:
        if not self.error:
            return self.warnings
        return [f"{self.error}. A memory check found this on {self.place}.", *self.warnings]


def check_memory(
    problem: Problem[Case],
    tester: Tester[Case],
    score: Score[Case],
    counterexample: Trial[Case] | None,
    progress: Progress,
) -> Memory:
    program = tester.runner
    if not isinstance(program, Program):
        return Memory()
    progress(0, "Checking memory")
    warnings = warning_notes(program, has_failed=bool(counterexample))
    cases = [trial.case for trial in (counterexample, score.first_failure) if trial]
    if score.verdict is not Verdict.TLE:
        cases += problem.extremes()  # an overrun often shows only on the largest cases
    limit = ample_seconds(score.tried) + _SECONDS_TO_REPORT
    found = _first_error(program, tester.within(limit), dict.fromkeys(cases))
    if not found:
        return Memory(warnings=warnings)
    case, error = found
    if counterexample and case == counterexample.case:
        return Memory(error, "the case above", True, warnings)
    place = f"{case_label(problem, case, score.names)} ({problem.describe(case)})"
    if counterexample:
        place = f"another case, {place}, and not on the case above"
    return Memory(error, place, False, warnings)


def _first_error(
    program: Program, tester: Tester[Case], cases: Iterable[Case]
) -> tuple[Case, str] | None:
    """The first case on which a build with sanitizers reports an error, and that error."""
    if checked := sanitized(program):
        with closing(replace(tester, runner=checked).trials(cases)) as runs:
            for trial in runs:
                if error := sanitizer_note(program.source, trial.run.stderr):
                    return trial.case, error
                if trial.verdict is Verdict.TLE:  # on some Macs such a build hangs as it starts
                    break
    return None
