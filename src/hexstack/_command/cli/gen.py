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
# Anyone can try seeds in turn until one gives a private case that they have seen.
_PRIVATE_SEEDS = 2**128
_GUESSABLE_SEEDS = 2**48


def configure(parser: ArgumentParser) -> None:
    add_seed(parser)
    add_problem_options(parser, lambda entry: entry.input_maker().options())
    add = parser.add_argument_group("the judge's test cases").add_argument
    add("--suite", metavar="DIR", type=Path, help="write them to a folder, or to a .zip file")
    add("--icpc", action="store_true", help="write a problem package for DOMjudge or Kattis")
    add("--count", metavar="N", type=integer(1, _MOST_PRIVATE_CASES), help="add N random cases")


def run(options: Namespace) -> int:
    given = problem_options(options)
    if options.suite:
        return _write_suite(options, given)
    refuse_options(options, "needs --suite DIR", "icpc", "count")
    need_output()
    generating: InputMaker = options.entry.input_maker()
    seed = chosen_seed(options)
    text = generating.text(Dice(seed), **given)
    if text is None:
        return _NOT_FOUND
    if options.seed is None:
        tell(f"note: --seed {seed} gives this input again")
    sys.stdout.buffer.write(text.encode())  # as bytes, so that Windows adds no CR
    return 0


def _write_suite(options: Namespace, given: dict[str, Any]) -> int:
    for keyword in given:
        raise InputError(f"--{keyword.replace('_', '-')} does not go with --suite")
    if not options.count:
        refuse_options(options, "has no effect on --suite without --count N", "seed")
    problem, seed = options.entry.problem(), chosen_seed(options, _PRIVATE_SEEDS)
    count = export(
        problem, options.suite, options.icpc, options.count or 0, Dice(f"private {seed}")
    )
    if options.count and options.seed is None:
        tell(f"note: --seed {seed} gives these private cases again")
    elif options.count and abs(seed) < _GUESSABLE_SEEDS:
        tell("note: so short a seed can be guessed; to keep the cases private, leave out --seed")
    if options.icpc:
        tell("note: this is the legacy format; for BAPCtools, run `bt upgrade` in it first")
    print(f"Wrote {count} cases to {options.suite}")
    return 0
