import csv
import errno
import json
import os
import sys
from pathlib import Path

import pytest
from helpers import hexstack, needs, posix_only, written
from programs import edited

from hexstack._command.cli import grade as grading
from hexstack._command.cli.submissions import submissions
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
    written("a.py", edited("spiral_dict.py")), written("b.java", "class B {}")
    monkeypatch.setattr(os, "get_exec_path", lambda env=None: [])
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


def marks(name="marks.csv"):
    rows = csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines())
    return {row["file"]: (row["verdict"], row["notes"]) for row in rows}


@pytest.mark.parametrize(
    ("name", "code", "finding"),
    [
        (
            "a.py",
            "int('x')",
            "ValueError: invalid literal for int() with base 10: 'x' (on case 1).",
        ),
        ("a.py", "try: 1 / 0\nexcept Exception: next(iter(''))", "StopIteration (on case 1)."),
        ("a.py", "import sys; print('log', file=sys.stderr); exit(3)", "status 3 on case 1."),
        ("a.py", "def (", "SyntaxError: invalid syntax"),
        ("a.pdf", "x", "found the ending '.pdf'"),
        pytest.param("a.js", "throw new Error('x')", "Error: x (on", marks=needs("node")),
        pytest.param(
            "a.java",
            'class Main { public static void main(String[] a) { Integer.parseInt("x"); } }',
            'NumberFormatException: For input string: "x" (on',
            marks=needs("javac"),
        ),
        pytest.param("a.cpp", "int main() { throw 1; }", "terminat", marks=needs("g++")),
    ],
)
def test_the_csv_ends_with_the_tables_finding(name, code, finding):
    done = grade(written(name, code), "--csv", "marks.csv", "--clues", 0)
    heading, row = csv.reader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (heading[-1], finding in row[-1]) == ("finding", True), row[-1]
    assert done.stdout.splitlines()[1].endswith(row[-1])


def test_no_student_vanishes(monkeypatch):
    def iterdir(folder, real=Path.iterdir):
        if folder.name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(folder)

    for name in [
        "a.ipynb",
        "b.swift",
        "c.py.txt",
        "d/main.rs",
        "e/main.exe",
        "locked/a.py",
        "cases/1.in",
    ]:
        written(f"class/{name}", "x")
    written("class/f.c", "\r\n")
    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert grade("class", "--csv", "marks.csv").returncode == 1
    causes = {
        "a.ipynb": "as a .py file",
        "b.swift": "hexstack judge spiral -c ",
        "c.py.txt": "found the ending '.txt'",
        "d/main.rs": "found the ending '.rs'",
        "e": "file; it has main.exe",
        "f.c": "the file is empty",
        "locked": "Permission denied",
    }
    found = {
        name: (verdict, causes.get(name, "?") in note) for name, (verdict, note) in marks().items()
    }
    assert found == dict.fromkeys(causes, ("ERR", True))


ECHO = "input(); print(input())"  # right for five of the six tiles
ECHO_IN_C = '#include <stdio.h>\nint main() { int n; scanf("%*d %d", &n); printf("%d", n); }'


def scores(*arguments):
    rows = map(json.loads, grade(*arguments, "--clues", 0, "--json").stdout.splitlines())
    return {row["file"].replace(os.sep, "/"): row["passed"] or row["finding"] for row in rows}


@needs("gcc")
def test_an_included_file_has_a_row_if_it_passes_a_case():
    (
        written("class/kim/a.c", '#include "board.c"\n' + ECHO_IN_C),
        written("class/kim/board.c", "int b;"),
    )
    written("class/kim/check.c", '#define main other\n#include "a.c"\n#undef main\nint main() {}')
    written("class/lee/a.c", ECHO_IN_C), written("class/lee/CMakeCache.txt", "")
    found = scores("class")
    assert (found["kim/a.c"], found["lee/a.c"]) == (5, 5)
    assert list(found) == ["kim/a.c", "kim/check.c", "lee/a.c"]


@pytest.mark.parametrize(
    ("name", "code", "needed"),
    [
        ("main (1).py", "import solver\n" + ECHO, "solver.py"),
        ("main (1).py", "__import__('sol' + 'ver')\n" + ECHO, "solver.py"),
        ("main (1).py", "from queue import ONE\n" + ECHO, "queue.py"),
        pytest.param("a.c", '#include "solver.c"\n' + ECHO_IN_C, "solver.c", marks=needs("gcc")),
        pytest.param("a.c", "#include <solver.h>\n" + ECHO_IN_C, "solver.h", marks=needs("gcc")),
        pytest.param("a.js", "require('./solver')", "solver.js", marks=needs("node")),
    ],
)
def test_a_loose_file_gets_no_mark_from_another(name, code, needed):
    written(f"class/{name}", code), written("class/lee.pdf", "")
    written(f"class/{needed}", "ONE = 1" if needed.endswith(".py") else "")
    cause = f"{name} needs {needed}, which may be a classmate's. Give each student a folder."
    assert scores("class")[name] == cause
    assert scores(f"class/{name}", "class/lee.pdf")[f"class/{name}"] == cause


