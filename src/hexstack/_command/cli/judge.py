"""hexstack judge: test a solution and hand back a small counterexample, or grade a class."""

import json
import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hexstack._command.arguments import seconds
from hexstack._command.judge.case_files import cases_in, read_cases
from hexstack._command.judge.judging import Judge, JudgeOptions, judge_file_or_command
from hexstack._command.judge.problem import Problem
from hexstack._command.judge.report import NotRun, Report, Stage
from hexstack._command.judge.verdict import Verdict
from hexstack._command.run.languages import ENDINGS
from hexstack._command.run.process import kill_strays
from hexstack._command.run.program import Runner
from hexstack._command.shell import expanded
from hexstack._command.show import terminal
from hexstack._command.show.progress import ProgressBar
from hexstack._command.streams import closed_pipe_allowed, tell
from hexstack._common.checks import InputError
from hexstack._common.threads import available_cores

from . import grade, report
from .follow_up import DEFAULT_TIME_LIMIT, FollowUp, follow_up_for
from .options import add_jobs, add_seed, chosen_seed, refuse_options

_BUDGET = 8  # seconds, by default


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "solutions",
        metavar="SOLUTION",
        nargs="*",
        help=f"a {ENDINGS} file; several files, or a folder, are graded as a class",
    )
    add("-c", "--command", help="a shell command to judge, in place of SOLUTION")
    add(
        "-t",
        "--time-limit",
        metavar="SECONDS",
        type=seconds(0.001),
        default=DEFAULT_TIME_LIMIT,
        help=f"the time limit for each test case (default: {DEFAULT_TIME_LIMIT:g})",
    )
    add_jobs(parser, "how many test cases run at once")
    add_seed(parser)
    add(
        "-d",
        "--directory",
        metavar="DIR",
        type=Path,
        help="first run your own test cases, from the .in and .txt files in DIR",
    )
    for name, default, purpose in (
        ("budget", _BUDGET, "random test cases, after the built-in ones"),
        ("shrink", None, "finding a smaller case that fails"),
        ("clues", None, "experiments that look for the cause"),
    ):
        usual = default or "depends on the solution's speed, at most 15"
        text = f"time for {purpose}; 0 skips this (default: {usual})"
        add(f"--{name}", metavar="SECONDS", type=seconds(0), help=text)
    add("--save", metavar="DIR", type=Path, help="where to save the failed case (default: here)")
    add("--replay", metavar="FILE", type=Path, help="run only the test case in FILE")
    add("--json", action="store_true", help="print one JSON object for each solution")
    add("--csv", metavar="FILE", type=Path, help="also write the class's table as a CSV file")
    add("--force", action="store_true", help="replace the CSV file if it exists")


@contextmanager
def _one_interrupt() -> Iterator[None]:
    """Solutions run in process groups of their own, which only an orderly exit cleans up.

    So the first signal raises KeyboardInterrupt, and later ones cannot cut the clean-up short.
    """
    seen: list[int] = []

    def interrupt(number: int, _: object) -> None:
        seen.append(number)
        if len(seen) == 1:
            raise KeyboardInterrupt

    with ExitStack() as undo:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
            if (number := getattr(signal, name, 0)) and signal.getsignal(number) != signal.SIG_IGN:
                undo.callback(signal.signal, number, signal.signal(number, interrupt))
        try:
            yield
        finally:
            if seen:  # the first signal may have come during a clean-up
                kill_strays()


@_one_interrupt()
def run(options: Namespace) -> int:
    paths = list(map(Path, expanded(options.solutions)))
    if bool(paths) == bool(options.command and options.command.strip()):
        raise InputError("expected either a SOLUTION file or -c COMMAND")
    if not options.csv:
        refuse_options(options, "needs --csv FILE", "force")
    if options.replay:
        refuse_options(options, "does not go with --replay", "directory", "seed", "save")
    if options.command:
        refuse_options(options, "is for SOLUTION files, and does not go with -c", "csv")
    problem: Problem[Any] = options.entry.problem()
    seed = 0 if options.replay else chosen_seed(options)
    jobs = options.jobs or available_cores()
    budget = _BUDGET if options.budget is None else options.budget
    settings = JudgeOptions(options.time_limit, jobs, seed, budget, options.shrink, options.clues)
    own_cases = cases_in(problem, options.directory) if options.directory else {}
    if options.csv or len(paths) > 1 or any(map(Path.is_dir, paths)):
        refuse_options(options, "is for one solution", "replay")
        if options.budget is not None:
            tell("note: --budget has no effect on a class, which runs no random cases")
        return grade.run(problem, paths, own_cases, settings, options)
    return _judge_one(problem, paths[0] if paths else options.command, own_cases, settings, options)


def _judge_one(
    problem: Problem[Any],
    solution: Path | str,
    own_cases: dict[Any, str],
    settings: JudgeOptions,
    options: Namespace,
) -> int:
    replayed = read_cases(problem, options.replay) if options.replay else []
    seed = None if replayed else settings.seed
    printer, progress = report.Printer(problem, seed), ProgressBar("Compiling", delay=0)
    follow_up: FollowUp | None = None

    def announce(stage: Stage, found: Report[Any] | NotRun) -> None:
        nonlocal follow_up
        progress.clear()
        if stage >= Stage.COUNTEREXAMPLE and follow_up is None:
            follow_up = follow_up_for(problem, found, solution, options, problem.name, replayed)
        with closed_pipe_allowed():  # the exit status must still give the verdict
            if options.json:
                if stage is Stage.ALL:
                    print(json.dumps(report.summary(problem, found, seed, follow_up or FollowUp())))
            elif isinstance(found, NotRun):
                terminal.show(report.compile_error_lines(found))
            else:
                terminal.show(printer.news(stage, found, follow_up or FollowUp()))

    def judged(runner: Runner) -> Report[Any]:
        judge = Judge(problem, runner, settings, progress, announce)
        if replayed:
            return judge.replay(dict.fromkeys(replayed, str(options.replay)))
        return judge.judge(own_cases)

    with progress:
        found = judge_file_or_command(problem, solution, progress, judged)
    announce(Stage.ALL, found)
    if isinstance(found, Report) and found.was_interrupted:
        raise KeyboardInterrupt
    return int(found.verdict is not Verdict.AC)
