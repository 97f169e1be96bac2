"""Reads the user's own test cases, and saves counterexamples without replacing any file."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from hexstack._command.files import Contents, conflicts, is_a_tools_folder, write_whole
from hexstack._command.streams import reading, tell
from hexstack._common.checks import InputError
from hexstack._common.decode import stream_blocks, text_blocks
from hexstack._common.labels import names_answers
from hexstack._common.lines import Lines

from .problem import Problem
from .verdict import Case, answer_text

_ANSWER_ENDINGS = (".out", ".ans")


def case_pair(problem: Problem[Case], case: Case, stem: Path, ending: str = ".out") -> Contents:
    return {
        stem.with_name(stem.name + ".in"): problem.text(case).encode(),
        stem.with_name(stem.name + ending): answer_text(problem.answers(case)).encode(),
    }


def save_failure(problem: Problem[Case], case: Case, stem: Path) -> Path:
    """Save under the first name that is free or already holds this case. Returns the .in file."""
    pairs = (case_pair(problem, case, stem.with_name(f"{stem.name}-fail-{i}")) for i in count(1))
    pair = next(pair for pair in pairs if not conflicts(pair))
    write_whole(pair, make_folders=True)
    return next(iter(pair))


def read_cases(problem: Problem[Case], path: Path) -> list[Case]:
    with reading(str(path)) as lines:
        cases = problem.read(lines)
    for stored in filter(Path.is_file, map(path.with_suffix, _ANSWER_ENDINGS)):
        words = b"".join(text_blocks(stored.read_bytes())).decode().split()
        if words != [str(answer) for case in cases for answer in problem.answers(case)]:
            tell(f"note: {stored} differs from the solver's answer; the judge uses the solver's")
    return cases


def cases_in(problem: Problem[Case], folder: Path) -> dict[Case, str]:
    """The cases in a folder and its subfolders. Whatever else is there gets a note."""
    paths = list(_entries(folder, seen=set()))
    reasons = {path: _reason_to_skip(problem, path) for path in paths}
    inputs = [path for path in paths if not reasons[path]]
    answers = {path.with_suffix(ending) for path in inputs for ending in _ANSWER_ENDINGS}
    for path, reason in reasons.items():
        if reason and path not in answers:
            tell(f"note: skipped {path}: {reason}")
    found = {case: str(path) for path in inputs for case in read_cases(problem, path)}
    if not found:
        raise InputError(f"{folder}: found no NAME.in or NAME.txt files that hold a case")
    return found


def _entries(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """The files at every depth, and the tools' folders. `seen` stops a circle of links."""
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if not path.is_dir() or is_a_tools_folder(path):
            yield path
        elif path.resolve() not in seen:
            yield from _entries(path, seen)


def _reason_to_skip(problem: Problem[Case], path: Path) -> str | None:
    ending = path.suffix.lower()
    if path.is_dir() or path.name.startswith("._"):  # a Mac puts ._NAME beside a copied file
        return "it is hidden, or belongs to a tool"
    if ending not in (".in", ".txt"):
        return "its name does not end in .in or .txt"
    if not path.is_file():
        return "it is not a regular file"
    if ending == ".in":
        return None
    if names_answers("".join(char if char.isalpha() else " " for char in path.stem)):
        return "its name says that it holds answers"
    return None if _starts_as_a_case(problem, path) else "it does not start as a test case does"


def _starts_as_a_case(problem: Problem[Case], path: Path) -> bool:
    """Whether the first line below any labels starts with a number, and is as long as a case's."""
    usual = problem.text(problem.samples()[0]).splitlines()[0].split()
    with path.open("rb") as file, suppress(InputError):
        lines = Lines(stream_blocks(file))
        for line in iter(lines.next, None):
            if line.label() is None:
                return line.words[0].lstrip(b"+").isdigit() and len(line.words) >= len(usual)
    return False