def test_a_file_that_is_judged_alone_or_in_its_own_folder_has_its_modules():
    for student in ("kim", "lee"):
        written(f"{student}/a.py", "import b\n" + ECHO), written(f"{student}/b.py", "")
    assert scores("kim/a.py", "--csv", "marks.csv") == {"kim/a.py": 5}
    assert scores("kim/a.py", "lee/a.py") == {"kim/a.py": 5, "lee/a.py": 5}


def test_a_loose_file_that_can_do_without_another_has_its_mark():
    written("class/kim.py", "try: import debug\nexcept ImportError: pass\nimport queue\n" + ECHO)
    written("class/debug.py", "print('log')"), written("class/queue.py", "def (")
    assert scores("class")["kim.py"] == 5


def test_any_file_but_a_test_case_may_be_someones_work():
    code = "int main() { int d[] = {\n0, 0,\n1, -1\n}; }"
    work = dict.fromkeys(["park.txt", "lee.md", "yun.h", "1/jo.c.txt", "1/park.TXT"], code)
    work |= {"cho.txt": "20231234\nI sent it by mail", "han.class": "", "oh.html": "", "a.json": ""}
    work |= dict.fromkeys(["kim.cpp", "1/kim.cpp"], '#include "board.h"')
    rest = dict.fromkeys(["README.md", "board.h", "kim.o", "1/kim.cpp.o", "marks.csv"], code)
    rest |= dict.fromkeys(["2.in", "2.html", "cases/hard/3.in", "cases/4.txt"], "1\n5")
    rest |= {"input.txt": "예제 1\n1\n5", "1/notes.txt": "to do (soon)", "Thumbs.db": ""}
    for name, text in (work | rest).items():
        written(f"class/{name}", text, "utf-16")
    assert set(submissions([Path("class")])) == set(work)


def test_a_program_that_was_built_beside_its_source_gets_no_row():
    for name in ("kim", "kim.exe", "lee.exe", "list.ods"):
        written(f"class/{name}", "\0main(")
    written("class/kim.py", "def (")
    grade("class", "--csv", "marks.csv")
    assert list(marks()) == ["kim.py", "lee.exe"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep names as Unicode")
def test_a_name_in_cp949():
    for name, code in (("김하나", "print(0)"), ("이두리", "def (")):
        written(os.fsdecode(f"class/{name}.py".encode("cp949")), code)
    assert "\n김하나.py  WA" in grade("class", "--csv", "marks.csv").stdout
    assert (list(marks()), Path("김하나.py-fail-1.in").exists()) == (
        ["김하나.py", "이두리.py"],
        True,
    )
    assert (
        'File "이두리.py"' in json.loads(grade("class", "--json").stdout.splitlines()[1])["stderr"]
    )


@posix_only
@pytest.mark.parametrize("words", ["No space left on device", "File size limit exceeded"])
def test_a_lack_of_room_is_not_the_students_fault(tmp_path, words):
    script = f"#!/bin/sh\necho 'error writing to ./cc.s: {words}' >&2; exit 1"
    written("bin/gcc", script).chmod(0o755), written("class/a.c", "int main() {}")
    grade("class", "--csv", "marks.csv", env={"PATH": f"{tmp_path}/bin"})
    assert marks()["a.c"][0] == "ERR"


@pytest.mark.parametrize("has_whole_csv", [False, True])
def test_ctrl_c_keeps_the_finished_rows(monkeypatch, has_whole_csv):
    def interrupted(problem, student, *more, real=grading._grade):
        if student.path.name == "b.py":
            sys.stdout.flush()
            assert b"a.py  CE" in sys.stdout.buffer.getvalue()
            raise KeyboardInterrupt
        return real(problem, student, *more)

    for name in "abc":
        written(f"class/{name}.py", "def (")
    if has_whole_csv:
        written("marks.csv", "whole")
    monkeypatch.setattr(grading, "_grade", interrupted)
    done = grade("class", "--csv", "marks.csv", "--force")
    assert (done.returncode, "not graded: the last 2 solutions of 3" in done.stderr) == (130, True)
    found = marks("marks-partial-1.csv" if has_whole_csv else "marks.csv")
    assert [verdict for verdict, _ in found.values()] == ["CE", "ERR", "ERR"]
    assert found["c.py"][1].startswith("not graded")
    assert (Path("marks.csv").read_bytes() == b"whole") == has_whole_csv


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_csv_that_cannot_be_written_is_found_first():
    done = grade(written("a.py", "def ("), "--csv", "/proc/marks.csv")
    assert (done.returncode, done.stdout, "cannot be written" in done.stderr) == (2, "", True)
