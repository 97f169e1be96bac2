"""The machine's settings do not change a verdict, and its faults never become one."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from helpers import hexstack, needs, posix_only, written
from programs import judged

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite", "no_clues")
JAVA = "class Main { public static void main(String[] a) { System.out.print(5); } }"
C = '#include <stdio.h>\nint main(void) { puts("5"); }'


@pytest.mark.parametrize(
    ("name", "code", "variables"),
    [
        (
            "a.py",
            "import sys; assert (n := 5); print(n, end='\\d'[2:]); sys.exit(sys.flags.dev_mode)",
            {"PYTHONOPTIMIZE": "1", "PYTHONWARNINGS": "error", "PYTHONDEVMODE": "1"},
        ),
        ("a.py", "print(5)", {"PYTHONHOME": "no-such"}),
        pytest.param(
            "a.js",
            "console.log(5)",
            {"NODE_OPTIONS": "--require ./no-such", "NODE_CHANNEL_FD": "77"},
            marks=needs("node"),
        ),
        pytest.param(
            "Main.java",
            JAVA,
            {
                "JAVA_TOOL_OPTIONS": "-XX:+UseG1GC",
                "_JAVA_OPTIONS": "-verbose:gc",
                "JDK_JAVA_OPTIONS": "--no-such",
                "JDK_JAVAC_OPTIONS": "--no-such",
                "_JAVA_LAUNCHER_DEBUG": "1",
            },
            marks=needs("javac"),
        ),
    ],
    ids=["python", "python's home", "node", "java"],
)
def test_variables_that_change_a_runtime_are_not_inherited(monkeypatch, name, code, variables):
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    assert judged(name, code)["verdict"] == "AC"


def with_tools(scripts, name, code, *options):
    for tool, script in scripts.items():
        written(f"bin/{tool}", f"#!/bin/sh\n{script}").chmod(0o755)
    path = f"{os.path.abspath('bin')}:{os.environ['PATH']}"
    return hexstack("judge", "spiral", written(name, code), *options, env={"PATH": path})


@posix_only
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('[ "$1" = --check ] || { echo no room for a heap >&2; exit 9; }', "no room for a heap"),
        ('[ "$1" = --check ] || kill -SEGV $$', "killed by signal 11"),
        ("echo A warning from the runtime; echo 1", "A warning from the runtime"),
        ('[ "$1" = --version ] || { echo a part is missing >&2; exit 1; }', "a part is missing"),
    ],
)
def test_a_runtime_that_cannot_run_an_empty_program(script, cause):
    done = with_tools({"node": script}, "a.js", "console.log(1)")
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)
    row = with_tools({}, "a.js", "console.log(1)", "--csv", "marks.csv").stdout.splitlines()[1]
    assert (row.split()[1], cause in row) == ("ERR", True)


@pytest.mark.parametrize("change", [("import os, venv", "import no_such"), ("builder.create", "")])
def test_a_python_that_makes_no_environment(monkeypatch, change):
    def start(arguments, real=subprocess.Popen, **options):
        return real([word.replace(*change) for word in arguments], **options)

    monkeypatch.setattr(subprocess, "Popen", start)
    done = hexstack("judge", "spiral", written("a.py", "print(1)"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "cannot make a virtual environment: " in done.stderr


@posix_only
def test_a_jvm_that_fails_to_start_on_a_later_case():
    java = """case "$*" in -version) exit;; esac
    read count; read n; [ $n -lt 3 ] && echo $n && exit
    echo Error occurred during initialization of VM; echo Could not reserve enough space; exit 1"""
    done = with_tools({"kotlinc": "", "java": java}, "a.kt", "fun")
    assert (done.returncode, done.stdout, "not reserve enough" in done.stderr) == (2, "", True)


@needs("gcc")
@posix_only
def test_a_temporary_folder_in_which_programs_may_not_run():
    gcc = f'{shutil.which("gcc")} "$@" && {{ chmod -f a-x solution; true; }}'
    done = with_tools({"gcc": gcc}, "a.c", C)
    assert (done.returncode, "set the environment variable TMPDIR" in done.stderr) == (2, True)


@posix_only
def test_a_linker_that_says_no_space_on_a_disk_with_room():
    words = (
        f"ld.exe: cannot find C:/Users/김하나/{'mingw64/../' * 20}crt2.o: No space left on device"
    )
    done = with_tools({"gcc": f"echo 'a.c:1: warning: odd\n{words}' >&2; exit 1"}, "a.c", C)
    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)
    assert "temporary folder" not in done.stderr


@needs("gcc")
def test_a_new_program_that_a_virus_scanner_blocks(monkeypatch):
    def start(arguments, real=subprocess.Popen, **options):
        if Path(arguments[0]).stem == "solution":
            raise OSError(errno.EINVAL, "An Application Control policy has blocked this file")
        return real(arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", start)
    done = hexstack("judge", "spiral", written("a.c", C))
    assert (done.returncode, "this file); a virus scanner" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has them")
def test_error_dialogs_are_turned_off():
    """Windows passes this setting on to children. Wine does not, so only our own is checked."""
    import msvcrt

    msvcrt.SetErrorMode(0)
    assert judged("a.py", "print(5)")["verdict"] == "AC"
    assert msvcrt.GetErrorMode() & msvcrt.SEM_NOGPFAULTERRORBOX


@pytest.mark.parametrize(
    ("name", "unwritable"),
    [
        ("a.py", "your-solution.py"),
        ("a.py", "sitecustomize.py"),
        ("a.py", "input.txt"),
        pytest.param("a.c", "microsoft.h", marks=needs("gcc")),
    ],
)
def test_a_full_temporary_folder_is_named(monkeypatch, name, unwritable):
    def opened(path, mode="r", *more, real=Path.open, **options):
        if path.name == unwritable and "r" not in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *more, **options)

    solution = written(name, "print(open('input.txt').read()[2:])")
    monkeypatch.setattr(Path, "open", opened)
    cause = f"the temporary folder {tempfile.gettempdir()}: No space left on device; make room"
    done = hexstack("judge", "spiral", solution)
    assert (done.returncode, done.stderr.startswith(f"hexstack: {cause}")) == (2, True)
    row = json.loads(hexstack("judge", "spiral", ".", "--json").stdout)
    assert (row["verdict"], row["notes"][0].startswith(cause)) == ("ERR", True)


@needs("gcc")
@posix_only
def test_mingw_gets_an_ascii_folder_whatever_the_users_name(monkeypatch, tmp_path):
    os.mkdir("김하나"), os.mkdir("public")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "김하나"))
    monkeypatch.setenv("PUBLIC", str(tmp_path / "none"))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path / "public"))
    gcc = f'case $(cd "$TMP" && pwd) in *김*) exit 1;; esac; exec {shutil.which("gcc")} "$@"'
    done = with_tools({"gcc": gcc}, "a.c", C, "--replay", written("one.in", "1 5"))
    assert (done.returncode, os.listdir("public")) == (0, [])


def with_gxx(start, code):
    script = f'{start}\nexec {shutil.which("g++")} "$@"'
    return with_tools(
        {"g++": script}, "a.cpp", code, "--replay", written("one.in", "1 5"), "--json"
    )


@needs("g++")
@posix_only
def test_a_compiler_that_cannot_compile_its_own_header_as_cpp17(tmp_path):
    written("own/bits/stdc++.h", "#if __cplusplus > 201402\n#error in <filesystem>\n#endif")
    start = f'set -- "$@" -isystem {tmp_path}/own'
    code = "#include <bits/stdc++.h>\nint main() { std::cout << *std::optional(5); }"
    report = json.loads(with_gxx(start, code).stdout)
    assert (report["verdict"], report["notes"]) == ("AC", [])
    report = json.loads(with_gxx(start, code + "\n#error mine").stdout)
    assert (report["verdict"], report["stderr"].startswith("a.cpp:3")) == ("CE", True)


@needs("g++")
@posix_only
def test_a_compiler_that_has_no_cpp17():
    start = 'case "$*" in *++17*|*++20*) echo "g++: error: unknown option" >&2; exit 1;; esac'
    report = json.loads(with_gxx(start, C).stdout)
    assert (report["verdict"], report["notes"]) == ("AC", [])
    done = with_gxx(start, "#include <optional>\nstd::optional<int> n;\n" + C)
    assert (done.returncode, "install a newer compiler" in done.stderr) == (2, True)
