"""Mutation testing of the judge's suite: python tools/mutations.py [SEED]

A *mutation* is a small mistake: one wrong effect, such as staying on the cell, in the moves that
have some given traits, such as facing left and carrying one piece. A game *catches* a mutation if
the mutation changes the game's answer. This script prints how many mutations the suite catches.
It counts only those that some random game catches, since the others can hardly change an answer.

In the names of facts, *riders* are the pieces that a move carries, and a *held* piece is one that
may not move because it is not at the bottom. The script needs NumPy, and gcc or clang as `cc`.
"""

import ctypes
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexstack import arrays
from hexstack._command.dice import Dice
from hexstack._command.problems import PROBLEMS
from hexstack._command.problems.stacks.games import Shape
from hexstack.stacks import Game

# Each effect, with the fact that holds where it would change the move.
EFFECTS = {
    "stays": "moves",
    "keeps its old direction": "turns round",
    "turns round afterwards": "has its move",
    "turns its riders": "has riders",
    "reverses its load wrongly": "carries",
    "reverses the whole stack": "lands in a stack",
    "leaves its riders": "takes riders along",
    "takes those below": "leaves a stack",
    "goes underneath": "joins others",
    "misses the end": "ends the game",
    "enters blue": "meets blue",
}
COLOURS = ["white", "red", "blue", "edge"]
TRAITS = [  # each list has the possible values of one trait
    [f"faces {way}" for way in ("right", "left", "up", "down")],
    [f"{colour} ahead" for colour in COLOURS],
    [f"{colour} behind" for colour in COLOURS],
    [f"stands on {colour}" for colour in COLOURS[:3]],
    *([f"{what} {n}" for n in range(3)] for what in ("riders", "below")),
    [f"joins {n}" for n in range(4)],
]
# Traits at the ends of arrays and loops, where solutions have off-by-one errors.
BOUNDS = ["first row", "last row", "first column", "last column", "first piece", "last piece"]
BOUNDS += ["largest board", "row 12", "column 12", "piece 10"]
FOR_LESSONS = ["onto red", "blocked", "held", "was carried", "has turned", "was blocked"]
FOR_LESSONS += ["makes five", "not the last piece"]
FACTS = [*EFFECTS.values(), *(x for trait in TRAITS for x in trait), *BOUNDS, *FOR_LESSONS]

Mutation = tuple[str, ...]  # an effect, and then facts
RECORD = np.dtype(
    [("size", "u1"), ("count", "u1"), ("board", "u1", (12, 12)), ("pieces", "u1", (10, 3))]
)
Records = NDArray[np.void]


@cache
def _player() -> ctypes.CDLL:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, library = Path(__file__).with_suffix(".c"), f"{folder}/mutations.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        return ctypes.CDLL(library)


def bits(facts: Iterable[str]) -> int:
    return sum(1 << FACTS.index(fact) for fact in set(facts))


def have_facts(moves: NDArray[np.uint64], facts: Iterable[str]) -> NDArray[np.bool_]:
    wanted = np.uint64(bits(facts))
    return np.asarray(moves & wanted == wanted)


def packed(mutations: Iterable[Mutation]) -> NDArray[np.uint64]:
    """As mutations.c takes them. Any mutation of a held piece's move lets that piece move."""
    rows = [
        (list(EFFECTS).index(effect), bits(facts if "held" in facts else [EFFECTS[effect], *facts]))
        for effect, *facts in mutations
    ]
    return np.array(rows, np.uint64).reshape(-1, 2)


def records_of(boards: Any, pieces: Any) -> Records:
    (games, size, _), count = np.shape(boards), np.shape(pieces)[1]
    records = np.zeros(games, RECORD)
    records["size"], records["count"] = size, count
    records["board"][:, :size, :size], records["pieces"][:, :count] = boards, pieces
    return records


def record_of(game: Game) -> Records:
    return records_of([game.board], [game.pieces])


def game_of(record: np.void) -> Game:
    size = record["size"]
    return Game(record["board"][:size, :size], record["pieces"][: record["count"]])


def answer(game: Game, bottom_only: bool, mutation: Mutation) -> int:
    record, row = record_of(game), packed([mutation])
    return int(_player().answer(record.ctypes, bottom_only, row.ctypes))


