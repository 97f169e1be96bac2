"""Solutions as students keep them. Tile n has resource n up to 5, so these echo their query."""

import json
import os
import shutil
import sys

import pytest
from helpers import hexstack, need_sanitizers, needs, posix_only, written
from programs import edited, judged

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite", "no_clues")
PYTHON = "import os, sys\n{}\ninput(); print(input())"
C = '#include <stdio.h>\nint main(void) {{ int n;\n{}\nscanf("%*d %d", &n); printf("%d", n); }}'


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("sys.stdin = open('예제/input.txt')", "line 2 reads 예제/input.txt, so each case was put"),
        ("sys.stdin = open(os.path.dirname(__file__) + '/in%d' % 7)", "line 2 reads in7"),
        ("# sys.stdin = open('input.txt')", None),
        ("if os.path.exists('input.txt'): sys.stdin = open('input.txt')", None),
        ("os.system('pause')", None),
    ],
)
def test_named_files(line, note):
    report = judged("a.py", PYTHON.format(line))
    assert (report["verdict"], len(report["notes"])) == ("AC", bool(note))
    assert all(said.startswith(note) for said in report["notes"])
    assert sorted(os.listdir()) == ["a.py", "one.in"]


def test_nothing_is_written_outside_the_runs_folder(tmp_path):
    for path in (str(tmp_path / "input.txt"), "../input.txt"):
        solution = written("a.py", PYTHON.format(f"sys.stdin = open({path!r})"))
        text = hexstack("judge", "spiral", solution, "--save", "out").stdout
        assert f"Note: line 2 reads {path}, which is outside" in text
        assert (text[:2], "What should have happened" in text) == ("RE", False)
    assert sorted(os.listdir()) == ["a.py", "out"]


def test_parallel_runs_do_not_share_the_file():
    code = PYTHON.format("import time; time.sleep(0.1); sys.stdin = open('input.txt')")
    done = hexstack("judge", "spiral", written("a.py", code), "-j", 5, "--shrink", 0, "--json")
    assert json.loads(done.stdout)["passed"] == 5


def test_output_to_a_file_and_a_module_beside_the_solution():
    written("mine/helper.py", "NAME = 'output'"), written("mine/random.py", "broken (")
    code = "import helper, sys; sys.stdout = open(helper.NAME, 'w')\n" + edited("spiral_dict.py")
    on_import, on_output = judged("mine/a.py", code)["notes"]
    assert ("imports helper" in on_import, "written to a file" in on_output) == (True, True)
    assert judged("mine/b.py", PYTHON.format("import random"))["verdict"] == "AC"


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_python_from_a_korean_editor(encoding):
    report = judged("풀이.py", PYTHON.format("말 = '옮기기'"), encoding=encoding)
    assert (report["verdict"], encoding.upper() in report["notes"][0]) == ("AC", True)


@needs("gcc")
def test_c_with_every_habit_at_once():
    habits = (
        'freopen("input.txt", "r", stdin); system("pause"); /* 말 */\n'
        "typedef enum { false, true } bool; volatile char big[200000000];\n"
        'for (n = 199999999; n > 0; n -= 4096) big[n] = 1; scanf_s("");'
    )
    report = judged("풀이.c", C.format(habits), encoding="utf-16")
    assert report["verdict"] == "AC"
    assert [note[:20] for note in report["notes"]] == [
        "line 3 reads input.t",
        "line 5 calls scanf_s",
        "The source is saved ",
    ]


@needs("gcc")
def test_an_overrun_that_passes_by_luck():
    need_sanitizers()
    overrun = 'static int laid[2][5000]; scanf("%d %d", &n, &n);\nlaid[0][n] = 1; rewind(stdin);'
    report = judged("a.c", C.format(overrun))
    assert report["verdict"] == "AC"
    (note,) = report["notes"]
    assert note.startswith("line 4 writes outside `laid`")
    assert note.endswith("(tile 10000).")


