"""Reads the user's own test cases, and saves counterexamples without replacing any file."""

from itertools import count
from pathlib import Path

from hexstack._command.files import Contents, conflicts, write_whole
from hexstack._command.streams import reading, tell
from hexstack._common.checks import InputError
from hexstack._common.decode import text_blocks
from hexstack._common.labels import names_answers

from .problem import Problem
from .verdict import Case, answer_text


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
    stored = path.with_suffix(".out")
    if stored.is_file():
        words = b"".join(text_blocks(stored.read_bytes())).decode().split()
        if words != [str(answer) for case in cases for answer in problem.answers(case)]:
            tell(f"note: {stored} differs from the solver's answer; the judge uses the solver's")
    return cases


def cases_in(problem: Problem[Case], folder: Path) -> dict[Case, str]:
    """The cases in a folder's .in and .txt files. A .txt file of notes or answers is skipped."""
    found: dict[Case, str] = {}
    for path in sorted(filter(Path.is_file, folder.iterdir())):
        ending = path.suffix.lower()
        try:
            if ending == ".in" or (ending == ".txt" and not _holds_answers(path)):
                found |= dict.fromkeys(read_cases(problem, path), str(path))
        except InputError as error:
            if ending == ".in":
                raise
            tell(f"note: skipped {error}")
    if not found:
        raise InputError(f"{folder}: found no NAME.in or NAME.txt files that hold a case")
    return found


def _holds_answers(path: Path) -> bool:
    words = "".join(char if char.isalpha() else " " for char in path.stem)
    if is_named_so := names_answers(words):
        tell(f"note: skipped {path}: its name says that it holds answers")
    return is_named_so
