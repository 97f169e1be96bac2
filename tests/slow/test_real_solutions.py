"""Whole judgings of real programs, in every language and with other compilers."""

import json
import os

import pytest
from helpers import hexstack, need_sanitizers, needs, posix_only, spawn, written
from programs import BOTTOM_ONLY, SOLUTIONS, STACKS, edited, judged

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
CPP = "#include <bits/stdc++.h>\n{}\nint main() {{ int n; std::cin >> n >> n; {} std::cout << n; }}"


def judge(problem, solution, *options):
    quick = ["--json", "--seed", 1, "--budget", 0.3, "--shrink", 1]
    done = hexstack("judge", problem, solution, *quick, *options)
    report = json.loads(done.stdout)
    assert done.returncode == (report["verdict"] != "AC")
    return report


@pytest.mark.parametrize(
    "name",
    [
        "stacks_lists.py",
        "spiral_dict.py",
        pytest.param("spiral_rings.c", marks=needs("gcc")),
        pytest.param("stacks_levels.cpp", marks=needs("g++")),
        pytest.param("stacks_strings.java", marks=needs("javac")),
    ],
)
def test_right_solutions_pass_with_no_note(name, tmp_path):
    solution = written(tmp_path / "내 풀이" / f"첫 번째 {name}", edited(name))
    report = judge(name.split("_")[0], solution)
    assert (report["verdict"], report["passed"] > 100, report["notes"]) == ("AC", True, [])
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [solution]


def test_each_problems_solution_fails_the_other():
    assert (
        judge("17780", written("a.py", edited("stacks_lists.py", BOTTOM_ONLY)))["verdict"] == "AC"
    )
    assert "BOJ 17837" in judge("17780", SOLUTIONS / "stacks_lists.py")["mistake"]


def test_a_known_mistake_in_words():
    solution = written("a.py", edited("stacks_lists.py", STACKS["end-of-turn"][1]))
    text = hexstack("judge", "stacks", solution, "--shrink", 1).stdout
    assert "It behaves as if it checked the height only at the end of a turn." in text
    assert "Turn 1\n  Piece 1 " in text


def test_a_hang_is_shrunk_and_the_case_still_hangs():
    solution = written(
        "a.py", edited("spiral_dict.py", ("q = r =", "while max(queries) > 25: pass\nq = r ="))
    )
    report = judge("spiral", solution, "-t", 1, "--shrink", 60)
    assert (report["verdict"], report["input"], report["repeats"]) == ("TLE", "1\n26\n", True)


@needs("javac")
@posix_only
def test_java_with_korean_names_in_the_c_locale():
    code = """package 연습; // public class Wrong
    class Helper { public static class Inner {} }
    public final class 풀이 {
        static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
        public static void main(String[] a) throws Exception {
            if (System.getProperty("ONLINE_JUDGE") == null) new java.io.FileReader("/a");
            System.out.print(deep(2000000) / 2000000);
        }
    }"""
    arguments = written("풀이.java", code, "cp949"), "--replay", written("one.in", "1 1")
    done = spawn("judge", "spiral", *arguments, env=os.environ | {"LC_ALL": "C"})
    assert done.stdout.startswith("AC  The solution passed 1 case")


@needs("g++", "javac")
def test_compile_errors_name_the_users_file():
    for name, code in (("mine.cpp", "int main( {"), ("mine.java", "class A {")):
        report = judged(name, code)
        assert (report["verdict"], f"{name}:1" in report["stderr"]) == ("CE", True)


@needs("g++")
def test_cpp20_is_tried_next():
    assert (
        judged("a.cpp", CPP.format("consteval int one() { return 1; }", "n *= one();"))["verdict"]
        == "AC"
    )


@needs("g++")
@pytest.mark.usefixtures("no_clues")
@pytest.mark.parametrize(
    ("before", "inside", "words"),
    [
        (
            "int reset(int &n) { n += 0; }",
            "if (n < 0) reset(n);",
            "line 2 may have undefined behaviour",
        ),
        ("", "std::vector<int> v; v.reserve(20000); v[n] = 1;", "line 3 uses an index outside"),
        ("", "int *a = new int[10000]; a[n] = 1;", "line 3 writes outside an allocated array"),
        (
            "int sign(int n) { if (n > 0) return 1; else if (n < 1) return 0; }",
            "n *= sign(n);",
            None,
        ),
    ],
)
def test_undefined_behaviour(before, inside, words):
    need_sanitizers()
    report = judged("a.cpp", CPP.format(before, inside))
    assert (report["verdict"], len(report["notes"])) == ("AC", bool(words))
    assert all(note.startswith(words) for note in report["notes"])


@needs("clang++-19")
@posix_only
def test_clang_with_libcxx_as_on_a_mac(tmp_path, monkeypatch):
    for name, clang in (("g++", "clang++-19 -stdlib=libc++"), ("gcc", "clang-19")):
        written(f"bin/{name}", f'#!/bin/sh\nexec {clang} "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    libcxx_only = "#ifndef _LIBCPP_VERSION\n#error\n#endif"
    assert judged("a.cpp", CPP.format(libcxx_only, 'std::system("pause");'))["verdict"] == "AC"
    assert judged("a.c", OLD_C)["verdict"] == "AC"


OLD_C = 'typedef int bool; five() { return 5; } main() { printf("%d", five()); return 0; }'


@pytest.mark.skipif(not os.environ.get("HEXSTACK_GCC15"), reason="HEXSTACK_GCC15 names no compiler")
def test_old_c_on_gcc_15(tmp_path, monkeypatch):
    written("bin/gcc", '#!/bin/sh\nexec "$HEXSTACK_GCC15" "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    assert judged("a.c", OLD_C)["verdict"] == "AC"


@needs("kotlinc")
def test_kotlin():
    code = """fun deep(n: Int): Int = if (n == 0) 0 else 1 + deep(n - 1) // 말
    fun main() { readLine(); println(readLine()!!.toInt() * deep(500000) / 500000) }"""
    report = judged("풀이.kt", code)
    assert (report["verdict"], report["notes"]) == ("AC", [])
    report = judged("mine.kt", "fun main( {")
    assert (report["verdict"], "mine.kt:1" in report["stderr"]) == ("CE", True)


@needs("clang++-19")
@posix_only
@pytest.mark.parametrize(
    ("inside", "words"),
    [
        ("v[n] = 1;", "uses an index outside a container"),
        ("n += 0 * v.back();", "takes an element"),
    ],
)
def test_libcxx_checks_its_containers(tmp_path, monkeypatch, inside, words):
    written("bin/g++", '#!/bin/sh\nexec clang++-19 -stdlib=libc++ "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    report = judged("a.cpp", CPP.format("", f"std::vector<int> v; v.reserve(20000); {inside}"))
    assert any(note.startswith(f"line 3 {words}") for note in report["notes"])
