"""A class's results, for a terminal and for a spreadsheet. A row is a solution's JSON object."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexstack._command.judge.report import NotRun, Report
from hexstack._command.judge.verdict import Verdict
from hexstack._command.run.recipe import error_line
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
    "finding",
)


def _name(row: Row) -> str:
    return unicodedata.normalize("NFC", row["file"])  # a Mac stores Korean names decomposed


def finding(report: Report[Any] | NotRun) -> str:
    if isinstance(report, Report):
        return report.in_brief
    return error_line(report.message) if report.verdict is Verdict.CE else report.message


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

    def line(self, row: Row) -> Text:
        name, verdict, rest = self._padded(
            _name(row),
            row["verdict"],
            f"{row['passed']}/{row['total']} ",
            f"{row['slowest']['seconds']:.2f} s" if row["slowest"] else "",
            row["finding"],
        )
        return Text.assemble(name, styled(Verdict[row["verdict"]], verdict), rest)


def not_graded(name: str) -> Row:
    note = "not graded: the grading was interrupted"
    return {"file": name, "verdict": Verdict.ERR.name, "notes": [note], "finding": note}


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
            notes = [error_line(row["stderr"]), *notes]
        cells = row | {
            "file": _name(row),
            "slowest_seconds": row.get("slowest") and row["slowest"]["seconds"],
            "notes": " ".join(notes),
            "clues": " ".join(row.get("clues", [])),
        }
        writer.writerow(_as_text(cells.get(column)) for column in _CSV_COLUMNS)
    # Without a byte-order mark, Excel reads the file in the local encoding.
    return text.getvalue().encode("utf-8-sig")
