"""Writes the suite to a folder or a zip, as plain files or as an ICPC problem package."""

import io
import json
import re
import uuid
import zipfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from hexstack._command.dice import Dice
from hexstack._command.files import Contents, conflicts, write_whole
from hexstack._command.streams import tell
from hexstack._common.checks import InputError, counted

from .case_files import case_pair
from .problem import Package, Problem, not_among
from .verdict import Case

_TIME_LIMIT = 2  # seconds: enough for Python and Java, even where they get no extra time


def export(problem: Problem[Case], target: Path, icpc: bool, private: int, dice: Dice) -> int:
    """Write the suite and `private` more random cases. Returns the number of cases."""
    samples = problem.samples() if icpc else []
    cases = {case: name for case, name in problem.suite().items() if case not in samples}
    drawn = islice(not_among([*samples, *cases], problem.fresh(dice)), private)
    cases |= {case: f"private-{i:0{len(str(private))}}" for i, case in enumerate(drawn, 1)}
    files = (
        _package_files(problem.name, problem.package(), map(problem.text, cases)) if icpc else {}
    )
    for i, case in enumerate(samples, 1):
        files |= case_pair(problem, case, Path("data/sample", str(i)), ".ans")
    folder, ending = ("data/secret", ".ans") if icpc else (".", ".out")
    for case, name in cases.items():
        files |= case_pair(problem, case, Path(folder, name), ending)
    if target.suffix.lower() == ".zip":
        files = {target: _zipped(files)}
    else:
        files = {target / path: data for path, data in files.items()}
    if taken := conflicts(files):
        raise InputError(f"{taken[0]}: a different file is there already; nothing was written")
    write_whole(files, make_folders=True)
    _tell_of_other_cases(target, files)
    return len(samples) + len(cases)


def _tell_of_other_cases(target: Path, written: Contents) -> None:
    """Another judge would run these too. They may be left from an earlier export."""
    found = [*target.glob("*.in"), *target.glob("data/**/*.in")]
    if others := sorted(set(found) - set(written)):
        tell(
            f"note: {target} also holds {counted(len(others), 'other case')}, such as {others[0]}; "
            "nothing was deleted"
        )


def _package_files(name: str, package: Package, inputs: Iterable[str]) -> Contents:
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"hexstack:{name}:{''.join(inputs)}")
    latex = re.sub(r"(?m)^(Input|Output)$", r"\\section*{\1}", package.statement)
    texts = {
        "problem.yaml": (
            f"name: {json.dumps(package.title)}\nuuid: {identity}\nvalidation: default\n"
        ),
        # The format has no key for a fixed time limit. DOMjudge reads either of these.
        "domjudge-problem.ini": f"timelimit={_TIME_LIMIT}\n",
        ".timelimit": f"{_TIME_LIMIT}\n",
        "problem.txt": f"{package.title}\n\n{package.statement}",  # what DOMjudge shows
        "problem_statement/problem.en.tex": f"\\problemname{{{package.title}}}\n\n{latex}",
        "input_validators/validate.py": package.validator,
        "submissions/accepted/solution.py": package.solution,
    }
    return {Path(path): text.encode() for path, text in texts.items()}


def _zipped(files: Contents) -> bytes:
    """With fixed dates, so that the same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path.as_posix())
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            zipped.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
