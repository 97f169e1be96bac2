"""What a student can do next: saves the counterexample, and writes the commands that use it."""

import os
from argparse import Namespace
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from hexstack._command.judge.case_files import save_failure
from hexstack._command.judge.problem import Problem
from hexstack._command.judge.report import NotRun, Report
from hexstack._command.shell import argument, command_line
from hexstack._command.streams import tell

DEFAULT_TIME_LIMIT = 10.0


class FollowUp(NamedTuple):
    saved: str | None = None  # the counterexample's file
    replay: str | None = None  # the command that judges that case again
    show: str | None = None  # the command that opens its page
    show_arguments: list[str] | None = None


def follow_up_for(
    problem: Problem[Any],
    report: Report[Any] | NotRun,
    solution: Path | str,
    options: Namespace,
    stem: str,
    replayed: Sequence[Any] = (),
) -> FollowUp:
    """The saved file's name starts with `stem`. With --replay, the case already has a file."""
    if isinstance(report, NotRun) or not (failure := report.failure):
        return FollowUp()
    try:
        file = options.replay or save_failure(
            problem, failure.case, (options.save or Path()) / stem
        )
    except OSError as error:
        tell(f"could not save the case: {error.filename}: {error.strerror}; try --save DIR")
        return FollowUp()
    judged = [argument(solution)] if isinstance(solution, Path) else ["-c", solution]
    if options.time_limit != DEFAULT_TIME_LIMIT:
        judged += ["-t", f"{options.time_limit:g}"]
    index = replayed.index(failure.case) + 1 if len(replayed) > 1 else None
    arguments = problem.show_arguments(failure, argument(file), index)
    return FollowUp(
        None if options.replay else str(file),
        command_line("judge", problem.name, *judged, "--replay", argument(file)),
        command_line("show", *arguments, "-o", argument(_free_page(file)), "--open"),
        arguments,
    )


def _free_page(file: Path) -> Path:
    """`show` replaces no file, so a page that is there already would stop the command."""
    file = file if os.access(file.parent, os.W_OK) else Path(file.name)
    stems = chain([file.stem], (f"{file.stem}-{i}" for i in count(2)))
    return next(page for stem in stems if not os.path.lexists(page := file.parent / f"{stem}.html"))
