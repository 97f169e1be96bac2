"""Chooses a few games that catch the mutations which the rest of the suite misses.

This is greedy set cover: take the random game that catches the most, improve it by hill climbing,
and repeat. mutations.py defines a mutation.
"""

from collections.abc import Iterator, Sequence

import mutations
import numpy as np
from numpy.typing import NDArray

from hexstack._command.dice import Dice
from hexstack._command.problems.stacks.games import varied
from hexstack.stacks import Game, solve

POOL = 600_000  # games; thirty times as many as `mutations.study` tests the result with
WITNESSES = 60  # games that are kept for each mutation
CLIMB = 600  # variations tried on each game that is chosen
LAST_TURN = 150
# By family: simpler mutations matter more. Within a family, one that few games catch is worth more.
WEIGHTS = {"up to two traits": 30, "three traits": 3, "a bound, and up to one trait": 1}

Shown = NDArray[np.int32]


def witnesses(
    dice: Dice, bottom_only: bool, rows: NDArray[np.uint64]
) -> tuple[list[mutations.Records], list[Shown]]:
    """Random games, up to WITNESSES for each mutation, and the mutations that each game catches."""
    counts, wanted = np.zeros(len(rows), int), rows
    games, shown = [], []
    for record in mutations.pool(dice, bottom_only, POOL):
        if len(mutations.caught(record, bottom_only, wanted)):
            games.append(record.copy())
            shown.append(mutations.caught(record, bottom_only, rows))
            counts[shown[-1]] += 1
            wanted = rows[counts < WITNESSES]
    return games, shown


def climbed(
    game: Game, dice: Dice, bottom_only: bool, rows: NDArray[np.uint64], worth: NDArray[np.float64]
) -> Game:
    """Hill climbing: a small change to the game is kept unless it catches less."""
    rows, worth = rows[worth > 0], worth[worth > 0]

    def score(game: Game) -> float:
        return float(worth[mutations.caught(mutations.record_of(game), bottom_only, rows)].sum())

    best = score(game)
    for _ in range(CLIMB):
        other = varied(game, dice)
        if solve(other, LAST_TURN, bottom_only) > 0 and (gain := score(other)) >= best:
            game, best = other, gain
    return game


def cover(others: Sequence[Game], most: int, bottom_only: bool) -> Iterator[Game]:
    dice, records = Dice("cover"), list(map(mutations.record_of, others))
    left = {
        name: mutations.missed(records, bottom_only, x) for name, x in mutations.families().items()
    }
    rows = mutations.packed(mutation for family in left.values() for mutation in family)
    games, shown = witnesses(dice, bottom_only, rows)
    exposures, owners = np.concatenate(shown), np.repeat(range(len(games)), list(map(len, shown)))
    counts = np.bincount(exposures, minlength=len(rows))
    weights = np.repeat([WEIGHTS[name] for name in left], list(map(len, left.values())))
    worth = weights * (counts > 0) / np.sqrt(np.clip(counts, WITNESSES, None))
    for _ in range(most):
        if not worth.any():
            return
        best = games[np.bincount(owners, worth[exposures]).argmax()]
        yield (game := climbed(mutations.game_of(best[0]), dice, bottom_only, rows, worth))
        worth[mutations.caught(mutations.record_of(game), bottom_only, rows)] = 0
