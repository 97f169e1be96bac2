"""Turns a source file into a command that runs it."""

from __future__ import annotations

import os
import re
import shutil
import sys
import traceback
import warnings
from pathlib import Path

from .._base.checks import InputError
from .._base.decode import decoded
from .runner import Command, run_once

_COMPILE_SECONDS = 120
_C_FLAGS = ["-O2", "-DONLINE_JUDGE", "-DBOJ"]
_JAVA_MAIN = b"\x00\x04main", b"([Ljava/lang/String;)V"  # as a class file spells them
_JAVA_NOISE = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""")


class CompileError(Exception):
    """The compiler refused the solution; the argument is what it printed."""


def build(source: Path, folder: Path) -> Command:
    """Compile once into `folder`, where the solution will also run."""
    builders = {".py": _python, ".c": _c, ".java": _java}
    builders |= dict.fromkeys([".cpp", ".cc", ".cxx"], _cpp)
    code = source.read_bytes()
    if source.suffix.lower() not in builders:
        raise InputError(
            f"{source}: found the ending {source.suffix!r}, expected .py, .c, .cpp or .java; "
            "use -c COMMAND for anything else"
        )
    return Command(builders[source.suffix.lower()](source.absolute(), code, folder), folder)


def _tool(language: str, *names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise InputError(
        f"a {language} solution needs {' or '.join(names)}, which is not on PATH; "
        "install it, or build the solution yourself and use -c COMMAND"
    )


def _compile(arguments: list[str], folder: Path) -> None:
    run = run_once(Command(arguments, folder), _COMPILE_SECONDS)
    if run.stopped or run.status:
        raise CompileError(
            f"the compiler {run.stopped}" if run.stopped else run.stderr + run.stdout
        )


def _python(source: Path, code: bytes, folder: Path) -> list[str]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(code, str(source), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise CompileError("".join(traceback.format_exception_only(error))) from None
    return [sys.executable, "-B", str(source)]


def _binary(folder: Path) -> str:
    return str(folder / ("solution.exe" if os.name == "nt" else "solution"))


def _c(source: Path, code: bytes, folder: Path) -> list[str]:
    compiler = _tool("C", "gcc", "clang", "cc")
    _compile([compiler, *_C_FLAGS, "-xc", str(source), "-o", _binary(folder), "-lm"], folder)
    return [_binary(folder)]


def _cpp(source: Path, code: bytes, folder: Path) -> list[str]:
    compiler = _tool("C++", "g++", "clang++", "c++")
    arguments = [compiler, *_C_FLAGS, "-xc++", str(source), "-o", _binary(folder)]
    try:
        _compile([*arguments, "-std=gnu++17"], folder)
    except CompileError as error:
        try:
            _compile([*arguments, "-std=gnu++20"], folder)
        except CompileError:
            raise error from None
    return [_binary(folder)]


def _java(source: Path, code: bytes, folder: Path) -> list[str]:
    javac, java = _tool("Java", "javac"), _tool("Java", "java")
    text = decoded(code).removeprefix("\ufeff")
    # javac wants a public class in a file of its name.
    name = _public_class(text) or "Main"
    (folder / f"{name}.java").write_bytes(text.encode())
    classes = folder / "classes"
    classes.mkdir()
    _compile([javac, "-encoding", "UTF-8", "-d", "classes", f"{name}.java"], folder)
    mains = [
        path.relative_to(classes).with_suffix("")
        for path in sorted(classes.rglob("*.class"))
        if all(part in path.read_bytes() for part in _JAVA_MAIN)
    ]
    if not mains:
        raise CompileError("no class has a main method")
    main = min(mains, key=lambda path: (path.name != "Main", path.name != name))
    return [
        java,
        "-Xss64m",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-cp",
        "classes",
        ".".join(main.parts),
    ]


def _public_class(text: str) -> str | None:
    code = _JAVA_NOISE.sub(" ", text)
    for found in re.finditer(
        r"\bpublic\s+(?:\w+\s+)*?(?:class|enum|record|interface)\s+([\w$]+)", code
    ):
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start()):
            return found[1]
    return None
