"""A class's results, for a terminal and for a spreadsheet. A row is a solution's JSON object."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexstack._command.judge.findings import Lesson
from hexstack._command.judge.report import NotRun, Report
from hexstack._command.judge.verdict import Verdict
from hexstack._command.run.recipe import ERROR_LINE
from hexstack._common.checks import counted

from .report import printable, styled

Row = dict[str, Any]
_CSV_COLUMNS = (
    "file",
    "verdict",
    "passed",
    "total",
    "slowest_seconds",
    "mistake",
    "notes",
    "clues",
    "saved",
    "lesson",
)


def _name(row: Row) -> str:
    return unicodedata.normalize("NFC", row["file"])  # a Mac stores Korean names decomposed


def _compile_error(message: str) -> str:
    error = ERROR_LINE.search(message)
    return error[0] if error else message.strip().split("\n")[0]


def notes(report: Report[Any] | NotRun) -> list[str]:
    """A class's results leave out the notes that a search of the judge's ran out of time."""
    return report.notes if isinstance(report, NotRun) else report.notes(about_time=False)


def finding(report: Report[Any] | NotRun) -> str:
    """The last column: what a teacher would tell the student first."""
    if isinstance(report, NotRun):
        return _compile_error(report.message) if report.verdict is Verdict.CE else report.message
    memory = report.memory
    if memory and memory.is_on_counterexample:
        parts = [f"{memory.error}."]
        if report.mistake:
            parts.append(f"It also {report.mistake.sentence}.")
        return " ".join(parts)
    # A fault of set-up comes first, since it costs every case whatever the logic does.
    parts = list(report.set_up.notes) if report.set_up else []
    if report.input_files.is_out_of_reach:
        parts += report.input_files.notes
    if logic := _about_logic(report):
        parts.append(logic)
    if memory and memory.error:
        parts.append(f"On {'another' if report.failure else 'one'} case, {memory.error}.")
    return " ".join(parts) or _last_resort(report)


def _about_logic(report: Report[Any]) -> str | None:
    """The sharpest of the findings."""
    if report.mistake:
        return f"It {report.mistake.sentence}."
    if report.lesson and not _blames_other_moves(report, report.lesson):
        return report.lesson.advice
    if report.clues:
        return report.clues[0].sentence
    return report.log_notes[0].sentence if report.log_notes else None


def _blames_other_moves(report: Report[Any], lesson: Lesson) -> bool:
    """Whether the first clue disagrees with the lesson. A clue has been tested, so it then wins."""
    marks = report.clues[0].marks(report.failure.case) if report.clues and report.failure else {}
    return bool(marks) and marks.keys().isdisjoint(lesson.marks)


def _last_resort(report: Report[Any]) -> str:
    warnings = report.memory.warnings if report.memory else []
    if not (first := report.score.first_failure):
        return next(iter([*warnings, *report.input_files.notes, *report.build_notes]), "")
    parts = [f"It {first.trial.cause} on the case {first.name}."]
    if report.repeats is False:
        parts.append("It passed that case on a second run.")
    return " ".join(parts + warnings[:1])


class Layout:
    """The columns' widths depend only on the names, so each row can be printed when it is ready."""

    def __init__(self, names: list[str]) -> None:
        self._name_width = max(cell_len(printable(_name({"file": n}))) for n in ["file", *names])

    def _padded(self, name: str, verdict: str, passed: str, slowest: str, said: str) -> list[str]:
        rest = f"{passed:9}{slowest:9}{printable(said)}".rstrip()
        return [set_cell_size(printable(name), self._name_width + 2), f"{verdict:9}", rest]

    def heading(self) -> Text:
        cells = self._padded("file", "verdict", "passed", "slowest", "finding")
        return Text("".join(cells), "bold")

    def line(self, row: Row, report: Report[Any] | NotRun) -> Text:
        name, verdict, rest = self._padded(
            _name(row),
            row["verdict"],
            f"{row['passed']}/{row['total']} ",
            f"{row['slowest']['seconds']:.2f} s" if row["slowest"] else "",
            finding(report),
        )
        return Text.assemble(name, styled(Verdict[row["verdict"]], verdict), rest)


def not_graded(name: str) -> Row:
    note = "not graded: the grading was interrupted"
    return {
        "file": name,
        "verdict": Verdict.ERR.name,
        "slowest": None,
        "notes": [note],
        "clues": [],
    }


def summary(rows: list[Row]) -> Iterator[Text | str]:
    accepted = sum(row["verdict"] == Verdict.AC.name for row in rows)
    yield f"\n{accepted} of {counted(len(rows), 'solution')} passed every case."
    if saved := [row["saved"] for row in rows if row.get("saved")]:
        yield f"Each failed solution's counterexample is saved, as in {printable(saved[0])}"


def _as_text(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula. An apostrophe makes it plain text."""
    if not isinstance(value, str):
        return value
    value = printable(value)
    starts = unicodedata.normalize("NFKC", value).lstrip()[:1]
    guarded = f"'{value}" if starts in ("=", "+", "-", "@") or value[:1] == "\t" else value
    # Where the list separator is a semicolon, one would start a new cell.
    return re.sub(r'(;[\s"]*)([-=+@])', r"\1'\2", guarded)


def csv_bytes(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV_COLUMNS)
    for row in rows:
        notes = row["notes"]
        if row["verdict"] == Verdict.CE.name:
            notes = [_compile_error(row["stderr"]), *notes]
        cells = row | {
            "file": _name(row),
            "slowest_seconds": row["slowest"] and row["slowest"]["seconds"],
            "notes": " ".join(notes),
            "clues": " ".join(row["clues"]),
        }
        writer.writerow(_as_text(cells.get(column)) for column in _CSV_COLUMNS)
    # Without a byte-order mark, Excel reads the file in the local encoding.
    return text.getvalue().encode("utf-8-sig")
