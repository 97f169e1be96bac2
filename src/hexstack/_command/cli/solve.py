"""hexstack solve: print the answers, as a submitted solution would."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from contextlib import closing

from hexstack._command.streams import need_output, reading

from .options import add_jobs, add_problem_options, problem_options


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s PROBLEM [FILE] [options]"
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: stdin")
    add_jobs(parser, "threads for a file of many games")
    parser.add_argument("--json", action="store_true", help="print a JSON line for each answer")
    add_problem_options(parser, lambda entry: entry.solver().options())


def run(options: Namespace) -> int:
    given = problem_options(options)
    need_output()
    solver = options.entry.solver()
    with (
        reading(options.file) as lines,
        closing(solver.answers(lines, options.jobs, options.json, **given)) as texts,
    ):
        for text in texts:
            print(text, end="")
    return 0
