"""Where a solution's spiral first goes wrong."""

from hexstack import spiral
from hexstack._command.dice import Dice
from hexstack._command.judge.findings import Clue
from hexstack._command.judge.lab import Lab
from hexstack._command.judge.verdict import Trial
from hexstack._common.checks import listed
from hexstack.spiral._geometry import locate

from . import QUERIES
from .queries import Queries, blocks, random_queries

_RANDOM_LISTS = 3  # of lower tiles, that must pass
_DRAWS = 12  # to find that many that have not been run


def wrong_tiles(trial: Trial[Queries]) -> dict[int, str]:
    """What was printed for each tile that got a wrong answer."""
    answered = zip(trial.case, trial.expected, trial.tokens, strict=False)
    return {n: token for n, expected, token in answered if token != str(expected)}


def clues(lab: Lab[Queries], dice: Dice) -> list[Clue[Queries]]:
    """The first wrong tile. All lower tiles must be right, asked in order and in random lists."""
    for block in blocks():
        trials = lab.test([block])
        if not trials or not trials[0].passed:
            break
    wrong = {n: token for trial in lab.failures() for n, token in wrong_tiles(trial).items()}
    lab.test([(min(wrong),)] if wrong else [])
    alone = [trial.case[0] for trial in lab.failures() if len(trial.case) == 1]
    if not trials or not alone or min(alone) > min(wrong, default=0):
        return []
    n = min(alone)
    lower = (random_queries(dice, QUERIES[1], n - 1) for _ in range(_DRAWS))
    if n > 2 and not lab.passes(lower, _RANDOM_LISTS):
        return []

    def holds(failure: Trial[Queries]) -> bool:
        return max(failure.case) >= n

    before = f" Tiles 1 to {n - 1} were right." if n > 2 else ""
    return [
        Clue(f"The first wrong tile is {n}, {_place(n)}.{before}", holds),
        Clue(_deciding_rule(n, wrong.get(n, "nothing"))),
    ]


def _place(n: int) -> str:
    if n == 1:
        return "the centre"
    ring, side, place = locate(n)
    if (side, place) in ((0, 0), (5, ring - 1)):
        return f"the {'last' if side else 'first'} tile of ring {ring}"
    if place in (0, ring - 1):
        return f"{'a' if place else 'just after a'} corner of ring {ring}"
    return f"on side {side + 1} of ring {ring}"


def _deciding_rule(n: int, token: str) -> str:
    why = spiral.explain(n)
    if why.rule == "lowest number":
        reason = f"{listed(why.least_used)} tie, and the lowest number wins a tie"
    else:
        reason = "it is the least used of the resources that no neighbour has"
    rule = f"Tile {n} should get resource {why.resource}: {reason}."
    # The neighbours are always listed, since a wrong one can cause any wrong answer.
    if beside := [f"tile {m} (resource {resource})" for m, resource in why.neighbours.items()]:
        rule += f" Of the tiles already laid, it touches only {listed(beside)}."
    if taken := [m for m, resource in why.neighbours.items() if str(resource) == token]:
        return f"{rule} The solution printed {token}, which tile {taken[0]} already has."
    if token in map(str, why.allowed):
        return f"{rule} The solution printed {token}."
    return f"{rule} The solution printed no resource from 1 to 5."
