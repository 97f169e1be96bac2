"""What a Python solution can import. Tile n has resource n up to 5, so these echo their query."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from helpers import hexstack, posix_only, written
from programs import judged

import hexstack as package

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite", "no_clues")
PACKAGES = str(Path(package.__file__).parents[1])
ECHO = "\ninput(); print(input())\n"


def outcome(code, name="a.py"):
    report = judged(name, code, "--clues", 0)
    return report["verdict"], [note.split(". The original judge")[0] for note in report["notes"]]


@pytest.mark.parametrize(
    ("line", "module"),
    [
        ("from hexstack import spiral", "hexstack"),
        ("import sys as s, \\\n  hexstack.spiral as h", "hexstack"),
        ("if 1: import psutil", "psutil"),
    ],
)
def test_what_is_installed_beside_hexstack_cannot_be_imported(line, module):
    assert outcome(line + ECHO) == ("RE", [f"line 1 imports {module}"])


def test_pythonpath_adds_modules_but_not_hexstack_and_replaces_none(monkeypatch):
    written("lib/mine.py", ""), written("lib/queue.py", "broken (")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(["lib", PACKAGES]))
    assert outcome("import queue, mine" + ECHO) == ("AC", ["line 1 imports mine"])
    assert outcome("__import__('hexstack')" + ECHO)[0] == "RE"


def test_a_command_may_use_hexstack():
    command = f'"{sys.executable}" {written("a.py", "import hexstack" + ECHO)}'
    case = written("one.in", "1 5")
    assert hexstack("judge", "spiral", "-c", command, "--replay", case).returncode == 0


def test_no_file_beside_a_solution_replaces_a_standard_module():
    # `subprocess` and `copy` try to import modules that only other platforms have.
    for name in ("queue", "stdin", "site", "msvcrt", "_posixsubprocess", "org", "sitecustomize"):
        written(f"class/{name}.py", "raise SystemExit(9)")
    written("class/usercustomize.py", "print(9)"), written("class/a.pth", "import os; os.abort()")
    written("class/heapq/__init__.py", "raise SystemExit(9)"), written("class/mine/part.py", "")
    start = "import queue, sys, heapq, subprocess, copy; read = sys.stdin.readline"
    assert outcome(start + ECHO, "class/a.py") == ("AC", [])
    own = outcome(f"import mine.part\n{start}{ECHO}", "class/a.py")
    assert own == ("AC", ["line 1 imports mine"])


def test_several_imports_get_one_note():
    code = "import numpy, numpy.linalg\nfrom scipy import a, b\nimport numpy"
    assert outcome(code + ECHO) == ("RE", ["line 1 imports numpy and line 2 imports scipy"])


@pytest.mark.parametrize(
    "start",
    [
        "from queue import Line; Line().push(1)",
        "import queue; queue.Queue().push(1)",
        "import board",
    ],
)
def test_a_students_own_module_with_a_standard_name_is_imported_if_it_is_needed(start):
    written("김/queue.py", "class Queue:\n def push(self, n): pass\nLine = Queue")
    written("김/board.py", "from queue import Line")
    verdict, notes = outcome(start + ECHO, "김/main.py")
    assert (verdict, notes[-1].startswith("queue.py has the name of a standard")) == ("AC", True)


def test_an_own_module_is_also_found_for_a_solution_that_reads_a_named_file():
    written("queue.py", "ONE = 1")
    start = "import sys; sys.stdin = open('%s.txt' % 'input'); from queue import ONE"
    verdict, notes = outcome(start + ECHO)
    assert (verdict, len(notes)) == ("AC", 2)


def test_an_own_module_that_python_itself_would_not_import_gets_a_note():
    written("time.py", "ONE = 1")
    verdict, (note,) = outcome("from time import ONE" + ECHO)
    assert (verdict, note.startswith("time.py has the name")) == ("RE", True)


def test_own_modules_do_not_bring_hexstack_with_them():
    written("queue.py", ""), written("hexstack/__init__.py", "")
    assert outcome("import hexstack" + ECHO) == ("RE", ["line 1 imports hexstack"])


def test_no_pth_file_is_needed():
    code = "import pathlib, sys; assert not [*pathlib.Path(sys.prefix).rglob('*.pth')]"
    assert outcome(code + ECHO) == ("AC", [])


def test_the_environments_python_is_where_venv_puts_it(monkeypatch):
    """MSYS2 has `bin` on Windows. Here `venv` is made to choose an odd name for the folder."""
    odd = """import os, venv
