"""The judge's options and output, and solutions that misbehave."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest
from helpers import COMMAND, hexstack, posix_only, stored_game, written

from hexstack._command.judge import judging
from hexstack._command.problems.spiral.judging import SpiralProblem
from hexstack._command.run import process as running
from hexstack._command.run.build import build
from hexstack._command.run.source import read_source

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite", "no_clues")

SILENT = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
CHILDREN = """
import subprocess, sys, time
for alone in (False, True):
    child = subprocess.Popen(
        [sys.executable, "-c", "import time; time.sleep(99)"], start_new_session=alone, **{streams}
    )
    with open({log!r}, "a") as log:
        print(child.pid, file=log)
"""


def report_on(code, *options, name="solution.py"):
    done = hexstack("judge", "spiral", written(name, code), "--json", "--shrink", 0, *options)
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
        ("f = open('log', 'w')\nwhile True: f.write('x' * 9999)", "RE", "32 MB to files"),
        ("for i in range(10**6): open(f'{i}', 'w').write('x' * 10**6)", "RE", "32 MB to files"),
        ("for i in 'ab': open(i, 'wb').truncate(20 << 20)\nprint(1)", "RE", "32 MB to files"),
        ("while True: pass", "TLE", "time limit"),
        ("import sys\nwhile True: sys.stderr.write('x' * 999)", "TLE", "time limit"),
    ],
)
def test_verdicts(code, verdict, cause):
    report = report_on(code, "-t", 0.5 if verdict == "TLE" else 60)
    assert (report["verdict"], report["input"], report["expected"]) == (verdict, "1\n1\n", "1\n")
    assert cause in report["cause"]
    assert len(report["stderr"]) < 20_000
    assert f" -t {0.5 if verdict == 'TLE' else 60} --replay " in report["replay"]


@pytest.mark.parametrize(
    ("name", "code", "tool"),
    [
        ("a.py", "def (", None),
        pytest.param("a.py", "x = " + "-" * 200_000 + "1", None, id="nested too deeply"),
        *(
            ("a.py", f"# coding: {name}\nprint(1)", None)
            for name in ("idna", "punycode", "hex", "undefined", "utf-16", "no-such")
        ),
        ("a.py", "# coding: unicode_escape\nprint(1)  # \\ud800", None),
        ("a.py", "print(1)\n" + "# a line\n" * 30 + "\0", None),
        ("a.c", "int main(void) { return true; }", "gcc"),
        ("a.js", "let (", "node"),
    ],
)
def test_compile_errors(name, code, tool):
    if tool and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    report = report_on(code, name=name)
    assert (report["verdict"], "rror" in report["stderr"]) == ("CE", True)
    assert (report["notes"], report["clues"]) == ([], [])


def test_standard_error_never_fails_a_run():
    noisy = written("a.py", "import sys; sys.stderr.write('debug ' * 10**6); print(' 1 \\r\\n')")
    assert hexstack("judge", "spiral", noisy, "--replay", written("one.in", "1 1")).returncode == 0


def test_the_report_saves_replays_and_shows_the_case():
    written("out/spiral-fail-1.out", "mine"), written("out/spiral-fail-2.html", "mine")
    name = "a; $(b) [c].py" if os.name == "posix" else "a&b(c).py"
    text = hexstack("judge", "spiral", written(name, "print(1)"), "--save", "out").stdout
    assert text.startswith("WA  ")
    assert Path("out/spiral-fail-1.out").read_text() == "mine"
    assert Path("out/spiral-fail-2.in").read_text() in text
    assert f"Expected: {Path('out/spiral-fail-2.out').read_text()}" in text
    replay, watch = (line.split("hexstack", 1)[1] for line in text.splitlines()[-2:])
    assert [by_shell(replay), by_shell(watch.removesuffix(" --open"))] == [1, 0]


def by_shell(arguments):
    return subprocess.run(f'"{sys.executable}" -m hexstack{arguments}', shell=True).returncode


def test_a_replayed_file_of_several_games_is_watched_by_its_number():
    written("two.in", f"{stored_game('carried-turn')}{stored_game('ends-1000-0')}")
    text = hexstack(
        "judge", "stacks", written("a.py", "input(); print(5)"), "--replay", "two.in"
    ).stdout
    assert 'print("move", turn, piece, row, column, file=' in text
    assert "    hexstack show stacks two.in --game 2 --turn 3-998\n" in text
    assert text.endswith("hexstack show stacks two.in --game 2 -o two.html --open\n")


def test_the_memory_limit(monkeypatch):
    monkeypatch.setattr(running, "_MOST_MEMORY", 100 << 20)
    report = report_on("import time; held = b'x' * (200 << 20); time.sleep(99)", "-t", 60)
    assert (report["verdict"], "of memory" in report["cause"]) == ("RE", True)


@posix_only
def test_death_by_a_signal():
    report = report_on("import os; os.kill(os.getpid(), 9)")
    assert (report["verdict"], "killed by signal 9" in report["cause"]) == ("RE", True)


@posix_only
def test_ctrl_c_in_a_compile_leaves_no_files(tmp_path):
    compiler = written(
        "bin/g++", f'#!/bin/sh\n: > "$TMPDIR/cc.s"; : > {tmp_path}/started; sleep 99'
    )
    compiler.chmod(0o755)
    os.mkdir("temp")
    env = os.environ | {
        "PATH": f"{tmp_path}/bin:{os.environ['PATH']}",
        "TMPDIR": f"{tmp_path}/temp",
    }
    process = subprocess.Popen([*COMMAND, "judge", "spiral", written("a.cpp", "")], env=env)
    while process.poll() is None and not os.path.exists("started"):
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert (process.wait(30), os.listdir("temp")) == (130, [])


@posix_only
def test_the_stand_in_for_javac_on_a_mac(tmp_path):
    written("bin/javac", "#!/bin/sh\necho Unable to locate a Java Runtime. >&2; exit 1").chmod(
        0o755
    )
    done = hexstack("judge", "spiral", written("a.java", ""), env={"PATH": f"{tmp_path}/bin"})
    assert (done.returncode, "is on PATH but does not run" in done.stderr) == (2, True)


def test_a_solutions_output_cannot_steer_the_terminal():
    code = "import sys; print('\\x1b[2J[red]'); print('why', file=sys.stderr)"
    text = hexstack("judge", "spiral", written("a.py", code), "--shrink", 0).stdout
    assert "Actual:   \\x1b[2J[red]\nStderr:   why\n" in text
    assert "Tile 1 gets resource 1." in text


def test_own_cases_run_first_and_the_solver_gives_their_answers(tmp_path):
    written("mine/a.TXT", f"예제 1\n{stored_game('exactly-four')}")
    written("mine/a.out", 77), written("mine/notes.txt", "to do")
    done = hexstack(
        "judge", "stacks", written("a.py", "print(77)"), "-d", "mine", "--json", "--shrink", 0
    )
    report = json.loads(done.stdout)
    assert (report["passed"], report["input"]) == (0, str(stored_game("exactly-four")))
    assert "a.out differs from the solver's answer" in done.stderr
    assert "skipped" in done.stderr


@posix_only
def test_a_command():
    command = shlex.join([*COMMAND, "solve", "spiral"]) + " | tr 5 4"
    done = hexstack("judge", "spiral", "-c", command, "--json", "--shrink", 0)
    assert json.loads(done.stdout)["input"] == "1\n5\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a SOLUTION file or -c"),
        (["a.py", "-c", "true"], "either a SOLUTION file or -c"),
        (["none.py"], "none.py: "),
        (["small.in"], "found the ending '.in'"),
        (["a b.ts"], "build it once, and judge the command that runs the result"),
        (["a.cpp"], "needs g++ or clang++ or c++, which is not on PATH"),
        (["-c", "no-such-program"], "could not start"),
        (["a.py", "--force"], "--force needs --csv"),
        (["a.py", "-t", "nan"], "found 'nan'"),
        (["a.py", "-d", "none"], "none: "),
        (["a.py", "-d", "."], "small.in: game 1: N, by the statement: found 1"),
    ],
)
def test_bad_usage(arguments, message):
    written("a b.ts", "")
    written("a.py", ""), written("a.cpp", ""), written("small.in", "1 1 0 1 1 1")
    done = hexstack("judge", "stacks", *arguments, env={"PATH": "nowhere"})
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


@pytest.mark.parametrize(
    ("streams", "ending", "verdict"),
    [({}, "", "WA"), (SILENT, "", "WA"), (SILENT, "time.sleep(99)", "TLE")],
)
def test_children_are_stopped(tmp_path, streams, ending, verdict):
    log = tmp_path / "children"
    code = CHILDREN.format(log=str(log), streams=streams) + ending
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        run = build(read_source(written("a.py", code)), Path(folder)).run("", 4 if ending else 60)
        running.kill_strays()
    assert (bool(run.stopped), survivors(log)) == (verdict == "TLE", [])


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGQUIT"])
def test_children_are_stopped_with_the_judge(tmp_path, stop):
    log = tmp_path / "children"
    solution = written("a.py", CHILDREN.format(log=str(log), streams={}) + "time.sleep(99)")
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


def test_a_replay_shows_its_trace_before_any_search_and_no_line_of_the_log(monkeypatch):
    def interrupt(*_):
        sys.stdout.flush()
        assert b"What should have happened" in sys.stdout.buffer.getvalue()
        raise KeyboardInterrupt

    monkeypatch.setattr(judging, "find_cause", interrupt)
    code = "import sys; input(); print('move 1 1 9 9\\nmine', file=sys.stderr); print(77)"
    case = written("a.in", stored_game("carried-turn"))
    done = hexstack("judge", "stacks", written("a.py", code), "--replay", case)
    assert (done.returncode, done.stdout.count("What should have")) == (130, 1)
    assert "Stderr:   mine\n" in done.stdout
    assert "<-- the first wrong move in the log" in done.stdout


def test_ctrl_c_while_shrinking_saves_the_case_and_prints_one_object(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(SpiralProblem, "shrink", interrupt)
    done = hexstack("judge", "spiral", written("a.py", "input(); print(1)"), "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"], report["interrupted"]) == (130, "WA", True)
    assert Path(report["saved"]).read_text() == report["input"] == "1\n2\n"


@posix_only
def test_a_second_ctrl_c_does_not_cut_the_clean_up_short(monkeypatch):
    cleaned = []

    def clean_up():
        signal.raise_signal(signal.SIGINT)
        cleaned.append(True)

    monkeypatch.setattr(SpiralProblem, "suite", lambda _: signal.raise_signal(signal.SIGINT))
    monkeypatch.setattr(judging, "kill_strays", clean_up)
    done = hexstack("judge", "spiral", written("a.py", "print(1)"))
    assert (done.returncode, cleaned) == (130, [True])
