"""The judge's options and output, and solutions that misbehave."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from helpers import COMMAND, hexstack, stored_game
from programs import SOLUTIONS, STACKS, edited

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and a shell")
CHILDREN = """
import subprocess, sys, time
for alone in (False, True):
    child = subprocess.Popen(
        [sys.executable, "-c", "import time; time.sleep(99)"], start_new_session=alone, **{streams}
    )
    with open({log!r}, "a") as log:
        print(child.pid, file=log)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(code, name="solution.py"):
    with open(name, "w", encoding="utf-8") as file:
        file.write(code)
    return name


def report_on(code, *options, name="solution.py"):
    done = hexstack("judge", "spiral", written(code, name), "--json", "--shrink", 0, *options)
    assert done.returncode == 1
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("code", "verdict", "cause"),
    [
        ("", "WA", "wrong answer"),
        ("print(1, 1)", "WA", "wrong answer"),
        ("import sys; sys.stdout.buffer.write(bytes(range(256)))", "WA", "wrong answer"),
        ("while True: print('1' * 999)", "WA", "more than 1 MB"),
        ("print(1); raise SystemExit(3)", "RE", "status 3"),
        ("while True: pass", "TLE", "time limit"),
        ("import sys\nwhile True: sys.stderr.write('x' * 999)", "TLE", "time limit"),
    ],
)
def test_verdicts(code, verdict, cause):
    report = report_on(code, "-t", 1)
    assert (report["verdict"], report["input"], report["expected"]) == (verdict, "1\n1\n", "1\n")
    assert cause in report["cause"]
    assert len(report["stderr"]) < 20_000


def test_a_hang_is_shrunk_and_the_case_still_hangs():
    code = (SOLUTIONS / "spiral_dict.py").read_text() + "while max(queries) > 25: pass"
    report = report_on(code, "-t", 1, "--shrink", 30)
    assert (report["verdict"], report["input"], report["repeats"]) == ("TLE", "1\n26\n", True)


@pytest.mark.parametrize(
    ("name", "code", "tool"),
    [("a.py", "def (", None), ("a.cpp", "int main( {", "g++"), ("a.java", "class A {", "javac")],
)
def test_compile_errors(name, code, tool):
    if tool and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    report = report_on(code, name=name)
    assert (report["verdict"], "rror" in report["stderr"]) == ("CE", True)


@pytest.mark.skipif(not shutil.which("javac"), reason="javac is not installed")
def test_java_in_a_package_with_another_class_name_and_cp949_comments(tmp_path):
    code = """package 연습; // public class Wrong
    class Helper { public static class Inner {} }
    public final class Solution { public static void main(String[] a) { System.out.print(1); } }"""
    (tmp_path / "x.java").write_bytes(code.replace("연습;", "boj; /* 연습 */").encode("cp949"))
    done = hexstack("judge", "spiral", "x.java", "--replay", written("1 1", "one.in"))
    assert done.stdout.startswith("AC  The solution passed 1 case")


def test_standard_error_never_fails_a_run():
    noisy = written("import sys; sys.stderr.write('debug ' * 10**6); print(' 1 \\r\\n')")
    assert hexstack("judge", "spiral", noisy, "--replay", written("1 1", "one.in")).returncode == 0


def test_a_failure_that_does_not_repeat_is_said_to_be_so(tmp_path):
    code = f"import os\ntry: os.mkdir({str(tmp_path / 'once')!r})\nexcept OSError: print(1)"
    report = report_on(code, "-j", 1)
    assert (report["verdict"], report["repeats"]) == ("WA", False)


