"""The judge's findings, as a JSON object and as lines for a terminal."""

import re
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from hexstack._command.judge.problem import Problem, case_label
from hexstack._command.judge.report import NotRun, Report, Stage
from hexstack._command.judge.verdict import Trial, Verdict, answer_text
from hexstack._common.checks import counted

from .follow_up import FollowUp

_KEPT_LINES = 20
_KEPT_COLUMNS = 200
_LONG_CASE = 25  # lines; every game is shorter
_KEPT_STDERR = 1 << 14

Lines = Iterator[Text | str]


def summary(
    problem: Problem[Any], report: Report[Any] | NotRun, seed: int | None, follow_up: FollowUp
) -> dict[str, Any]:
    """The object that --json prints."""
    found: dict[str, Any] = {
        "verdict": report.verdict.name,
        "passed": 0,
        "seed": None,
        "slowest": None,
        "notes": report.notes,
        "clues": [],
        "lesson": None,
        "interrupted": False,
    }
    if isinstance(report, NotRun):
        found |= {"input": "", "expected": "", "actual": "", "stderr": _ends_of(report.message)}
        return found
    score, failure, pointer = report.score, report.failure, report.pointer
    found |= {
        "passed": score.passed,
        "seed": seed,
        "slowest": {
            "case": score.names[score.slowest.case],
            "seconds": round(score.slowest.run.seconds, 3),
        },
        "clues": [clue.sentence for clue in pointer.clues],
        "lesson": " ".join(pointer.lesson.lines) if pointer.lesson else None,
        "interrupted": report.was_interrupted,
    }
    if failure and score.first_failure:
        found |= {
            "input": problem.text(failure.case),
            "expected": answer_text(failure.expected),
            "actual": failure.run.stdout,
            "stderr": _ends_of(failure.run.stderr),
            "case": score.names[score.first_failure.case],
            "cause": failure.how_it_failed,
            "repeats": report.repeats,
            "mistake": pointer.mistake.predicate if pointer.mistake else None,
            "hint": report.log_advice,
            "saved": follow_up.saved,
            "replay": follow_up.replay,
            "show": follow_up.show,
        }
    return found


def _ends_of(text: str) -> str:
    half = _KEPT_STDERR // 2
    return text if len(text) <= _KEPT_STDERR else f"{text[:half]}\n[...]\n{text[-half:]}"


def styled(verdict: Verdict, text: str) -> Text:
    return Text(text, "bold green" if verdict is Verdict.AC else "bold red")


def printable(text: str) -> str:
    """With control characters escaped, so that a terminal shows them and does not obey them."""
    return "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in text)


