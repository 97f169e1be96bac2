"""Writes cases as files, and never over a file that is there."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from .._base.checks import InputError
from .mistakes import Case
from .problems import Problem

_ICPC_SAMPLES = 3


def answer_text(answers: Sequence[int]) -> str:
    return "".join(f"{answer}\n" for answer in answers)


def _pair(problem: Problem[Case], case: Case, stem: Path, ending: str) -> dict[Path, bytes]:
    return {
        stem.with_name(stem.name + ".in"): problem.text(case).encode(),
        stem.with_name(stem.name + ending): answer_text(problem.answers(case)).encode(),
    }


def _conflicts(contents: dict[Path, bytes]) -> list[Path]:
    def holds(path: Path, data: bytes) -> bool:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data

    there = [path for path in contents if path.exists() or path.is_symlink()]
    return [path for path in there if not holds(path, contents[path])]


def _write(contents: dict[Path, bytes]) -> None:
    for path, data in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            with path.open("xb") as file:
                file.write(data)


def save_failure(problem: Problem[Case], case: Case, folder: Path) -> Path:
    """The .in file, under the first name that is free or already holds this case."""
    pairs = (_pair(problem, case, folder / f"{problem.name}-fail-{i}", ".out") for i in count(1))
    pair = next(pair for pair in pairs if not _conflicts(pair))
    _write(pair)
    return next(iter(pair))


def write_suite(problem: Problem[Case], folder: Path, icpc: bool) -> int:
    suite = problem.suite()
    contents: dict[Path, bytes] = {}
    for i, (case, name) in enumerate(suite.items(), 1):
        place = folder / "data" / ("sample" if i <= _ICPC_SAMPLES else "secret") if icpc else folder
        contents |= _pair(problem, case, place / name, ".ans" if icpc else ".out")
    if conflicts := _conflicts(contents):
        raise InputError(f"{conflicts[0]}: a different file is there already; nothing was written")
    _write(contents)
    return len(suite)
