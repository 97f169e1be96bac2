"""Chooses few games that expose the slips which the rest of the suite misses."""

from collections.abc import Iterator, Sequence

import numpy as np
import slips
from numpy.typing import NDArray

from hexstack._command.dice import Dice
from hexstack._command.problems.stacks.games import varied
from hexstack.stacks import Game, solve

POOL = 600_000  # thirty times what a study draws, so that a study finds hardly a slip that is new
WITNESSES = 60  # games that are kept for each slip
CLIMB = 600  # variations tried on each game that is chosen
LAST_TURN = 150
# A slip that few games expose is worth more. So is one of a family that must be whole.
WEIGHTS = {"up to two traits": 30, "three traits": 3, "a bound, and up to one trait": 1}

Shown = NDArray[np.int32]


def witnesses(
    dice: Dice, bottom_only: bool, rows: NDArray[np.uint64]
) -> tuple[list[slips.Records], list[Shown]]:
    """Pool games that expose a slip which had too few so far, and all that each exposes."""
    counts, wanted = np.zeros(len(rows), int), rows
    games, shown = [], []
    for record in slips.pool(dice, bottom_only, POOL):
        if len(slips.exposed(record, bottom_only, wanted)):
            games.append(record.copy())
            shown.append(slips.exposed(record, bottom_only, rows))
            counts[shown[-1]] += 1
            wanted = rows[counts < WITNESSES]
    return games, shown


def climbed(
    game: Game, dice: Dice, bottom_only: bool, rows: NDArray[np.uint64], worth: NDArray[np.float64]
) -> Game:
    """Small changes are kept where they lose nothing."""
    rows, worth = rows[worth > 0], worth[worth > 0]

    def score(game: Game) -> float:
        return float(worth[slips.exposed(slips.record_of(game), bottom_only, rows)].sum())

    best = score(game)
    for _ in range(CLIMB):
        other = varied(game, dice)
        if solve(other, LAST_TURN, bottom_only) > 0 and (gain := score(other)) >= best:
            game, best = other, gain
    return game


def cover(others: Sequence[Game], most: int, bottom_only: bool) -> Iterator[Game]:
    dice, records = Dice("cover"), list(map(slips.record_of, others))
    left = {name: slips.missed(records, bottom_only, x) for name, x in slips.families().items()}
    rows = slips.packed(slip for family in left.values() for slip in family)
    games, shown = witnesses(dice, bottom_only, rows)
    exposures, owners = np.concatenate(shown), np.repeat(range(len(games)), list(map(len, shown)))
    counts = np.bincount(exposures, minlength=len(rows))
    weights = np.repeat([WEIGHTS[name] for name in left], list(map(len, left.values())))
    worth = weights * (counts > 0) / np.sqrt(np.clip(counts, WITNESSES, None))
    for _ in range(most):
        if not worth.any():
            return
        best = games[np.bincount(owners, worth[exposures]).argmax()]
        yield (game := climbed(slips.game_of(best[0]), dice, bottom_only, rows, worth))
        worth[slips.exposed(slips.record_of(game), bottom_only, rows)] = 0
