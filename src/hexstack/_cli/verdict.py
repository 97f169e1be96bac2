"""The judge's findings, as a JSON object and as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from rich.text import Text

from .._base.checks import counted
from .._judge.case_files import answer_text
from .._judge.judging import Report
from .._judge.problems import Problem
from .._judge.queries import Queries
from .._judge.trials import Trial
from .._show import terminal
from .._show.replay import Replay

_KEPT_LINES = 20
_KEPT_COLUMNS = 200

Lines = Iterator[Text | str]


class Hints(NamedTuple):
    saved: str | None = None
    replay: str | None = None
    show: str | None = None


def compile_error(message: str) -> tuple[dict[str, Any], Lines]:
    summary = _summary("CE") | {"input": "", "expected": "", "actual": "", "stderr": message}
    headline = _headline("CE", "The solution did not compile.")
    return summary, chain([headline, ""], _excerpt(message))


def of(
    problem: Problem[Any], report: Report[Any], seed: int | None, hints: Hints
) -> tuple[dict[str, Any], Lines]:
    failure = report.failure
    summary = _summary(failure.verdict if failure else "AC") | {
        "passed": report.passed,
        "seed": seed,
        "slowest": {"case": report.slowest_name, "seconds": round(report.slowest_seconds, 3)},
    }
    if failure:
        summary |= {
            "input": problem.text(failure.case),
            "expected": answer_text(failure.expected),
            "actual": failure.run.stdout,
            "stderr": failure.run.stderr,
            "case": report.failed_name,
            "cause": failure.cause,
            "repeats": report.repeats,
            "mistake": report.mistakes[0].sentence if report.mistakes else None,
            **hints._asdict(),
        }
    return summary, _lines(problem, report, seed, hints)


def _summary(verdict: str) -> dict[str, Any]:
    return {"verdict": verdict, "passed": 0, "seed": None, "slowest": None}


def first_wrong_tile(trial: Trial[Queries]) -> int:
    answered = zip(trial.case, trial.expected, trial.tokens, strict=False)
    return next((n for n, expected, token in answered if token != str(expected)), max(trial.case))


def _headline(verdict: str, text: str) -> Text:
    return Text.assemble((verdict, "bold green" if verdict == "AC" else "bold red"), "  ", text)


def _excerpt(text: str) -> list[str]:
    """A solution's output, cut short, and with nothing left that a terminal would obey."""
    lines = text.rstrip().split("\n") if text.strip() else ["(nothing)"]
    if len(lines) > _KEPT_LINES:
        left_out = f"[... {counted(len(lines) - _KEPT_LINES, 'more line')} ...]"
        lines[_KEPT_LINES // 2 : -_KEPT_LINES // 2] = [left_out]
    return [
        "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in line[:_KEPT_COLUMNS])
        + " [...]" * (len(line) > _KEPT_COLUMNS)
        for line in lines
    ]


def _field(name: str, lines: list[str]) -> Lines:
    if len(lines) == 1:
        yield Text.assemble((f"{name + ':':<10}", "bold"), lines[0])
    else:
        yield Text(f"{name}:", "bold")
        yield from lines


def _lines(problem: Problem[Any], report: Report[Any], seed: int | None, hints: Hints) -> Lines:
    failure, first = report.failure, report.first_failure
    slowest = f"Slowest case: {report.slowest_name}, {report.slowest_seconds:.2f} s."
    slowest += "" if seed is None else f" Seed: {seed}."
    if not (failure and first):
        yield _headline(
            "AC", f"The solution passed {counted(report.passed, 'case')}, all that ran."
        )
        yield slowest
        return
    yield _headline(failure.verdict, f"The solution {failure.cause}.")
    yield f"It passed {counted(report.passed, 'case')} and failed on {report.failed_name}."
    yield slowest
    if report.repeats is False:
        yield "It passed that case when run again. Look for randomness or uninitialised memory."
    if failure is not first:
        yield f"Shrunk to {problem.describe(failure.case)}."
    if report.mistakes:
        yield Text(f"It {report.mistakes[0].sentence}.", "bold")
    yield ""
    yield from _field("Input", problem.text(failure.case).splitlines())
    yield from _field("Expected", [" ".join(map(str, failure.expected))])
    yield from _field("Actual", _excerpt(failure.run.stdout))
    if failure.run.stderr.strip():
        yield from _field("Stderr", _excerpt(failure.run.stderr))
    yield Text("\nWhat should have happened", "bold underline")
    if problem.name == "spiral":
        yield from terminal.spiral_lines(first_wrong_tile(failure))
    else:
        yield from terminal.stacks_lines(
            Replay(failure.case, problem.name == "stacks-bottom"), None
        )
    yield ""
    saved = hints.saved and f"{hints.saved} and its .out"
    for name, hint in (("Saved", saved), ("Replay", hints.replay), ("Watch", hints.show)):
        if hint:
            yield from _field(name, [hint])