def test_the_report_saves_replays_and_shows_the_case(tmp_path):
    (tmp_path / "stacks-fail-1.out").write_text("mine")
    solution = edited(tmp_path, "stacks_lists.py", STACKS["end-of-turn"][1]).rename(
        "a; $(b) [c].py"
    )
    text = hexstack("judge", "stacks", solution, "--shrink", 1).stdout
    assert text.startswith("WA  ")
    assert "It behaves as if it checked the height only at the end of a turn." in text
    assert "Turn 1\n  Piece 1 " in text
    assert (tmp_path / "stacks-fail-1.out").read_text() == "mine"
    assert (tmp_path / "stacks-fail-2.in").read_text() in text
    assert f"Expected: {(tmp_path / 'stacks-fail-2.out').read_text()}" in text
    replay, watch = (shlex.split(line)[2:] for line in text.splitlines()[-2:])
    assert hexstack(*replay).returncode == 1
    assert watch.pop() == "--open"
    assert hexstack(*watch).stdout == "Wrote stacks-fail-2.html\n"


def test_a_solutions_output_cannot_steer_the_terminal():
    code = "import sys; print('\\x1b[2J[red]'); print('why', file=sys.stderr)"
    text = hexstack("judge", "spiral", written(code), "--shrink", 0).stdout
    assert "Actual:   \\x1b[2J[red]\nStderr:   why\n" in text
    assert "Tile 1 gets resource 1." in text


def test_own_cases_run_first_and_the_solver_gives_their_answers(tmp_path):
    (tmp_path / "mine").mkdir()
    written(f"예제 1\n{stored_game('exactly-four')}", "mine/a.in")
    written("77", "mine/a.out")
    done = hexstack("judge", "stacks", written("print(77)"), "-d", "mine", "--json", "--shrink", 0)
    report = json.loads(done.stdout)
    assert (report["passed"], report["input"]) == (0, str(stored_game("exactly-four")))
    assert "a.out differs from the solver's answer" in done.stderr


@posix_only
def test_a_command():
    command = shlex.join([*COMMAND, "solve", "spiral"]) + " | tr 5 4"
    done = hexstack("judge", "spiral", "-c", command, "--json")
    assert json.loads(done.stdout)["input"] == "1\n5\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a SOLUTION file or -c"),
        (["a.py", "-c", "true"], "either a SOLUTION file or -c"),
        (["none.py"], "none.py: No such file"),
        (["small.in"], "found the ending '.in'"),
        (["a.cpp"], "needs g++ or clang++ or c++, which is not on PATH"),
        (["-c", "no-such-program"], "could not start"),
        (["a.py", "-t", "nan"], "found 'nan'"),
        (["a.py", "-d", "none"], "none: No such file"),
        (["a.py", "-d", "."], "small.in: game 1: N, by the statement: found 1"),
    ],
)
def test_bad_usage(arguments, message):
    written("", "a.py"), written("", "a.cpp"), written("1 1 0 1 1 1", "small.in")
    done = hexstack("judge", "stacks", *arguments, env=os.environ | {"PATH": "nowhere"})
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def survivors(log):
    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = list(map(int, log.read_text().split()))
    assert pids
    for _ in range(100):
        if not (pids := list(filter(is_alive, pids))):
            break
        time.sleep(0.05)
    return pids


@pytest.mark.parametrize("streams", [{}, dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)])
@pytest.mark.parametrize(("ending", "verdict"), [("", "WA"), ("time.sleep(99)", "TLE")])
def test_children_are_stopped(tmp_path, streams, ending, verdict):
    log = tmp_path / "children"
    report = report_on(CHILDREN.format(log=str(log), streams=streams) + ending, "-t", 1)
    assert (report["verdict"], survivors(log)) == (verdict, [])


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_children_are_stopped_with_the_judge(tmp_path, stop):
    log = tmp_path / "children"
    solution = written(CHILDREN.format(log=str(log), streams={}) + "time.sleep(99)")
    process = subprocess.Popen([*COMMAND, "judge", "spiral", solution], stderr=subprocess.PIPE)
    while process.poll() is None and not (log.exists() and len(log.read_text().split()) > 1):
        time.sleep(0.05)
    process.send_signal(getattr(signal, stop))
    assert process.communicate(timeout=30)[1] == b"hexstack: interrupted\n"
    assert (process.returncode, survivors(log)) == (130, [])


@posix_only
def test_a_closed_pipe_does_not_hide_the_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    arguments = ["judge", "spiral", "-c", f"{shlex.quote(sys.executable)} -c pass"]
    done = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