def _excerpt(text: str) -> list[str]:
    """A solution's output, cut short."""
    lines = text.rstrip(" \t\r\n").split("\n") if text.strip(" \t\r\n") else ["(nothing)"]
    if len(lines) > _KEPT_LINES:
        left_out = f"[... {counted(len(lines) - _KEPT_LINES, 'more line')} ...]"
        lines[_KEPT_LINES // 2 : -_KEPT_LINES // 2] = [left_out]
    return [printable(_cut(line)) for line in lines]


def _cut(line: str) -> str:
    return line if len(line) <= _KEPT_COLUMNS else f"{line[:_KEPT_COLUMNS]} [...]"


def _field(name: str, lines: list[str], width: int = 10) -> Lines:
    if len(lines) == 1:
        yield Text.assemble((f"{name}: ".ljust(width), "bold"), lines[0])
    else:
        yield Text(f"{name}:", "bold")
        yield from lines


def _headline(verdict: Verdict, text: str) -> Text:
    return Text.assemble(styled(verdict, verdict.name), f"  The solution {text}.")


def compile_error_lines(report: NotRun) -> Lines:
    yield _headline(report.verdict, "did not compile")
    yield from ["", *_excerpt(report.message)]
    if report.first_error:
        yield Text("\nThe first error:", "bold")
        yield from (printable(line[: 4 * _KEPT_COLUMNS]) for line in report.first_error)


class Printer:
    """Prints each part of a report once, as soon as it is known."""

    def __init__(self, problem: Problem[Any], seed: int | None) -> None:
        self._problem, self._seed = problem, seed
        self._is_replay = seed is None
        self._stage = Stage.NOTHING
        self._said: set[str] = set()
        self._shown_case: object = None

    def news(self, stage: Stage, report: Report[Any], follow_up: FollowUp) -> Lines:
        before, self._stage = self._stage, stage
        if before < Stage.VERDICT:
            yield from self._verdict(report)
        if report.failure and before < Stage.COUNTEREXAMPLE <= stage:
            yield from self._counterexample(report, report.failure)
            if self._is_replay:  # the student has just made an edit, and is waiting for the trace
                yield from self._trace(report, report.failure, follow_up)
        pointer = [Text(line, "bold") for line in filter(self._is_new, report.pointer.lines)]
        if news := [*pointer, *self._new_notes(report)]:
            yield from ["", *news] if report.failure else news
        if report.failure and stage is Stage.ALL:
            yield from self._close(report, report.failure, follow_up)

    def _verdict(self, report: Report[Any]) -> Lines:
        def label(trial: Trial[Any]) -> str:
            return printable(case_label(self._problem, trial.case, report.score.names))

        failed, slowest = report.score.first_failure, report.score.slowest
        passed = counted(report.score.passed, "case")
        if failed:
            yield _headline(report.verdict, failed.how_it_failed)
            yield f"It passed {passed}, and failed {label(failed)}."
        else:
            yield _headline(report.verdict, f"passed {passed}, and failed none")
        line = f"Slowest: {label(slowest)}, {slowest.run.seconds:.2f} s."
        yield line if self._is_replay else f"{line} Seed: {self._seed}."
        yield from self._new_notes(report)
        # A long case waits, since a smaller one may take its place.
        if failed and self._problem.text(failed.case).count("\n") < _LONG_CASE:
            yield ""
            yield from self._case(failed)

    def _counterexample(self, report: Report[Any], failure: Trial[Any]) -> Lines:
        if failure.case != self._shown_case:
            first, words = report.score.first_failure, self._problem.describe(failure.case)
            is_first = first and first.case == failure.case
            yield "" if is_first else Text(f"\nIt also fails on {words}.", "bold")
            yield from self._case(failure)

    def _close(self, report: Report[Any], failure: Trial[Any], follow_up: FollowUp) -> Lines:
        if not self._is_replay:
            yield from self._trace(report, failure, follow_up)
        if report.log_advice:
            yield f"\n{report.log_advice}"
        yield ""
        if follow_up.saved:
            yield from _field("Saved", [f"{follow_up.saved}, with its answer in the .out file"])
        if follow_up.replay:
            yield from _field("Replay", [follow_up.replay])
        if follow_up.show and not report.blames_set_up:
            yield from _field("Watch", [follow_up.show])

    def _is_new(self, sentence: str) -> bool:
        is_new = sentence not in self._said
        self._said.add(sentence)
        return is_new

    def _new_notes(self, report: Report[Any]) -> Lines:
        for note in filter(self._is_new, report.notes):
            yield from _field("Note", [printable(note)], width=0)

    def _case(self, failure: Trial[Any]) -> Lines:
        self._shown_case = failure.case
        yield from _field("Input", self._problem.text(failure.case).splitlines())
        yield from _field("Expected", [" ".join(map(str, failure.expected))])
        yield from _field("Actual", _excerpt(failure.run.stdout))
        # The judge compares the lines of a log itself, so nobody needs to read them.
        if (stderr := re.sub(self._problem.log_pattern, "", failure.run.stderr)).strip():
            yield from _field("Stderr", _excerpt(stderr))

    def _trace(self, report: Report[Any], failure: Trial[Any], follow_up: FollowUp) -> Lines:
        if not report.blames_set_up:
            yield Text("\nWhat should have happened", "bold underline")
            yield from self._problem.explain(
                failure, report.pointer.marks, follow_up.show_arguments
            )
