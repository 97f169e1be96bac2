"""A class's marks, with stand-ins for the solutions. The suite is tiles 1 to 6."""

import json
import random
import shutil
from pathlib import Path

import pytest
from helpers import hexstack, written
from runners import ScriptRunner

from hexstack._command.judge import judging

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite", "stand_ins")
TILE = "def tile(n): return [0, 1, 2, 3, 4, 5, 2][min(n, 6)]\n"
READ = "input(); print(tile(int(input())))\n"
RIGHT, HALF_RIGHT = TILE + READ, "def tile(n): return min(n, 3)\n" + READ
NO_SOLUTION = {
    "a.out": "\0",
    "a.ans": "5",
    "a.in": "1\n5",
    "input.txt": "1\n5",
    "a.pdf": "%PDF",
    "a.zip": "PK",
    "a.xlsx": "PK",
    "README.md": "mine",
    "CMakeCache.txt": "",
    "CMakeLists.txt": "",
    "pyvenv.cfg": "",
}
# What a student may hand in, and its score.
WORKS = [
    ({"main.py": RIGHT}, 6),
    ({"a.py": HALF_RIGHT}, 3),
    ({"a.py": "print(0)"}, 0),
    ({"src/a.py": RIGHT}, 6),
    ({"main.py": "import solver\n" + READ, "solver.py": TILE}, 6),
    ({"a.py": "import b\n" + READ, "b.py": "import c", "c.py": TILE}, 6),
    ({"a.py": "import b", "b.py": "import a"}, 0),
    *(({name: text}, 0) for name, text in NO_SOLUTION.items()),
]
ADDITIONS = NO_SOLUTION | {
    "run_tests.py": "import main\nprint('ok')",
    "stress.py": "import a\nprint('ok')",
    "old.py": HALF_RIGHT,
    "copy.py": "import kim, lee, solver",
    "src/CMakeCache.txt": "",
    "tests/1.in": "1\n5",
    "notes/a.txt": "to do",
}


@pytest.fixture
def stand_ins(monkeypatch):
    monkeypatch.setattr(judging, "compiled", lambda s, _: ScriptRunner(s.text, s.path.parent))
    monkeypatch.setattr(judging, "kill_strays", lambda: None)


def graded(files, *options):
    """Each row's verdict and score."""
    shutil.rmtree("class", ignore_errors=True)
    for name, text in files.items():
        written(f"class/{name}", text)
    done = hexstack("judge", "spiral", "class", "--json", "--shrink", 0, "--clues", 0, *options)
    rows = map(json.loads, done.stdout.splitlines())
    return {row["file"]: (row["verdict"], row["passed"]) for row in rows}


def rows_of(student, rows):
    return {name: row for name, row in rows.items() if f"{name}/".startswith(student)}


def best(student, rows):
    return max(passed for _, passed in rows_of(student, rows).values())


def class_of_folders(rng):
    """The files, and the score of each student, who is known by the start of their paths."""
    above, sections = rng.choice(["", "HW1/"]), rng.choice([[""], ["A/", "B/"]])
    files, scores = {}, {}
    for section in sections:
        for name in rng.sample(["kim", "lee", "박", "2026001"], rng.randint(2, 3)):
            student = f"{above}{section}{name}/"
            work, scores[student] = rng.choice(WORKS)
            files |= {student + file: text for file, text in work.items()}
    return files, scores


def flat_class(rng):
    above, files, scores = rng.choice(["", "HW1/"]), {}, {}
    single_files = [(work, score) for work, score in WORKS if len(work) == 1]
    for number, (work, score) in enumerate([*WORKS[:2], *rng.sample(single_files, 4)]):
        ((file, text),) = work.items()
        student = f"{above}kim_{number}_"
        files[student + Path(file).name], scores[student] = text, score
    return files, scores


@pytest.mark.parametrize("make", [class_of_folders, flat_class])
@pytest.mark.parametrize("seed", range(12))
def test_every_student_is_in_the_table(make, seed):
    files, scores = make(random.Random(seed))
    rows = graded(files)
    assert {student: best(student, rows) for student in scores if rows_of(student, rows)} == scores


@pytest.mark.parametrize("seed", range(12))
def test_a_new_file_lowers_no_score_and_changes_no_classmates_rows(seed):
    rng = random.Random(seed)
    files, scores = class_of_folders(rng)
    before, student = graded(files), rng.choice(list(scores))
    for name in rng.sample(list(ADDITIONS), 6):
        files.setdefault(student + name, ADDITIONS[name])
        after = graded(files)
        assert best(student, after) >= best(student, before), name
        for other in scores.keys() - {student}:
            assert rows_of(other, after) == rows_of(other, before), name
        before = after


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"main.py": RIGHT, "check.py": "import main\nprint(0)"}, {"main.py": 6, "check.py": 0}),
        ({"a.py": "import b", "b.py": HALF_RIGHT}, {"a.py": 3, "b.py": 3}),
        ({"b.py": "import a\n" + READ, "a.py": "if 0: import b\n" + TILE}, {"b.py": 6}),
        ({"a.py": "import b\n" + READ, "b.py": "if 0: import a\n" + TILE}, {"a.py": 6}),
        ({"a.py": "import b", "b.py": "import a"}, {"b.py": 0}),
        ({"a.py": "import src", "src/b.py": "import a"}, {"src/b.py": 0}),
        ({"test_a.py": "import a", "a.py": TILE}, {"test_a.py": 0}),
        ({"CMakeLists.txt": "", "a.py": RIGHT, "b/CMakeCache.txt": "", "b/c.py": "1"}, {"a.py": 6}),
        ({"CMakeLists.txt": "", "b/CMakeCache.txt": "", "b/c.py": "1"}, {"b/c.py": 0}),
    ],
)
def test_a_helper_is_imported_and_passes_no_case(files, rows):
    found = graded({f"kim/{name}": text for name, text in files.items()} | {"lee/a.py": RIGHT})
    assert {name[4:]: passed for name, (_, passed) in rows_of("kim/", found).items()} == rows


@pytest.mark.parametrize("above", ["", "HW1/"])
@pytest.mark.parametrize(("classmate", "row"), [("lee.pdf", 6), ("lee/a.in", 6), ("kim/c.py", 0)])
def test_files_are_loose_only_in_a_folder_that_holds_everyone(above, classmate, row):
    files = {"kim/a.py": "import b\n" + READ, "kim/b.py": TILE, "kim/old.py": RIGHT, classmate: "1"}
    found = graded({above + name: text for name, text in files.items()})
    assert found[f"{above}kim/a.py"][1] == row


def test_a_helper_leaves_no_counterexample_and_does_not_fail_the_class():
    files = {"kim/a.py": "import b\n" + READ, "kim/b.py": TILE, "lee.py": RIGHT}
    assert graded(files) == {"kim/a.py": ("AC", 6), "lee.py": ("AC", 6)}
    done = hexstack("judge", "spiral", "class", "class/kim")
    assert (done.returncode, list(Path().glob("*.in"))) == (0, [])
    assert (done.stderr.count("b.py: another source uses it"), "not graded" in done.stderr) == (
        1,
        False,
    )


def test_the_folders_that_the_options_name_are_no_students():
    files = {"kim.py": RIGHT, "mine/1.in": "1\n5", "failed/a.py-fail-1.in": "1\n5"}
    assert list(graded(files)) == ["failed", "kim.py", "mine"]
    assert list(graded(files, "-d", "class/mine", "--save", "class/failed")) == ["kim.py"]
