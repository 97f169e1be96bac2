"""hexstack gen: one legal input, or the judge's suite as files."""

from __future__ import annotations

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .._base.checks import InputError
from .._judge import limits
from .._judge.case_files import write_suite
from .._judge.dice import Dice
from .._judge.games import Shape, random_game, search_ending_on
from .._judge.problems import problem_named
from .._judge.queries import random_queries
from ..spiral._parse import as_text
from ..stacks import Game
from .options import add_seed, chosen_seed, integer, real, refuse_options, seconds
from .progress import ProgressBar
from .streams import tell

_STACKS_OPTIONS = ("size", "pieces", "red", "blue", "ends_on", "budget")
_SPIRAL_OPTIONS = ("queries", "max_tile")
_SEARCH_SECONDS = 60
_LATEST_TURN = 10_000
_NOT_FOUND = 1


def configure(parser: ArgumentParser) -> None:
    add_seed(parser)
    share = real(0, 1, "a share from 0 to 1")
    game = parser.add_argument_group("stacks and stacks-bottom (what is not set is random)")
    game.add_argument("-n", "--size", metavar="N", type=integer(*limits.SIZE), help="4 to 12")
    game.add_argument("-k", "--pieces", metavar="K", type=integer(*limits.PIECES), help="4 to 10")
    game.add_argument("--red", metavar="SHARE", type=share, help="each cell's chance, 0 to 1")
    game.add_argument("--blue", metavar="SHARE", type=share, help="each cell's chance, 0 to 1")
    game.add_argument(
        "--ends-on", metavar="TURN", type=integer(1, _LATEST_TURN), help="search for such a game"
    )
    game.add_argument(
        "--budget",
        metavar="SECONDS",
        type=seconds(0),
        help="when that search gives up (default: 60)",
    )
    spiral = parser.add_argument_group("spiral")
    spiral.add_argument("--queries", metavar="C", type=integer(*limits.QUERIES), help="1 to 200")
    spiral.add_argument("--max-tile", metavar="N", type=integer(*limits.TILE), help="1 to 10,000")
    suite = parser.add_argument_group("the judge's suite")
    suite.add_argument("--suite", metavar="DIR", type=Path, help="write it as NAME.in and NAME.out")
    suite.add_argument("--icpc", action="store_true", help="as data/sample, data/secret and .ans")


def run(options: Namespace) -> int:
    if options.suite:
        refuse_options(
            options, "does not go with --suite", "seed", *_STACKS_OPTIONS, *_SPIRAL_OPTIONS
        )
        count = write_suite(problem_named(options.problem), options.suite, options.icpc)
        print(f"Wrote {count} cases to {options.suite}")
        return 0
    refuse_options(options, "needs --suite DIR", "icpc")
    seed = chosen_seed(options)
    if options.problem == "spiral":
        refuse_options(options, "is not for spiral", *_STACKS_OPTIONS)
        text = as_text(random_queries(Dice(seed), options.queries, options.max_tile))
    else:
        refuse_options(options, "is only for spiral", *_SPIRAL_OPTIONS)
        game = _game(options, Dice(seed))
        if game is None:
            tell(
                f"found no game that ends on turn {options.ends_on} in time; "
                "try a larger board, less blue or a larger --budget"
            )
            return _NOT_FOUND
        text = str(game)
    if options.seed is None:
        tell(f"note: --seed {seed} gives this input again")
    sys.stdout.buffer.write(text.encode())  # as bytes, so that Windows adds no CR
    return 0


def _game(options: Namespace, dice: Dice) -> Game | None:
    shape = Shape(options.size, options.pieces, options.red, options.blue)
    if (total := (shape.red or 0) + (shape.blue or 0)) > 1 + 1e-9:
        raise InputError(f"--red and --blue: found {total:g} together, expected at most 1")
    if not options.ends_on:
        refuse_options(options, "needs --ends-on TURN", "budget")
        return random_game(dice, shape)
    start, budget = time.monotonic(), _SEARCH_SECONDS if options.budget is None else options.budget
    with ProgressBar("Searching") as progress:
        for game in search_ending_on(
            options.ends_on, dice, shape, options.problem == "stacks-bottom"
        ):
            if game or (spent := time.monotonic() - start) >= budget:
                break
            progress(spent / budget)
    return game
