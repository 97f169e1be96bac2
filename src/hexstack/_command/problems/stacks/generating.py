"""hexstack gen stacks"""

import time
from typing import Any

from hexstack._command.arguments import Option, bounded, integer, real, seconds
from hexstack._command.dice import Dice
from hexstack._command.show.progress import ProgressBar
from hexstack._command.streams import tell
from hexstack._common.checks import InputError

from . import PIECES, SIZE
from .games import Shape, random_game, search_ending_on

_SEARCH_SECONDS = 60
_LATEST_TURN = 10_000
_SHARE = real(0, 1, "a share from 0 to 1"), "each cell's chance of that colour, 0 to 1"
_OPTIONS = [
    bounded("-n --size N", "the side of the board", *SIZE),
    bounded("-k --pieces K", "the number of pieces", *PIECES),
    Option("--red SHARE", *_SHARE),
    Option("--blue SHARE", *_SHARE),
    Option("--ends-on TURN", integer(1, _LATEST_TURN), "search for a game that ends on TURN"),
    Option("--budget SECONDS", seconds(0), f"time for that search (default: {_SEARCH_SECONDS})"),
]


class StacksInputMaker:
    def __init__(self, bottom_only: bool) -> None:
        self._bottom_only = bottom_only

    def options(self) -> list[Option]:
        return _OPTIONS

    def text(
        self, dice: Dice, ends_on: int | None = None, budget: float | None = None, **given: Any
    ) -> str | None:
        shape = Shape(**given)
        if (total := (shape.red or 0) + (shape.blue or 0)) > 1 + 1e-9:
            raise InputError(f"--red and --blue: found {total:g} together, expected at most 1")
        if not ends_on:
            if budget is not None:
                raise InputError("--budget needs --ends-on TURN")
            return str(random_game(dice, shape))
        start, budget = time.monotonic(), _SEARCH_SECONDS if budget is None else budget
        with ProgressBar("Searching") as progress:
            for found in search_ending_on(ends_on, dice, shape, self._bottom_only):
                if not isinstance(found, int):
                    return str(found)
                if (spent := time.monotonic() - start) >= budget:
                    break
                progress(spent / budget)
        nearest = f"the nearest ended on turn {found}" if found != -1 else "none came near"
        tell(
            f"found no game that ends on turn {ends_on} in time, and {nearest}; "
            "try a larger board, less blue or a larger --budget"
        )
        return None