def odd(self, folder, real=venv.EnvBuilder.ensure_directories):
    made = real(self, folder)
    made.bin_path = os.path.join(made.env_dir, "odd")
    made.env_exe = os.path.join(made.bin_path, os.path.basename(made.env_exe))
    os.makedirs(made.bin_path, exist_ok=True)
    return made
venv.EnvBuilder.ensure_directories = odd"""

    def start(arguments, real=subprocess.Popen, **options):
        return real([word.replace("import os, venv", odd) for word in arguments], **options)

    monkeypatch.setattr(subprocess, "Popen", start)
    code = "import os, sys; assert os.path.dirname(sys.executable).endswith('odd')"
    assert outcome(code + ECHO) == ("AC", [])


@posix_only
def test_the_environment_is_made_from_the_real_python_and_not_from_a_link(tmp_path):
    """A build that has been moved finds its library only from its own folder."""
    (link := tmp_path / "python3").symlink_to(os.path.realpath(sys.executable))
    code = (
        f"import sys; assert {str(tmp_path)!r} not in open(sys.prefix + '/pyvenv.cfg').readline()"
    )
    judged = written("a.py", code + ECHO), "--replay", written("one.in", "1 5"), "--json"
    done = subprocess.run(
        [link, "-m", "hexstack", "judge", "spiral", *judged],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([PACKAGES, *sys.path])},
        capture_output=True,
    )
    assert json.loads(done.stdout)["verdict"] == "AC"


@pytest.mark.parametrize(
    "code",
    [
        ECHO + "exit()\nprint(9)",
        ECHO + "quit(0)\nprint(9)",
        "import sys, __main__\nN = 1\nassert __main__.N == len(sys.argv) and __file__" + ECHO,
        "import threading, time\ndef main(): time.sleep(0.1); input(); print(input())\n"
        "if __name__ == '__main__': threading.Thread(target=main).start()",
        "assert help and copyright" + ECHO,
        "def deep(n): return n and deep(n - 1)\ndeep(997)" + ECHO,
        "try: pass\nexcept OSError as e: raise SystemExit from e\nimport os  # import numpy" + ECHO,
    ],
)
def test_it_runs_as_a_script_does(code):
    assert outcome(code) == ("AC", [])


def test_its_own_folder_has_the_case_and_not_a_classmates_input():
    written("class/input.txt", "1\n2")
    code = "import sys; sys.stdin = open(sys.path[0] + '/input.txt')" + ECHO
    verdict, (note,) = outcome(code, "class/a.py")
    assert (verdict, note.startswith("line 1 reads input.txt, so")) == ("AC", True)


def test_a_spawned_process_imports_a_module_from_a_korean_folder(monkeypatch, tmp_path):
    os.mkdir("임시 폴더")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "임시 폴더"))
    monkeypatch.setenv("LC_ALL", "C")
    written("김'하나/solution.py", "def echo(n): print(n, flush=True)")
    code = """import multiprocessing, solution
def work(n): solution.echo(n)
if __name__ == "__main__":
    input(); multiprocessing.get_context("spawn").Process(target=work, args=[input()]).start()
"""
    assert outcome(code, "김'하나/main.py") == ("AC", ["line 1 imports solution"])
    assert sorted(os.listdir("김'하나")) == ["main.py", "solution.py"]


def test_a_solution_may_have_the_name_of_a_module_that_it_imports():
    assert outcome("from random import choice" + ECHO, "random.py") == ("AC", [])


def test_a_traceback_has_only_the_solutions_lines():
    stderr = judged("풀이.py", "# coding: cp949\n말 = 1 // 0", encoding="cp949")["stderr"]
    assert stderr.splitlines()[1:3] == ['  File "풀이.py", line 2, in <module>', "    말 = 1 // 0"]
