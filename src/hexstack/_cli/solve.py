"""hexstack solve: print the answers, as a submitted solution would."""

from __future__ import annotations

from .._base.streams import Reading, need_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from .._problems import Entry
    from .._problems.parts import Solving


def configure(parser: ArgumentParser) -> None:
    from .options import add_jobs, add_problem_options

    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: stdin")
    add_jobs(parser, "threads for a file of many games")
    parser.add_argument("--json", action="store_true", help="one object a game or tile")
    add_problem_options(parser, "solving")


def run(options: Namespace) -> int:
    from .options import problem_options

    given = problem_options(options)
    return solve(options.problem, options.file, options.jobs, options.json, **given)


def solve(
    problem: Entry, path: str, jobs: int | None = None, as_json: bool = False, **given: object
) -> int:
    need_output()
    solving: Solving = problem.part("solving")
    with Reading(path) as lines:
        texts = solving.answers(lines, jobs, as_json, **given)
        try:
            for text in texts:
                print(text, end="")
        finally:
            texts.close()
    return 0
