"""Undefined behaviour in C and C++, from the compiler's warnings and from sanitizers."""

import re
import tempfile
from pathlib import Path

from .build import build
from .program import Program
from .recipe import CompileError
from .source import Source

# Only errors that corrupt memory or crash. Signed overflow, as in a hash, is usually harmless.
_SANITIZERS = "-fsanitize=address,bounds,null,return,vla-bound,integer-divide-by-zero"
# For GCC's library, and for libc++, which a Mac has.
_CONTAINER_CHECKS = [
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
]
_FLAGS = ["-O0", "-g", _SANITIZERS, "-fno-sanitize-recover=all", *_CONTAINER_CHECKS]
_OPTIONS = {  # these replace the user's own, which could hide a report
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:allocator_may_return_null=1",
    "UBSAN_OPTIONS": "",
    "LSAN_OPTIONS": "",
}

_WARNING = re.compile(r"^solution\.\w+:(\d+):\d+: warning: (.*?) \[-W([\w=+-]+)\]$", re.MULTILINE)
# Warnings that always mean undefined behaviour.
_SURE_KINDS = "uninitialized aggressive-loop-optimizations sequence-point unsequenced div-by-zero"
_SURE_KINDS += " division-by-zero return-local-addr return-stack-address"
_SURE_WORDS = re.compile(r"no return statement|does not return a value$")
# Right programs get these warnings too, as for a chain of ifs that covers every direction.
_LIKELY_KINDS = "return-type array-bounds stringop-overflow sometimes-uninitialized"
_LIKELY_WORDS = re.compile(r"expects argument of type .*\*|expects a matching|specifies type .*\*")
_MOST_WARNINGS = 3

_WHAT_HAPPENED = {  # a sanitizer's words, and ours; the first match is used
    "end of a value-returning function": "begins a function that ends without returning a value",
    "division by zero": "divides by zero",
    "null pointer": "uses a null pointer",
    "variable length array bound": "declares an array whose length is not positive",
    "stack-overflow": "overflows the stack",
    "use-after": "uses memory that has been freed or is out of scope",
    "double-free": "frees memory twice",
    "Assertion '!this->empty()'": "takes an element of an empty container",
    "Assertion '__n < this->size()'": "uses an index outside a container",
    "called on an empty": "takes an element of an empty container",
    "index out of bounds": "uses an index outside a container",
    "SEGV": "uses an invalid memory address",
}


def warning_notes(program: Program, has_failed: bool) -> list[str]:
    """A warning that right programs also get is shown only if the solution has failed."""
    notes: dict[int, str] = {}
    is_cpp = not program.recipe.file.endswith(".c")  # in C, a missing result only matters if used
    for line, words, flag in _WARNING.findall(program.warnings):
        kind = flag.rstrip("=")
        is_sure = kind in _SURE_KINDS.split() or (is_cpp and _SURE_WORDS.search(words))
        is_likely = kind in _LIKELY_KINDS.split() or _LIKELY_WORDS.search(words)
        is_noise = "defaults to" in words or "with a value" in words
        if (is_sure or (has_failed and is_likely and not is_noise)) and len(notes) < _MOST_WARNINGS:
            words = re.sub("[\u2018\u2019]", "'", words)
            note = f"line {line} may have undefined behaviour; the compiler warns: {words}."
            notes.setdefault(int(line), note)
    return list(notes.values())


def sanitized(program: Program) -> Program | None:
    """A second build, with sanitizers. None if the language or the compiler has none."""
    if not program.source.language.has_sanitizers:
        return None
    try:
        checked = build(program.source, Path(tempfile.mkdtemp(dir=program.recipe.folder)), _FLAGS)
    except (CompileError, OSError):
        return None
    checked.recipe.environment |= _OPTIONS
    checked.named_files = program.named_files
    return checked


def sanitizer_note(source: Source, stderr: str) -> str | None:
    """What a sanitizer reported, as in "line 3 divides by zero"."""
    report = re.search(
        r".*(runtime error: |AddressSanitizer: |: Assertion '|assertion .* failed)[\s\S]*", stderr
    )
    place = report and re.search(rf"{re.escape(source.name)}:(\d+)(?::(\d+))?", report[0])
    if not (report and place):
        return None
    line = int(place[1])
    what = _overrun(source, report[0], line, int(place[2] or 0)) or next(
        (phrase for words, phrase in _WHAT_HAPPENED.items() if words in report[0]), None
    )
    return f"line {line} {what}" if what else None


def _overrun(source: Source, report: str, line: int, column: int) -> str | None:
    if index := re.search(r"index (-?\d+) out of bounds for type '(.*?)'", report):
        verb, array = _access_at(source.code_line(line), column)
        return f"{verb} outside {array} (the index is {index[1]}, and the array is {index[2]})"
    if access := re.search(r"buffer-(?:over|under)flow[\s\S]*?(READ|WRITE) of size", report):
        name = re.search(r"global variable '(\w+)'|'(\w+)' (?:\(line \d+\) )?<== Memory", report)
        array = f"`{name[1] or name[2]}`" if name else "an allocated array"
        return f"{access[1].lower()}s outside {array}"
    return None


def _access_at(code: str, column: int) -> tuple[str, str]:
    """A verb and an array's name, for the innermost subscript around a column of the code."""
    subscripts = r"(?:\s*\[(?:[^][]|\[(?:[^][]|\[[^][]*\])*\])*\])+"
    found = ("reaches", "an array")
    for match in re.finditer(rf"\b(?=(\w+)({subscripts}))", code):
        before, after = code[: match.start()], code[match.end(2) :]
        if match.start() < column <= match.end(2):
            assigned = re.match(r"(\.\w+)*\s*([-+*/|&^]?=(?!=)|\+\+|--)", after)
            filled = re.search(r"((?<!&)&|>>|\+\+|--)\s*$", before)
            found = "writes" if assigned or filled else "reads", f"`{match[1]}`"
    return found
