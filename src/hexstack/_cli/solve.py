"""hexstack solve: print the answers, as a submitted solution would."""

from __future__ import annotations

from .streams import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Generator, Iterator


def configure(parser: ArgumentParser) -> None:
    from .options import add_jobs, add_max_turns

    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: stdin")
    add_max_turns(parser)
    add_jobs(parser, "threads for a file of many games")
    parser.add_argument("--json", action="store_true", help="one object a game or tile")


def run(options: Namespace) -> int:
    from .options import refuse_options

    if options.problem == "spiral":
        refuse_options(options, "is not for spiral", "max_turns")
    max_turns = getattr(options, "max_turns", 1000)
    return solve(options.problem, options.file, max_turns, options.jobs, options.json)


def solve(
    problem: str,
    path: str = "-",
    max_turns: int | None = 1000,
    jobs: int | None = None,
    as_json: bool = False,
) -> int:
    if problem == "spiral":
        _solve_spiral(path, as_json)
        return 0

    from ..stacks._parse import read_chunks

    report = _outcome_lines if as_json else _answer_lines
    with Reading(path) as lines:
        texts = report(read_chunks(lines), max_turns, problem == "stacks-bottom", jobs)
        try:
            for text in texts:
                print(text, end="")
        finally:
            texts.close()
    return 0


def _solve_spiral(path: str, as_json: bool) -> None:
    from ..spiral._parse import read_queries
    from ..spiral._solve import look_up
    from .progress import ProgressBar

    with Reading(path) as lines:
        queries = read_queries(lines)
    with ProgressBar(f"Laying {max(queries):,} tiles") as progress:
        resources = look_up(queries, progress)
    form = '{{"tile": {}, "resource": {}}}' if as_json else "{1}"
    print("\n".join(map(form.format, queries, resources)))


def _answer_lines(
    chunks: Iterator[bytes], max_turns: int | None, bottom_only: bool, jobs: int | None
) -> Generator[str, None, None]:
    from ..stacks._solve import solve_chunks

    for block in solve_chunks(chunks, max_turns, bottom_only, jobs):
        answers = tuple(memoryview(block).cast("q"))
        yield "%d\n" * len(answers) % answers


def _outcome_lines(
    chunks: Iterator[bytes], max_turns: int | None, bottom_only: bool, jobs: int | None
) -> Generator[str, None, None]:
    import json

    from ..stacks._outcome import decide_chunks

    for outcomes in decide_chunks(chunks, max_turns, bottom_only, jobs):
        facts = ({"answer": outcome.turn or -1, **outcome._asdict()} for outcome in outcomes)
        yield "".join(json.dumps(fact) + "\n" for fact in facts)
