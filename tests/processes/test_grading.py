import csv
import json
import os
from pathlib import Path

import pytest
from helpers import hexstack, written
from programs import edited

from hexstack._command.cli.table import csv_bytes

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite", "no_clues")


def grade(*arguments, **options):
    return hexstack("judge", "spiral", *arguments, "--shrink", 0, **options)


def test_a_folder():
    written("class/김하나.py", edited("spiral_dict.py"))
    written("class/=1+1.py", "input(); print(input().replace('2', '1'))")
    written("class/late/broken.py", "def (")
    written("class/list.xlsx", "")
    done = grade("class", "--csv", "marks.csv")
    assert (done.returncode, "skipped" in done.stderr, "list.xlsx" in done.stderr) == (
        1,
        True,
        True,
    )
    assert [line.split()[:3] for line in done.stdout.splitlines()[:4]] == [
        ["file", "verdict", "passed"],
        ["=1+1.py", "WA", "4/6"],
        ["late/broken.py", "CE", "0/6"],
        ["김하나.py", "AC", "6/6"],
    ]
    assert Path("=1+1.py-fail-1.in").read_text() == "1\n2\n"
    stored = Path("marks.csv").read_bytes()
    rows = list(csv.DictReader(stored.decode("utf-8-sig").splitlines()))
    assert stored.startswith(b"\xef\xbb\xbffile,verdict,passed,total,")
    assert [(row["file"], row["passed"]) for row in rows[::2]] == [
        ("'=1+1.py", "4"),
        ("김하나.py", "6"),
    ]
    again = grade("class", "--csv", "marks.csv")
    assert (again.returncode, again.stdout, Path("marks.csv").read_bytes()) == (2, "", stored)


def test_several_files_as_json_and_one_that_cannot_be_judged(monkeypatch):
    written("a.py", edited("spiral_dict.py")), written("b.java", "")
    monkeypatch.setattr("shutil.which", lambda name: name if os.path.isabs(name) else None)
    done = grade("a.*", "b.java", "--json")
    rows = [
        (row["file"], row["verdict"], row["passed"], row["total"])
        for row in map(json.loads, done.stdout.splitlines())
    ]
    assert (done.returncode, rows) == (1, [("a.py", "AC", 6, 6), ("b.java", "ERR", 0, 6)])
    os.remove("b.java")
    assert grade(".").returncode == 0


@pytest.mark.parametrize("name", ["=a", "+a", "-a", "@a", " =a", "\t=a", "\r=a", "\uff1da", "a;=b"])
def test_no_cell_is_a_formula(name):
    row = {"file": name, "verdict": "AC", "slowest": None, "notes": [name], "clues": []}
    (cells,) = list(csv.reader(csv_bytes([row]).decode().splitlines()))[1:]
    parts = [part.lstrip() for cell in cells for part in cell.split(";")]
    assert not [part for part in parts if part.startswith(tuple("=+-@\uff1d"))]
