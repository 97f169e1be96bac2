"""The table of languages.

In a command, `{tool}` is the compiler that was found, `{file}` the copy of the source, `{flags}`
what `adapt` adds, and `{entry}` what `entry` finds. Programs run in a folder below the build's.
"""

import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from hexstack._command.shell import command_line
from hexstack._common.checks import listed

from . import java, javascript, native, python
from .recipe import Recipe

_QUOTED = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_C_LIKE = re.compile(rf"//.*|/\*[\s\S]*?\*/|(?P<string>(?:\bR)?(?:{_QUOTED})|`[^`]*`)")
_PYTHON_LIKE = re.compile(
    rf"""#.*|\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|(?P<string>(?:\b[rRbBfFuU]{{1,2}})?(?:{_QUOTED}))"""
)
_BINARY = "solution.exe" if os.name == "nt" else "solution"
_NATIVE_FLAGS = ("-O2", "-DONLINE_JUDGE", "-DBOJ", "{file}", "-o", _BINARY, "{flags}")
_JVM_IN_UTF8 = tuple(f"-D{what}.encoding=UTF-8" for what in ("file", "stdout", "stderr"))
_JAVAC_FLAGS = (*(f"-J{flag}" for flag in _JVM_IN_UTF8), "-encoding", "UTF-8")
_JAVA_FLAGS = ("-Xss512m", "-DONLINE_JUDGE=1", "-DBOJ=1", *_JVM_IN_UTF8)
_QUICK_JVM = ("-XX:+UseSerialGC", "-XX:-UsePerfData")
# The original judge had none of these variables. They add flags, change how errors are handled, or
# print. PYTHONHOME would bring back the installed packages, and PYTHONPATH would come before the
# standard library, so python.py passes that on in another way.
_JVM_VARIABLES = (
    r"\w*JAVAC?_(TOOL_)?OPT(ION)?S|KOTLIN_(OPTS|RUNNER|TOOL|COMPILER)|_JAVA_\w+|JAVA_COMPILER"
    r"|CLASSPATH"
)
_PYTHON_VARIABLES = r"PYTHON\w+"
_NODE_VARIABLES = r"NODE_(?!PATH$)\w+"


@dataclass(frozen=True)
class Language:
    name: str
    endings: tuple[str, ...]
    tools: tuple[str, ...]  # the first on PATH is used
    compile: tuple[str, ...]
    run: tuple[str, ...]
    adapt: Callable[[Recipe], None]
    # For `logging_line`: a statement that prints on standard error, and what each variable adds
    # to its {fields} and to its {values}.
    log_line: tuple[str, str, str]
    empty_program: str  # which must work on any machine that can judge this language
    unwanted_variables: str = ""  # a regular expression for those that a run must not inherit
    entry: Callable[[Recipe], str] = lambda recipe: str(recipe.folder / _BINARY)
    standards: tuple[str, ...] = ("",)  # tried in order, until one compiles
    comments_and_strings: re.Pattern[str] = _C_LIKE
    is_script: bool = False  # each run gets a copy, since a script may open a file beside itself
    has_sanitizers: bool = False
    runs_on_java: bool = False  # after the compiling, `{tool}` is then `java`
    source_of_tools: str = "it"  # follows "install" in the error for a missing compiler


LANGUAGES = (
    Language(
        "Python",
        (".py",),
        (os.path.realpath(sys.executable),),  # an environment made through a link may not start
        ("{tool}", "-I", "-S", "-Xutf8", "-c", python.SYNTAX_CHECK, "{file}"),
        ("{entry}", "-B", "{file}"),
        python.adapt,
        ('print("{word}"{values}, file=__import__("sys").stderr)', "", ", {}"),
        empty_program="pass",
        unwanted_variables=_PYTHON_VARIABLES,
        entry=python.empty_environment,
        comments_and_strings=_PYTHON_LIKE,
        is_script=True,
    ),
    Language(
        "C",
        (".c",),
        ("gcc", "clang", "cc"),
        ("{tool}", *_NATIVE_FLAGS),
        ("{entry}",),
        native.adapt_c,
        ('fprintf(stderr, "{word}{fields}\\n"{values});', " %d", ", {}"),
        empty_program="#include <stdio.h>\nint main(void) { return 0; }",
        standards=("-std=gnu99", "-std=gnu11"),
        has_sanitizers=True,
        source_of_tools="MinGW-w64" if os.name == "nt" else "it",
    ),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx", ".C"),
        ("g++", "clang++", "c++"),
        ("{tool}", *_NATIVE_FLAGS),
        ("{entry}",),
        native.adapt,
        ('std::cerr << "{word}"{values} << "\\n";', "", " << ' ' << {}"),
        empty_program="#include <new>\nint main() { int *volatile p = new int; delete p; }",
        standards=(native.USUAL_CPP, "-std=gnu++20", native.OLD_CPP),
        has_sanitizers=True,
        source_of_tools="MinGW-w64" if os.name == "nt" else "it",
    ),
    Language(
        "Java",
        (".java",),
        ("javac",),
        ("{tool}", *_JAVAC_FLAGS, "-d", "classes", "{file}", java.PROBE),
        ("{tool}", *_JAVA_FLAGS, *_QUICK_JVM, "-cp", "../classes", "{entry}"),
        java.adapt,
        ('System.err.printf("{word}{fields}%n"{values});', " %d", ", {}"),
        empty_program="class Main { public static void main(String[] words) {} }",
        unwanted_variables=_JVM_VARIABLES,
        entry=java.main_class,
        runs_on_java=True,
    ),
    Language(
        "Kotlin",
        (".kt",),
        ("kotlinc",),
        ("{tool}", "-nowarn", "-include-runtime", "-d", "solution.jar", "{file}"),
        ("{tool}", *_JAVA_FLAGS, *_QUICK_JVM, "-jar", "../solution.jar"),
        lambda recipe: None,
        ('System.err.println("{word}{values}")', "", " ${}"),
        empty_program="fun main(words: Array<String>) {}",
        unwanted_variables=_JVM_VARIABLES,
        runs_on_java=True,
    ),
    Language(
        "JavaScript",
        (".js",),
        ("node", "nodejs"),
        ("{tool}", "--check", "{file}"),
        ("{tool}", "{flags}", "{file}"),
        javascript.adapt,
        ('console.error(["{word}"{values}].join(" "));', "", ", {}"),
        empty_program=";",
        unwanted_variables=_NODE_VARIABLES,
        is_script=True,
    ),
)
BY_ENDING = {ending: language for language in LANGUAGES for ending in language.endings}
ENDINGS = listed([language.endings[0] for language in LANGUAGES], "or")


def refusal(path: Path, problem: str) -> str:
    """The error for a file that is in none of the languages."""
    found = f"{path}: found the ending {path.suffix!r}, expected {ENDINGS}"
    if path.suffix.lower() == ".ipynb":
        return f"{found}; save the notebook's code as a .py file"
    if path.suffix.lower() in (".txt", ".md", ".pdf", ".doc", ".docx", ".hwp", ".zip", ".7z"):
        return f"{found}; if it holds code, put that in a file with the ending of its language"
    command = command_line("judge", problem, "-c", os.path.join(".", "PROGRAM"))
    return f"{found}; build it once, and judge the command that runs the result: {command}"


def logging_line(language: Language, word: str, *names: str) -> str:
    """A statement that prints a word and some integer variables on standard error."""
    form, field, value = language.log_line
    return form.format(
        word=word, fields=field * len(names), values="".join(map(value.format, names))
    )