@needs("gcc")
def test_an_overrun_on_another_case_does_not_pass_for_the_cause():
    need_sanitizers()
    overrun = 'static int laid[2][5000]; scanf("%d %d", &n, &n);\nlaid[0][n] = 1; rewind(stdin);'
    note = judged("a.c", C.format(overrun), case="1 6")["notes"][-1]
    assert "on another case" in note
    assert note.endswith("(tile 10000), and not on the case above.")


@needs("node")
def test_javascript():
    code = "// 말\n"
    code += "console.log(require('fs').readFileSync({}).toString().split(/\\s+/)[1]);"
    assert judged("a.js", code.format("'/dev/stdin'"))["notes"] == []
    report = judged("a.js", code.format("__dirname + '/input.txt'"))
    assert (report["verdict"], report["notes"][0][:22]) == ("AC", "line 2 reads input.txt")


@needs("node")
def test_node_under_jupyter_and_where_the_stack_limit_cannot_be_set(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setitem(sys.modules, "resource", None)
    code = "const deep = (n) => (n ? 1 + deep(n - 1) : 0); console.log(deep(30000) / 6000);"
    assert judged("a.js", code)["verdict"] == "AC"


def test_a_file_in_the_current_folder_is_not_taken_for_node(monkeypatch):
    for name in ("node", "node.js"):
        written(name, "").chmod(0o755)
    done = hexstack("judge", "spiral", "node.js", env={"PATH": ".", "PATHEXT": ".EXE;.JS"})
    assert (done.returncode, "is not on PATH" in done.stderr) == (2, True)


@needs("javac")
@posix_only
def test_java_is_the_compilers_own_and_must_be_main(tmp_path, monkeypatch):
    written("old/java", "#!/bin/sh\nexit 1").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/old:{os.environ['PATH']}")
    code = "package a;\nclass B { public static void main(String[] a) { System.out.print(5); } }"
    report = judged("B.java", code)
    assert report["verdict"] == "AC"
    assert [note[:24] for note in report["notes"]] == [
        "line 1 names a package, ",
        "The class with `main` is",
    ]


OTHER_MAIN = 'class A { static int main() { return "([Ljava/lang/String;)V".length(); } }'


@needs("javac")
@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("class Main { static final public void main(final String... a) { FIVE } }", "AC"),
        ("interface Main { static void main(String[] a) { FIVE } }", "AC"),
        ("class A { public static void main(String[] a) { FIVE } } class Main extends A {}", "AC"),
        ("class Class {} class Main { public static void main(String a[]) { FIVE } }", "AC"),
        ("class Main { int main; void main(int n) { FIVE } }", "CE"),
        ("class Main { public static int main(String[] a) { FIVE return 0; } }", "CE"),
        ("class Main { public static void main(String a) { A.main(); } }" + OTHER_MAIN, "CE"),
    ],
)
def test_what_every_java_takes_for_main(code, verdict):
    report = judged("a.java", code.replace("FIVE", "System.out.print(5);"))
    assert (report["verdict"], report["notes"]) == (verdict, [])


@pytest.mark.skipif(not os.environ.get("HEXSTACK_JDK25"), reason="HEXSTACK_JDK25 names no folder")
@pytest.mark.parametrize(
    "code",
    [
        "public class Main { static void main() { IO.print(5); } }",
        "class A { int main; } class B { void main(String[] words) { IO.print(5); } }",
        "class Main { public void main(String[] a) { IO.print(5); } }\n"
        "class Old { public static void main(String[] a) {} }",
        "public record Tile(int n) {}\nvoid main() { IO.print(new Tile(5).n()); }",
    ],
)
def test_the_new_forms_of_main_in_java_25(monkeypatch, code):
    monkeypatch.setenv("PATH", os.environ["HEXSTACK_JDK25"], prepend=os.pathsep)
    report = judged("풀이.java", code)
    (note,) = report["notes"]
    assert (report["verdict"], "would refuse this form of `main`" in note) == ("AC", True)


