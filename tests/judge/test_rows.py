"""Which rows a class's folder gives. A name that ends in a slash is an empty folder."""

from pathlib import Path

import pytest
from helpers import posix_only, written

from hexstack._command.cli.submissions import submissions

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def rows(files):
    """Without the files that would be helpers if they passed no case."""
    for name in files:
        if name.endswith("/"):
            Path("class", name).mkdir(parents=True)
        else:
            written(f"class/{name}", files[name] if isinstance(files, dict) else "x")
    return {name for name, one in submissions([Path("class")]).items() if not one.used_by}


@pytest.mark.parametrize("above", ["", "HW1/", "export/2026/HW1/", "data/"])
@pytest.mark.parametrize("sections", [[""], ["A/", "B/"]])
@pytest.mark.parametrize("below", ["", "attachments/", "Submission attachment(s)/"])
def test_every_student_has_one_row(above, sections, below):
    handed_in = {"kim": "a.c", "lee": "a.pdf", "박": "a.zip", "cho": "a.cp", "han": "a.out"}
    handed_in |= {"oh": "", "yun": "README.md", "bin": "report.hwp", "jo": "a.in"}
    students = {f"{above}{s}{name}": file for s in sections for name, file in handed_in.items()}
    found = rows([f"{student}/{below}{file}" for student, file in students.items()])
    assert found == {
        f"{student}/{below}{file}" if file in ("a.c", "a.zip") else student
        for student, file in students.items()
    }


