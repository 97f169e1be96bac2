"""hexstack judge: test a solution, and hand back a small counterexample."""

from __future__ import annotations

import json
import os
import shlex
import signal
import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from .._base.checks import InputError
from .._base.decode import text_blocks
from .._base.threads import available_cores
from .._judge.case_files import save_failure
from .._judge.judging import Judging, Report, Settings
from .._judge.problems import Problem, problem_named
from .._judge.program import CompileError, build
from .._judge.runner import Command
from .._show import terminal
from . import verdict
from .options import add_jobs, add_seed, chosen_seed, refuse_options, seconds
from .progress import ProgressBar
from .streams import Reading, tell

_TIME_LIMIT = 10.0


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("solution", metavar="SOLUTION", nargs="?", type=Path, help="a .py, .c, .cpp or .java file")
    add("-c", "--command", help="a shell command to judge, in place of SOLUTION")
    add(
        "-t",
        "--time-limit",
        metavar="SECONDS",
        type=seconds(0.001),
        default=_TIME_LIMIT,
        help="for each case (default: 10)",
    )
    add_jobs(parser, "cases run at once")
    add_seed(parser)
    add("-d", "--directory", metavar="DIR", type=Path, help="run the NAME.in files there first")
    for name, default, purpose in (("budget", 8, "fresh cases"), ("shrink", 10, "shrinking")):
        text = f"time for {purpose}; 0 for none (default: {default})"
        add(f"--{name}", metavar="SECONDS", type=seconds(0), default=default, help=text)
    add("--save", metavar="DIR", type=Path, help="where a counterexample goes (default: here)")
    add("--replay", metavar="FILE", type=Path, help="run this case alone")
    add("--json", action="store_true", help="print one object")


def run(options: Namespace) -> int:
    if bool(options.solution) == bool(options.command and options.command.strip()):
        raise InputError("expected either a SOLUTION file or -c COMMAND")
    if options.replay:
        refuse_options(options, "does not go with --replay", "directory", "seed", "save")
    problem = problem_named(options.problem)
    settings = Settings(
        options.time_limit,
        options.jobs or available_cores(),
        chosen_seed(options),
        options.budget,
        options.shrink,
    )
    # Solutions run in process groups of their own, which only an orderly exit cleans up.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        report = _judge(problem, settings, options)
    except CompileError as error:
        summary, lines = verdict.compile_error(str(error))
    else:
        hints = _hints(problem, report, options)
        summary, lines = verdict.of(
            problem, report, None if options.replay else settings.seed, hints
        )
    with suppress(BrokenPipeError):  # the exit status must still tell
        if options.json:
            print(json.dumps(summary))
        else:
            terminal.show(lines)
    return int(summary["verdict"] != "AC")


def _judge(problem: Problem[Any], settings: Settings, options: Namespace) -> Report[Any]:
    paths = [options.replay] if options.replay else _input_files(options.directory)
    own_cases: dict[Any, str] = {}
    for path in paths:
        with Reading(str(path)) as lines:
            cases = problem.read(lines)
        own_cases |= dict.fromkeys(cases, str(path))
        _compare_stored_answers(
            path, [answer for case in cases for answer in problem.answers(case)]
        )
    with (
        tempfile.TemporaryDirectory(prefix="hexstack-", ignore_cleanup_errors=True) as folder,
        ProgressBar("Compiling", delay=0) as progress,
    ):
        progress(0)
        source = options.solution
        command = build(source, Path(folder)) if source else Command(options.command)
        judging = Judging(problem, command, settings, progress)
        return judging.replay(own_cases) if options.replay else judging.judge(own_cases)


def _input_files(folder: Path | None) -> list[Path]:
    paths = sorted(path for path in folder.iterdir() if path.suffix == ".in") if folder else []
    if folder and not paths:
        raise InputError(f"{folder}: found no NAME.in files")
    return paths


def _compare_stored_answers(path: Path, answers: list[int]) -> None:
    stored = path.with_suffix(".out")
    if stored.is_file():
        words = b"".join(text_blocks(stored.read_bytes())).decode().split()
        if words != list(map(str, answers)):
            tell(f"note: {stored} differs from the solver's answer, which is the one used")


def _hints(problem: Problem[Any], report: Report[Any], options: Namespace) -> verdict.Hints:
    """Save the counterexample, and word the commands that use it."""
    if not report.failure:
        return verdict.Hints()
    try:
        saved = options.replay or save_failure(problem, report.failure.case, options.save or Path())
    except OSError as error:
        tell(f"could not save the case: {error.filename}: {error.strerror}; try --save DIR")
        return verdict.Hints()
    solution = [_argument(options.solution)] if options.solution else ["-c", options.command]
    limit = ["-t", f"{options.time_limit:g}"] * (options.time_limit != _TIME_LIMIT)
    subject = _argument(saved)
    if problem.name == "spiral":
        subject = str(verdict.first_wrong_tile(report.failure))
    page = _argument(saved.with_suffix(".html"))
    return verdict.Hints(
        None if options.replay else str(saved),
        _command("judge", problem.name, *solution, *limit, "--replay", _argument(saved)),
        _command("show", problem.name, subject, "-o", page, "--open"),
    )


def _argument(path: Path) -> str:
    return os.path.join(".", path) if str(path).startswith("-") else str(path)


def _command(*arguments: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["hexstack", *arguments])