@needs("gcc")
@posix_only
def test_a_sanitizer_that_hangs_at_its_start_is_tried_briefly(tmp_path, monkeypatch):
    need_sanitizers()
    log = tmp_path / "starts"
    hang = f'__attribute__((constructor)) void hang() {{ system("echo >> {log}"); sleep(999); }}'
    script = f"""#!/bin/sh
case "$*" in *fsanitize*) set -- "$@" {written(tmp_path / "hang.c", hang)};; esac
exec {shutil.which("gcc")} "$@"
"""
    written("bin/gcc", script).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    assert judged("a.c", C.format(""), "-j", 1)["notes"] == []
    assert log.read_text() == "\n"


@needs("g++")
def test_a_name_that_cpp17_took_compiles_as_cpp14():
    code = "#include <vector>\n#include <cstdio>\nusing namespace std;\nint size;\n"
    report = judged("a.cpp", code + 'int main() { scanf("%*d %d", &size); printf("%d", size); }')
    note = "It compiles only up to C++14. Submit it as C++14, or rename `size`."
    assert (report["verdict"], report["notes"]) == ("AC", [note])


@needs("g++")
def test_an_error_deep_in_a_template_is_shown_with_its_line():
    code = "#include <algorithm>\nstruct P {} p[2];\nint main() {\n  std::sort(p, p + 2);\n}"
    text = hexstack("judge", "spiral", written("a.cpp", code)).stdout
    error, line = text.partition("The first error:\n")[2].splitlines()
    assert ("error:" in error, line) == (True, "It comes from line 4: std::sort(p, p + 2);")


@needs("gcc")
def test_a_header_beside_the_solution_replaces_no_standard_one():
    written("stdio.h", "#error a classmate's"), written("mine.h", "")
    code = '#include "stdio.h"\n#include "mine.h"\n' + C.format("")
    assert judged("a.c", code)["verdict"] == "AC"


@needs("gcc")
def test_a_link_error_names_what_is_missing():
    solution = written("a.c", C.format("int lay(void); lay();"))
    assert "link error: `lay` is not defined" in hexstack("judge", "spiral", solution).stdout


@needs("gcc", "g++")
@pytest.mark.parametrize(
    ("line", "verdict"),
    [("delete new int;", "AC"), ("int new, class;", "AC"), ("delete new int; lay();", "CE")],
)
def test_a_capital_c_is_cpp_or_else_c(line, verdict):
    report = judged("a.C", C.format(line))
    assert (report["verdict"], report["notes"]) == (verdict, [])
    assert "undeclared (first use" not in report.get("stderr", "")  # GCC's words for C


@needs("javac")
def test_korean_names_in_javas_messages(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    code = """public class 풀이 {{ static class 풀이판 {{ static void 놓기() {{ {} }} }}
        public static void main(String[] a) {{ 풀이판.놓기(); }} }}"""
    crash = judged("내것.java", code.format("throw new Error();"), "--clues", 0)["stderr"]
    assert "at 풀이$풀이판.놓기(내것.java:1)\n\tat 풀이.main(내것.java:2)" in crash
    assert "to 풀이판" in judged("내것.java", code.format("풀이판 a = 1;"))["stderr"]


@posix_only
def test_kotlin_passes_over_a_macs_stand_in_for_java(tmp_path):
    for name, script in {
        "bin/kotlinc": "",
        "bin/java": "echo Unable to locate a Java Runtime. >&2; exit 1",
        "jdk/bin/java": "echo 5",
    }.items():
        written(name, f"#!/bin/sh\n{script}").chmod(0o755)
    command = "judge", "spiral", written("a.kt", "fun"), "--replay", written("one.in", "1 5")
    done = hexstack(*command, env={"PATH": f"{tmp_path}/bin"})
    assert (done.returncode, "JAVA_HOME names no other JDK" in done.stderr) == (2, True)
    done = hexstack(*command, env={"PATH": f"{tmp_path}/bin", "JAVA_HOME": f"{tmp_path}/jdk"})
    assert done.stdout.startswith("AC")
