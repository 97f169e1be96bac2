"""The judge's findings, as a JSON object and as lines for a terminal."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from hexstack._command.judge.problem import Problem
from hexstack._command.judge.report import Report
from hexstack._command.judge.verdict import Trial, Verdict, answer_text
from hexstack._common.checks import counted

from .hints import Hints

_KEPT_LINES = 20
_KEPT_COLUMNS = 200
_KEPT_STDERR = 1 << 14

Lines = Iterator[Text | str]


def summary(
    problem: Problem[Any], report: Report[Any], seed: int | None, hints: Hints
) -> dict[str, Any]:
    slowest, failure = report.slowest, report.failure
    found: dict[str, Any] = {
        "verdict": report.verdict.name,
        "passed": report.passed,
        "seed": seed if slowest else None,
        "slowest": slowest
        and {"case": report.slowest_name, "seconds": round(slowest.run.seconds, 3)},
        "notes": report.all_notes(),
        "clues": [clue.sentence for clue in report.clues],
    }
    if report.message:
        found |= {"input": "", "expected": "", "actual": "", "stderr": _ends_of(report.message)}
    if failure:
        found |= {
            "input": problem.text(failure.case),
            "expected": answer_text(failure.expected),
            "actual": failure.run.stdout,
            "stderr": _ends_of(failure.run.stderr),
            "case": report.failed_name,
            "cause": failure.cause,
            "repeats": report.repeats,
            "mistake": report.mistake and report.mistake.sentence,
            "hint": report.hint,
            "saved": hints.saved,
            "replay": hints.replay,
            "show": hints.show,
        }
    return found


def _ends_of(text: str) -> str:
    half = _KEPT_STDERR // 2
    return text if len(text) <= _KEPT_STDERR else f"{text[:half]}\n[...]\n{text[-half:]}"


def styled(verdict: Verdict, text: str) -> Text:
    return Text(text, "bold green" if verdict is Verdict.AC else "bold red")


def printable(text: str) -> str:
    """With nothing left that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in text)


def _excerpt(text: str) -> list[str]:
    """A solution's output, cut short."""
    lines = text.rstrip(" \t\r\n").split("\n") if text.strip(" \t\r\n") else ["(nothing)"]
    if len(lines) > _KEPT_LINES:
        left_out = f"[... {counted(len(lines) - _KEPT_LINES, 'more line')} ...]"
        lines[_KEPT_LINES // 2 : -_KEPT_LINES // 2] = [left_out]
    return [
        printable(line[:_KEPT_COLUMNS]) + " [...]" * (len(line) > _KEPT_COLUMNS) for line in lines
    ]


def _field(name: str, lines: list[str]) -> Lines:
    if len(lines) == 1:
        yield Text.assemble((f"{name + ':':<10}", "bold"), lines[0])
    else:
        yield Text(f"{name}:", "bold")
        yield from lines


def lines(problem: Problem[Any], report: Report[Any], seed: int | None, hints: Hints) -> Lines:
    def headline(text: str) -> Text:
        return Text.assemble(styled(report.verdict, report.verdict.name), f"  The solution {text}.")

    failure, passed = report.failure, counted(report.passed, "case")
    if not report.slowest:
        yield headline("did not compile")
        yield from ["", *_excerpt(report.message)]
        return
    if failure:
        yield headline(failure.cause)
        yield f"It passed {passed} and failed on {report.failed_name}."
    else:
        yield headline(f"passed {passed}, all that ran")
    slowest = f"Slowest case: {report.slowest_name}, {report.slowest.run.seconds:.2f} s."
    yield slowest + ("" if seed is None else f" Seed: {seed}.")
    if report.repeats is False:
        yield "It passed that case when run again. Look for randomness or uninitialised memory."
    if failure and failure is not report.first_failure:
        yield f"Shrunk to {problem.describe(failure.case)}."
    if report.mistake:
        yield Text(f"It {report.mistake.sentence}.", "bold")
    for name, sentences in (
        ("Clue", [clue.sentence for clue in report.clues]),
        ("Note", report.all_notes()),
    ):
        for sentence in sentences:
            yield Text.assemble((f"{name}: ", "bold"), printable(sentence))
    if failure:
        yield from _counterexample(problem, report, failure, hints)


def _counterexample(
    problem: Problem[Any], report: Report[Any], failure: Trial[Any], hints: Hints
) -> Lines:
    yield ""
    yield from _field("Input", problem.text(failure.case).splitlines())
    yield from _field("Expected", [" ".join(map(str, failure.expected))])
    yield from _field("Actual", _excerpt(failure.run.stdout))
    if failure.run.stderr.strip():
        yield from _field("Stderr", _excerpt(failure.run.stderr))
    if not report.blames_set_up:
        yield Text("\nWhat should have happened", "bold underline")
        yield from problem.explain(failure, report.clues + report.remarks, hints.show_arguments)
    if report.hint:
        yield f"\n{report.hint}"
    yield ""
    saved = hints.saved and f"{hints.saved} and its .out"
    watch = None if report.blames_set_up else hints.show
    for name, hint in (("Saved", saved), ("Replay", hints.replay), ("Watch", watch)):
        if hint:
            yield from _field(name, [hint])