# A file marked + gets a row. A line that starts with = names a folder that gets one.
LAYOUTS = {
    "loose files in sections": """
        +A/kim.py +A/lee.pdf +B/park.pdf +B/cho.docx +C/han.c +C/oh.c +C/yun.jpg +late.py""",
    "the teacher's own solution": "+A/solution.py +A/kim.py +A/lee.pdf +B/oh.c",
    "loose files in a folder": "+index.html +HW1/kim.py +HW1/lee.pdf",
    "files and folders in a section": "+A/main.py +A/kim/a.c +A/lee.pdf A/oh/ =A/oh +B/yun/a.c",
    "one student": "+kim/main.py kim/report.pdf kim/docs/a.png",
    "a section with one student": "+A/kim/a.c B/lee/attachments/a.pdf =B/lee",
    "reports": "+kim/main.py kim/설명.hwp +lee/b.py lee/b.pdf lee/report.pdf +oh/a.c oh/notes/a.md",
    "Moodle": """
        +Kim_1_assignsubmission_file_/a.c Kim_1_assignsubmission_file_/essay.pdf
        Lee_2_assignsubmission_onlinetext_/onlinetext.html =Lee_2_assignsubmission_onlinetext_""",
    "Canvas": "+submissions/kim_1_7_main.py +submissions/lee_LATE_2_8_report.pdf",
    "a flat download": """
        +kim_1_a.c kim_1_a.out kim_1_b.in +lee_2_a.out +oh_3_a.ans +yun_4_a.in +han_5_a.xlsx
        ._jo_6_a.c a.out 1.in 1.out 2.in marks.csv kim_1_a.c-fail-1.in kim_1_a.c-fail-1.out""",
    "the teacher's files with numbers": "+kim.c case_1_small.in marks_2026_03.csv +lee.out",
    "folders of cases": """
        cases/1.in cases/1.out +kim/a.c kim/mine/1.in kim/mine/1.out lee/1.in lee/1.out =lee
        +A/oh/a.c A/yun/1.in A/yun/1.out =A/yun""",
    "what tools leave with no project": """
        +kim/a.c kim/CMakeCache.txt lee/CMakeCache.txt =lee oh/pyvenv.cfg =oh
        +yun/src/a.c yun/CMakeCache.txt +han/b.c han/a.out""",
    "Sakai": """
        HW/grades.csv HW/kim/comments.txt HW/kim/timestamp.txt HW/kim/Feedback~Attachment(s)/
        +HW/kim/Submission~attachment(s)/a.c HW/kim/Submission~attachment(s)/essay.pdf
        HW/lee/comments.txt HW/lee/lee_submissionText.html HW/lee/Submission~attachment(s)/
        =HW/lee""",
    "Blackboard": """
        HW_kim_attempt_2026-03-02-10-00-00.txt +HW_kim_attempt_2026-03-02-10-00-00_a.py
        +HW_lee_attempt_2026-03-02-10-00-00.txt""",
    "GitHub Classroom": """
        hw/hw-kim/.git/hooks/a.py hw/hw-kim/LICENSE +hw/hw-kim/src/a.c hw/hw-kim/tests/1.in
        hw/hw-lee/README.md hw/hw-lee/tests/1.in hw/hw-lee/src/ =hw/hw-lee""",
    "Visual Studio": """
        kim/P.sln +kim/P/P.cpp kim/P/P.vcxproj kim/P/P.vcxproj.user kim/P/x64/Debug/P.tlog/a.tlog
        kim/x64/Debug/P.exe lee/P.sln lee/x64/Debug/P.exe =lee""",
    "a Mac": "+kim/a.c kim/a.out kim/a.dSYM/Contents/Info.plist kim/스크린샷~1.png +lee.c",
    "Maven": """
        kim/pom.xml +kim/src/main/java/a/Main.java kim/src/main/resources/ kim/src/test/java/
        kim/target/classes/a/Main.class kim/target/maven-status/a.lst +lee.c""",
    "environments": """
        env/pyvenv.cfg env/bin/a.py +kim/a.py kim/py311/pyvenv.cfg kim/py311/Lib/site-packages/a.py
        lee/pyvenv.cfg lee/lib/b.py +lee/a.py oh/pyvenv.cfg oh/Scripts/b.py +oh/src/a.py
        yun/env/pyvenv.cfg yun/env/bin/a.py =yun""",
    "CMake": """
        +kim/a.c kim/CMakeLists.txt kim/cmake-build-debug/CMakeCache.txt kim/cmake-build-debug/b.c
        +lee/a.c lee/CMakeLists.txt lee/CMakeCache.txt lee/CMakeFiles/id.c lee/Makefile""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    names = [name.replace("~", " ") for name in LAYOUTS[layout].split()]
    found = rows([name.lstrip("+") for name in names if name[0] != "="])
    assert found == {name[1:] for name in names if name[0] in "+="}


@pytest.mark.parametrize("classmates", [{}, {"lee/helper.py": ""}])
@pytest.mark.parametrize(
    ("solutions", "helpers"),
    [
        ({"main.py": "import os, helper as h"}, {"helper.py": "from b import *", "b.py": ""}),
        ({"main.py": "import a"}, {"a.py": "import b", "b.py": "import a"}),
        ({"main.py": "from 판 import (\n a,\n b)"}, {"판/__init__.py": "", "판/b.py": ""}),
        (
            {"main.py": "import p.a"},
            {"p/a.py": "from . import b; import c", "p/b.py": "", "c.py": ""},
        ),
        ({"src/a.c": '#include "../lib/b.c"'}, {"lib/b.c": ""}),
        ({"a.cpp": '# include "b.cpp"'}, {"b.cpp": ""}),
        ({"a.js": "const b = require('./b')"}, {"b.js": ""}),
        ({"Main.java": "import game.Piece;"}, {"game/Piece.java": ""}),
        ({"a.py": "import a"}, {}),
        ({"a.py": "import queue"}, {"queue.py": ""}),
        ({"a.py": "from b import c", "c.py": "", "b.c": ""}, {}),
        ({"a.py": "# import b\n'import b'", "b.py": "# coding: no-such"}, {}),
        ({"a.c": '// #include "b.c"\nchar *s = "b.c";', "b.c": ""}, {}),
    ],
)
def test_which_files_may_be_helpers(solutions, helpers, classmates):
    files = {f"kim/{name}": text for name, text in (solutions | helpers).items()}
    assert rows(files | classmates) == {*(f"kim/{name}" for name in solutions), *classmates}


def test_a_second_solution_beside_main_does_not_make_a_section():
    files = {"kim/main.py": "import a", "kim/old.py": "", "lee/b.py": ""}
    assert rows(files | {"kim/a.py": ""}) == set(files)


@pytest.mark.parametrize("above", ["", "HW1/"])
def test_no_classmate_takes_a_row_away(above):
    files = {"kim.py": "import lee, oh.main", "lee.py": "", "oh/main.py": "", "cho.py": ""}
    files |= {"A/han/a.c": '#include "../yun/a.c"', "A/yun/a.c": ""}
    files |= {"B/an.py": "import bae", "B/bae.py": "", "B/choi.py": ""}
    files = {above + name: text for name, text in files.items()}
    assert rows(files) == set(files)


@posix_only
def test_a_link_to_a_folder_gets_a_row_and_is_not_followed():
    written("class/A/kim/a.c", "")
    Path("class/A/lee").symlink_to("..")
    assert rows(["B/oh.c"]) == {"A/kim/a.c", "A/lee", "B/oh.c"}


def test_the_teachers_own_folder_gets_no_row_however_its_path_is_spelt():
    written("class/kim.py", "x"), written("class/lee.py", "x"), written("class/mine/1.in", "1 5")
    for own in (Path("class/mine").absolute(), Path("class/../class/mine")):
        assert list(submissions([Path("class")], own, None)) == ["kim.py", "lee.py"]
