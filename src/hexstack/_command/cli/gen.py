"""hexstack gen: one legal input, or the judge's suite as files or as a package."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from hexstack._command.arguments import integer
from hexstack._command.dice import Dice
from hexstack._command.judge.export import export
from hexstack._command.problems.parts import InputMaker
from hexstack._command.streams import need_output, tell
from hexstack._common.checks import InputError

from .options import add_problem_options, add_seed, chosen_seed, problem_options, refuse_options

_NOT_FOUND = 1
_MOST_PRIVATE_CASES = 10_000


def configure(parser: ArgumentParser) -> None:
    add_seed(parser)
    add_problem_options(parser, lambda entry: entry.input_maker().options())
    add = parser.add_argument_group("the judge's test cases").add_argument
    add("--suite", metavar="DIR", type=Path, help="write them to a folder, or to a .zip file")
    add("--icpc", action="store_true", help="write a problem package for DOMjudge or Kattis")
    add("--count", metavar="N", type=integer(1, _MOST_PRIVATE_CASES), help="add N random cases")


def run(options: Namespace) -> int:
    given, seed = problem_options(options), chosen_seed(options)
    if options.suite:
        return _write_suite(options, given, seed)
    refuse_options(options, "needs --suite DIR", "icpc", "count")
    need_output()
    generating: InputMaker = options.entry.input_maker()
    text = generating.text(Dice(seed), **given)
    if text is None:
        return _NOT_FOUND
    if options.seed is None:
        tell(f"note: --seed {seed} gives this input again")
    sys.stdout.buffer.write(text.encode())  # as bytes, so that Windows adds no CR
    return 0


def _write_suite(options: Namespace, given: dict[str, Any], seed: int) -> int:
    for keyword in given:
        raise InputError(f"--{keyword.replace('_', '-')} does not go with --suite")
    if not options.count:
        refuse_options(options, "has no effect on --suite without --count N", "seed")
    problem = options.entry.problem()
    count = export(
        problem, options.suite, options.icpc, options.count or 0, Dice(f"private {seed}")
    )
    if options.count and options.seed is None:
        tell(f"note: --seed {seed} gives these private cases again")
    if options.icpc:
        tell("note: this is the legacy format; for BAPCtools, run `bt upgrade` in it first")
    print(f"Wrote {count} cases to {options.suite}")
    return 0
