"""The judge's findings, as a JSON object and as lines for a terminal."""

import re
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from hexstack._command.judge.clues import Marks
from hexstack._command.judge.problem import Problem
from hexstack._command.judge.report import Report, Stage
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
        "lesson": report.lesson and report.lesson.sentence,
        "interrupted": report.was_interrupted,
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


def _field(name: str, lines: list[str], width: int = 10) -> Lines:
    if len(lines) == 1:
        yield Text.assemble((f"{name}: ".ljust(width), "bold"), lines[0])
    else:
        yield Text(f"{name}:", "bold")
        yield from lines


class Printer:
    """Prints each part of a report once, as soon as it is known."""

    def __init__(self, problem: Problem[Any], seed: int | None) -> None:
        self._problem, self._seed = problem, seed
        self._is_replay = seed is None
        self._stage, self._said, self._has_trace = Stage.NOTHING, set[str](), False
        self._marked: Marks = {}

    def news(self, report: Report[Any], hints: Hints) -> Lines:
        before, self._stage = self._stage, report.stage
        if before < Stage.VERDICT:
            yield from self._verdict(report)
        if report.failure and before < Stage.COUNTEREXAMPLE <= report.stage:
            yield from self._counterexample(report, report.failure, hints)
        yield from self._cause(report)
        if report.failure and report.stage is Stage.ALL:
            yield from self._close(report, report.failure, hints)

    def _verdict(self, report: Report[Any]) -> Lines:
        def headline(text: str) -> Text:
            verdict = styled(report.verdict, report.verdict.name)
            return Text.assemble(verdict, f"  The solution {text}.")

        failure, passed = report.first_failure, counted(report.passed, "case")
        if not report.slowest:
            yield headline("did not compile")
            yield from ["", *_excerpt(report.message)]
            if report.gist:
                yield Text("\nThe first error:", "bold")
                yield from (printable(line[: 4 * _KEPT_COLUMNS]) for line in report.gist)
            return
        yield headline(failure.cause if failure else f"passed {passed}, all that ran")
        if failure:
            yield f"It passed {passed} and failed on {printable(str(report.failed_name))}."
        slowest = f"Slowest case: {report.slowest_name}, {report.slowest.run.seconds:.2f} s."
        yield printable(slowest) + ("" if self._is_replay else f" Seed: {self._seed}.")
        yield from self._lesson(report)
        yield from self._new_notes(report)
        if failure:
            yield ""
            yield from self._case(failure)

    def _counterexample(self, report: Report[Any], failure: Trial[Any], hints: Hints) -> Lines:
        if report.repeats is False:
            yield ""
            yield "It passed that case when run again. Look for randomness or uninitialised memory."
        if notes := [*self._new_notes(report, is_remark_due=False), *self._lesson(report)]:
            yield ""
            yield from notes
        if report.first_failure and failure.case != report.first_failure.case:
            how = "It also fails on" if self._is_replay or report.lesson else "Shrunk to"
            yield Text(f"\n{how} {self._problem.describe(failure.case)}.", "bold")
            yield from self._case(failure)
        if self._is_replay:  # the student has just made an edit, and waits for this
            yield from self._cause(report)
            yield from self._trace(report, failure, hints)

    def _cause(self, report: Report[Any]) -> Lines:
        failure, found = report.failure, list[Text | str]()
        if report.mistake and self._is_new(report.mistake.sentence):
            found.append(Text(f"It {report.mistake.sentence}.", "bold"))
        for clue in (clue for clue in report.clues if self._is_new(clue.sentence)):
            found += _field("Clue", [clue.sentence], width=0)
        found += self._new_notes(report) if report.slowest else []  # a CE's note repeats its gist
        yield from [""] * bool(failure and found) + found

    def _close(self, report: Report[Any], failure: Trial[Any], hints: Hints) -> Lines:
        if not self._has_trace:
            yield from self._trace(report, failure, hints)
        elif (marks := report.marks(failure.case)) != self._marked:  # found after the trace
            yield from self._problem.explain(failure, marks, hints.show_arguments, is_whole=False)
        if report.hint:
            yield f"\n{report.hint}"
        yield ""
        saved = hints.saved and f"{hints.saved} and its .out"
        watch = None if report.blames_set_up else hints.show
        for name, hint in (("Saved", saved), ("Replay", hints.replay), ("Watch", watch)):
            if hint:
                yield from _field(name, [hint])

    def _lesson(self, report: Report[Any]) -> Lines:
        if report.lesson and self._is_new(report.lesson.sentence):
            yield Text(report.lesson.sentence, "bold")

    def _is_new(self, sentence: str) -> bool:
        is_new = sentence not in self._said
        self._said.add(sentence)
        return is_new

    def _new_notes(self, report: Report[Any], is_remark_due: bool = True) -> Lines:
        for note in filter(self._is_new, report.all_notes() if is_remark_due else report.notes):
            yield from _field("Note", [printable(note)], width=0)

    def _case(self, failure: Trial[Any]) -> Lines:
        yield from _field("Input", self._problem.text(failure.case).splitlines())
        yield from _field("Expected", [" ".join(map(str, failure.expected))])
        yield from _field("Actual", _excerpt(failure.run.stdout))
        # The lines of a log are compared, so nobody needs to read them.
        if (stderr := re.sub(self._problem.log_pattern, "", failure.run.stderr)).strip():
            yield from _field("Stderr", _excerpt(stderr))

    def _trace(self, report: Report[Any], failure: Trial[Any], hints: Hints) -> Lines:
        self._has_trace, self._marked = True, report.marks(failure.case)
        if not report.blames_set_up:
            yield Text("\nWhat should have happened", "bold underline")
            yield from self._problem.explain(failure, self._marked, hints.show_arguments)