def facts_of(records: Records, bottom_only: bool, turns: int) -> NDArray[np.uint64]:
    """A row for each game, with the facts of each move and then zeros."""
    rows = np.zeros((len(records), turns * 10), np.uint64)
    _player().list_facts(records.ctypes, len(records), bottom_only, turns, rows.ctypes)
    return rows


def last_sets(
    records: Records, bottom_only: bool, sets: Sequence[Sequence[str]], turns: Sequence[int]
) -> NDArray[np.int32]:
    """For each game, the index of the last set of facts that holds of one of its moves.

    It is -1 if there is no such set, or if the game lasts longer than that set's `turns`, up to 6.
    """
    masks, limits = np.array(list(map(bits, sets)), np.uint64), np.array(turns, np.int32)
    found = np.empty(len(records), np.int32)
    _player().last_sets(
        records.ctypes,
        len(records),
        bottom_only,
        masks.ctypes,
        limits.ctypes,
        len(sets),
        found.ctypes,
    )
    return found


def caught(record: Records, bottom_only: bool, mutations: NDArray[np.uint64]) -> NDArray[np.int32]:
    """The indices of the mutations that one game catches."""
    found = np.empty(len(mutations), np.int32)
    count = _player().list_caught(
        record.ctypes, bottom_only, mutations.ctypes, len(mutations), found.ctypes
    )
    return found[:count].copy()


def missed(
    games: Iterable[Records], bottom_only: bool, mutations: Sequence[Mutation]
) -> list[Mutation]:
    left, rows = np.arange(len(mutations)), packed(mutations)
    for record in games:
        if len(found := caught(record, bottom_only, rows)):
            left, rows = np.delete(left, found), np.delete(rows, found, axis=0)
    return [mutations[i] for i in left.tolist()]


def families() -> dict[str, list[Mutation]]:
    def with_traits(*counts: int) -> list[tuple[str, ...]]:
        return [
            facts for n in counts for some in combinations(TRAITS, n) for facts in product(*some)
        ]

    conditions = {
        "up to two traits": with_traits(0, 1, 2),
        "three traits": with_traits(3),
        "a bound, and up to one trait": [(b, *x) for b in BOUNDS for x in with_traits(0, 1)],
    }
    return {name: [(e, *x) for x in some for e in EFFECTS] for name, some in conditions.items()}


def ending(dice: Dice, shape: Shape, tries: int, bottom_only: bool, last: int) -> Records:
    """Draws `tries` random games, and keeps the games that end by turn `last`."""
    assert shape.size
    assert shape.pieces
    games = arrays.random_games(tries, **shape._asdict(), seed=dice.between(0, 1 << 40))
    ends = arrays.solve(*games, max_turns=last, bottom_only=bottom_only) > 0
    return records_of(games[0][ends], games[1][ends])


def pool(dice: Dice, bottom_only: bool, count: int) -> Iterator[Records]:
    """Short games on small boards, and about a tenth as many on the largest."""
    while count > 0:
        blue = dice.between(5, 34) / 100
        if dice.fraction() < 0.1:
            records = ending(dice, Shape(12, 10, blue=blue), 2000, bottom_only, 100)[:40]
        else:
            shape = Shape(dice.between(4, 6), dice.between(4, 10), blue=blue)
            records = ending(dice, shape, 100, bottom_only, 40)
        yield from (records[i : i + 1] for i in range(len(records)))
        count -= len(records)


def study(
    games: Iterable[Game], bottom_only: bool, seed: int
) -> dict[str, tuple[int, list[Mutation]]]:
    """For each family, how many mutations count, and which of these the games miss."""
    records, others = list(map(record_of, games)), list(pool(Dice(seed), bottom_only, 20_000))
    found = {}
    for name, mutations in families().items():
        hidden = missed(records, bottom_only, mutations)
        harmless = set(missed(others, bottom_only, hidden))
        found[name] = len(mutations) - len(harmless), [x for x in hidden if x not in harmless]
    return found


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else 0
    for name, bottom_only in (("stacks", False), ("stacks-bottom", True)):
        suite = PROBLEMS[name].problem().suite()
        print(f"{name}, {len(suite)} cases")
        for family, (count, misses) in study(suite, bottom_only, seed).items():
            print(f"  {family}: {count - len(misses):,} of {count:,} caught")
            print(*(f"    missed: {'; '.join(mutation)}\n" for mutation in misses), sep="", end="")
