"""Reading a source, and stand-ins for what other platforms say."""

import encodings
import pkgutil
import re

import psutil
import pytest
from helpers import written

from hexstack._command.run import process
from hexstack._command.run.named_files import NamedFile, named_files
from hexstack._command.run.native import lenient_flags, linking_flags
from hexstack._command.run.program import ShellCommand
from hexstack._command.run.recipe import CompileError, error_line
from hexstack._command.run.source import read_source
from hexstack._command.shell import command_line

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.mark.parametrize(
    ("name", "code", "found"),
    [
        ("a.py", "\nsys.stdin = open('input.txt', 'r', encoding='utf-8')", [("input.txt", 2)]),
        ("a.py", '# sys.stdin = open(\'a.txt\')\n"""\nopen(\'b.txt\')\n"""', []),
        ("a.py", "NAME = 'in/1.txt'\n\nf = open(NAME)", [("in/1.txt", 3)]),
        ("a.py", "open(f'{HERE}/input.txt')", [("input.txt", 1)]),
        ("a.py", "open(os.path.join(HERE, '..', 'x.in'))", [("../x.in", 1)]),
        ("a.py", "sys.stdout = open('output.txt', 'w')", []),
        (
            "a.c",
            '#define IN "data"\n/* fopen("b.txt") */ freopen(IN, "r", stdin);\nfopen("c", "r");',
            [("data", 2), ("c", 3)],
        ),
        ("a.cpp", 'ifstream in("C:\\\\in.txt"); // open("b.txt")', [("C:\\in.txt", 1)]),
        ("a.java", 'System.setIn(new FileInputStream("src/입력.txt"));', [("src/입력.txt", 1)]),
        ("a.js", "require('fs').readFileSync(__dirname + '/input.txt')", [("input.txt", 1)]),
        ("a.js", "fs.readFileSync('/dev/stdin').toString().split('\\n')", []),
    ],
)
def test_named_files(name, code, found):
    assert named_files(read_source(written(name, code))) == found


@pytest.mark.parametrize(
    "name",
    [
        "/tmp/a",
        "../a",
        "a/../../b",
        "..\\a",
        "C:\\a",
        "C:a",
        "\\\\host\\a",
        "~/a",
        ".. /a",
        "a/NUL",
        "",
    ],
)
def test_paths_that_may_leave_the_folder(name):
    assert (NamedFile(name, 1).is_inside, NamedFile("./a/b..c", 1).is_inside) == (False, True)


@pytest.mark.parametrize(
    ("encoding", "first_line", "said"),
    [
        ("cp949", "", "CP949"),
        ("utf-16", "", "UTF-16"),
        ("utf-16-le", "", "UTF-16"),
        ("utf-8-sig", "", None),
        ("cp949", "# coding: euc-kr", None),
        ("johab", "# -*- coding: johab -*-", None),
        ("cp949", "# coding: utf-8", "CP949"),
        ("utf-8", "# -*- coding: utf-8-unix -*-", None),
        ("utf-8-sig", "# coding: latin-1", None),
        ("cp949", "# 풀이", "CP949"),
        ("cp949", "# 풀이, coding: euc-kr", None),
        ("utf-16", "# coding: euc-kr", "UTF-16"),
    ],
)
def test_encodings(encoding, first_line, said):
    source = read_source(written("a.py", f"{first_line}\r\nprint('말', 1)\r\n", encoding))
    assert (source.text.split("\n")[1], source.encoding) == ("print('말', 1)", said)
    assert "euc-kr" not in source.text


def test_any_coding_line_is_read_or_is_a_compile_error():
    refused = set()
    for codec in pkgutil.iter_modules(encodings.__path__):
        try:
            source = read_source(written("a.py", f"#!python\n# coding: {codec.name}\nprint(1)"))
        except CompileError as error:
            refused.add(codec.name if "line 2" in str(error) else error)
        else:
            assert re.fullmatch(r"#!python\n# coding: utf.8(_sig)?\nprint\(1\)", source.text)
    assert refused > {"idna", "rot_13", "utf_32"}
    assert refused.isdisjoint({"utf_8", "cp949", "shift_jis", "latin_1"})


GCC_GAVE_UP = "\ncollect2: error: ld returned 1 exit status\n"
CLANG_GAVE_UP = "\nclang: error: linker command failed with exit code 1 (use -v to see)\n"
APPLE = 'Undefined symbols for architecture arm64:\n  "{}", referenced from:\n      _main in a.o'


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ("a.c:(.text+0x7): undefined reference to `move'" + GCC_GAVE_UP, "move"),
        ("a.o:a.c:function main: error: undefined reference to 'move'" + GCC_GAVE_UP, "move"),
        ("crtexewin.c:70: undefined reference to `WinMain@16'" + GCC_GAVE_UP, "main"),
        ("ld.lld: error: undefined symbol: move(int)\n>>> in a.o" + CLANG_GAVE_UP, "move(int)"),
        (APPLE.format("_move") + CLANG_GAVE_UP, "move"),
        (APPLE.format("move(int, int)") + CLANG_GAVE_UP, "move(int, int)"),
        ("LNK2019: unresolved external symbol move referenced in main" + CLANG_GAVE_UP, "move"),
    ],
)
def test_a_link_error_gives_the_undefined_name(message, name):
    line = f"link error: `{name}` is not defined"
    warned = f"a.c:1:1: warning: unused\n{message}"
    assert [error_line(warned)] == CompileError(warned, "int x;", "a.c").first_error == [line]


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("in function `main':\n", "a.c:(.text+0x2): relocation truncated to fit", GCC_GAVE_UP),
        ('a.c:1:1: warning: unused\n    1 | puts("error: 1");\n', "a.c:2:1: error: no", "\n"),
        ("\n", "no class has a main method", "\nmore"),
    ],
)
def test_the_line_that_stands_for_a_compile_error(before, line, after):
    assert error_line(before + line + after) == line


def test_new_compilers_are_told_to_take_old_c():
    assert lenient_flags("gcc (Debian 12.2.0-14) 12.2.0") == []
    assert lenient_flags("gcc.exe (Rev8, Built by MSYS2 project) 15.2.0") == ["-fpermissive"]
    assert "-Wno-error=implicit-function-declaration" in lenient_flags("Apple clang version 17.0.0")


def test_linking_follows_the_compilers_target():
    assert linking_flags("x86_64-linux-gnu") == ["-lm"]
    assert "-static" in linking_flags("x86_64-w64-mingw32")
    assert linking_flags("x86_64-pc-windows-msvc") == ["-Wl,/STACK:268435456"]
    assert linking_flags("arm64-apple-darwin24.0.0")[0] == "-Wl,-stack_size,0x10000000"


def test_cmd_exits_with_1_for_a_missing_program():
    failed = process.Run("", "in the user's language", 1, 0)
    assert ShellCommand('"no such.exe" a').could_not_start(failed, windows=True)
    assert not ShellCommand("exit 1").could_not_start(failed, windows=True)
    assert not ShellCommand("no-such").could_not_start(failed, windows=False)


def test_commands_are_quoted_for_windows_shells():
    line = command_line("judge", "a&b(1).py", "C:\\풀이\\a.py", "x y", "%A%", windows=True)
    assert line == 'hexstack judge "a&b(1).py" C:\\풀이\\a.py "x y" ""^%"A"^%""'


def test_an_environment_that_macos_will_not_show(monkeypatch):
    asked = []

    def refuse(self):
        asked.append(self)
        raise SystemError

    monkeypatch.setattr(psutil.Process, "environ", refuse)
    process.kill_strays()
    assert asked
