"""Pipes that pause or close, disks that fill, and lines that never end."""

import errno
import os
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from helpers import COMMAND, hexstack, posix_only, stored_game, written

from hexstack._command import streams
from hexstack._command.cli import judge

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
has_dev_full = pytest.mark.skipif(
    os.name != "posix" or not os.path.exists("/dev/full"), reason="needs /dev/full"
)


def shell(line):
    """In the line, "$@" is the hexstack command."""
    command = ["sh", "-c", line, "sh", *COMMAND]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "Traceback" not in done.stderr
    return done


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return open(writer, "wb")


@posix_only
@pytest.mark.parametrize("start", [b"", b"1\n1"])
def test_a_pause_in_a_non_blocking_pipe_is_no_end(start):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, start)
    process = subprocess.Popen([*COMMAND, "solve", "spiral"], stdin=reader, stdout=subprocess.PIPE)
    time.sleep(1)
    os.write(writer, b"1\n100\n".removeprefix(start))
    os.close(writer)
    os.close(reader)
    assert process.communicate(timeout=60)[0] == b"5\n"


@pytest.mark.parametrize(
    ("problem", "start", "rest"),
    [("stacks", b"999 4 ", b"0 "), ("stacks", b"", b"\0"), ("spiral", b"1\n", b" ")],
)
def test_an_endless_line_is_refused_early(problem, start, rest):
    pipes = dict.fromkeys(["stdin", "stderr"], subprocess.PIPE)
    process = subprocess.Popen([*COMMAND, "solve", problem], bufsize=0, **pipes)
    sent = []

    def feed():
        try:
            process.stdin.write(start)
            while sum(sent) < 50_000_000:
                sent.append(process.stdin.write(rest * 50_000))
        except OSError:
            pass
        process.stdin.close()

    feeder = threading.Thread(target=feed)
    feeder.start()
    message = process.stderr.read().decode()
    feeder.join()
    assert (process.wait(), sum(sent) < 5_000_000) == (2, True)
    assert message.startswith(f"hexstack: line {start.count(10) + 1}: ")


@has_dev_full
@pytest.mark.parametrize("stderr", ["2>/dev/full", "2>&-"])
def test_a_bad_standard_error_loses_nothing(stderr):
    written("a.in", "Input\n1\n100\n")
    done = shell(f'"$@" solve spiral a.in {stderr}')
    assert (done.returncode, done.stdout) == (0, "5\n")
    assert shell(f'"$@" solve stacks a.in {stderr}').returncode == 2
    assert shell(f'"$@" solve chess {stderr}').returncode == 2


@has_dev_full
def test_the_marks_are_written_though_standard_output_fails():
    written("class/a.py", "def ("), written("class/b.py", "def (")
    done = shell('"$@" judge spiral class --csv marks.csv >/dev/full')
    assert (done.returncode, Path("marks.csv").read_text().count(",CE,")) == (2, 2)
    assert done.stderr.startswith("hexstack: standard output: ")


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["solve spiral a.in", "gen spiral --seed 1"])
def test_output_that_is_cut_short_is_no_success(command, unbuffered):
    written("a.in", "1000\n" + "7\n" * 1000)
    written("out", "." * 500)  # so that the limit is reached in the middle of the last write
    settings = f"PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED={unbuffered}"
    limited = "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (501, 501)); "
    start = shlex.join([sys.executable, "-c", limited + "os.execv(sys.argv[1], sys.argv[1:])"])
    done = shell(f'{settings} {start} "$@" {command} >>out')
    assert (done.returncode, done.stderr) == (2, "hexstack: standard output: File too large\n")


def test_unbuffered_output_is_the_same_as_buffered():
    written("한.in", "0\n")
    printed = [
        subprocess.run(
            [*COMMAND, "validate", "spiral", "한.in"],
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONIOENCODING": "ascii"},
            capture_output=True,
        ).stdout
        for unbuffered in ("", "1")
    ]
    assert printed[0] == printed[1]
    assert rb"\ud55c.in" in printed[1]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_closed_pipe_keeps_the_exit_status(stream):
    with closed_pipe() as pipe:
        for names, status in (([written("a.in", "0\n")], 1), (["none.in", "a.in"], 2)):
            command = [*COMMAND, "validate", "spiral", *names]
            assert subprocess.run(command, **{stream: pipe}).returncode == status


def refuse(*_, **__):
    raise OSError(errno.EINVAL, "Invalid argument")


@pytest.fixture
def windows_errors(monkeypatch):
    monkeypatch.setattr(streams, "_CLOSED_PIPE", (errno.EPIPE, errno.EINVAL))


@pytest.mark.usefixtures("windows_errors")
@pytest.mark.parametrize("solution", [["a.py"], ["-c", "a"], ["a.py", "--csv", "marks.csv"]])
def test_a_program_that_windows_blocks_is_no_closed_pipe(monkeypatch, solution):
    written("a.py", "print(1)")
    monkeypatch.setattr(subprocess, "Popen", refuse)
    done = hexstack("judge", "spiral", *solution)
    assert done.returncode == (1 if "--csv" in solution else 2)
    assert "could not start" in done.stdout + done.stderr


@pytest.mark.usefixtures("windows_errors")
def test_a_read_that_fails_is_no_closed_pipe(monkeypatch):
    monkeypatch.setattr(streams._Waiting, "readinto", refuse)
    done = hexstack("solve", "spiral")
    assert (done.returncode, done.stderr) == (2, "hexstack: standard input: Invalid argument\n")


@pytest.mark.usefixtures("windows_errors")
def test_a_judging_that_a_closed_pipe_cuts_short_is_no_success(monkeypatch):
    monkeypatch.setattr(judge, "run", lambda _: sys.stdout._call(refuse))
    monkeypatch.setattr(streams, "discard", lambda _: None)
    done = hexstack("judge", "spiral")
    assert (done.returncode, done.stderr) == (2, "")


@pytest.mark.parametrize(
    ("command", "status"), [("gen spiral --seed 1", 0), ("show spiral 7", 0), ("judge spiral .", 1)]
)
def test_a_closed_pipe_gets_no_message(command, status):
    written("a.py", "def (")
    with closed_pipe() as pipe:
        done = subprocess.run([*COMMAND, *command.split()], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (status, b"")


@posix_only
def test_closed_standard_output():
    done = shell('"$@" gen stacks >&-')
    assert (done.returncode, "standard output closed" in done.stderr) == (2, True)
    assert shell('echo 0 | "$@" validate spiral --icpc >&-').returncode == 43


@posix_only
def test_no_temporary_folder_has_room():
    written("a.py", "print(1)")
    done = shell('ulimit -f 0; PYTHONDONTWRITEBYTECODE=1 "$@" judge spiral a.py')
    assert (done.returncode, "TMPDIR" in done.stderr, "[" in done.stderr) == (2, True, False)


@posix_only
def test_a_write_that_fails_leaves_all_as_it_was(tmp_path):
    page = written("k.html", "mine")
    written("a.in", stored_game("ends-1000-0"))
    for arguments, name in [
        ("show stacks a.in -o k.html --force", "k.html"),
        ("gen spiral --suite deep/suite", ".in"),
        ("gen spiral --suite a.zip --icpc", "a.zip"),
    ]:
        done = shell(f'ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 "$@" {arguments}')
        assert (done.returncode, f"{name}: " in done.stderr) == (2, True)
        assert (sorted(os.listdir()), page.read_text()) == (["a.in", "k.html"], "mine")
