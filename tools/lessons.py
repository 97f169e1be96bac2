"""Finds the games of the lessons, which open the judge's suite.

A lesson tests one rule. Its games are short, use no rule of a later lesson, and change their answer
if the lesson's rule is broken. So the first lesson that a solution fails says which rule to check.
problems/stacks/lessons.py has the order of the lessons, and their words. made_games.py has the
games that need no search.

A lesson could blame the wrong rule in two ways, and the search guards against both.

- A mistake in a later rule fails the lesson. This cannot happen, however the mistake is coded and
  however many are combined, because the game never comes to that rule. The ways to end a game are
  rules too. Before "other endings", each game that is found ends with the last move of a turn. That
  move leaves no piece behind, goes straight onto a white cell, and makes a stack of exactly four.
- A mistake in an earlier rule passes its own lesson by luck, and fails this one. So each lesson
  takes games until every known mistake in its rule has failed, alone and in pairs. Mutations (see
  mutations.py) stand in for the mistakes that nobody has listed. A game scores for each mutation of
  the lesson's rule that it catches, and loses for each that an earlier lesson should have caught.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import mutations
import numpy as np
from made_games import made_games, rotations
from mutations import Mutation, Records
from numpy.typing import NDArray
from pairs import names_in, pairs_of

from hexstack._command.dice import Dice
from hexstack._command.problems.stacks.games import Shape
from hexstack._command.problems.stacks.lessons import TOPIC_OF, LessonGame
from hexstack._command.problems.stacks.mistakes import Model, all_models
from hexstack._command.problems.stacks.rules import Plan, Play
from hexstack._command.problems.stacks.shrink import coloured_cells, measure, whitened
from hexstack.stacks import Game, solve

MOST_TURNS = 6
CANDIDATES_A_BATCH = 30  # for each lesson
MOST_CANDIDATES = 700
BATCHES_BESIDE_THE_EDGE = 8
WEIGHT_BY_TRAITS = (100, 10, 1)  # people's mistakes seldom need several conditions
WEIGHT_IF_REQUIRED = 1000
LATENESS_PENALTY = 4  # times the mutation's weight: a false lesson is worse than none
COST_OF_A_MOVE = 2  # the student has to read the trace


class Search(NamedTuple):
    """How to find the games that use a lesson's rule. mutations.py explains the facts' names."""

    facts: str  # a game uses the rule if one of its moves has all these facts
    games: int = 2  # at least; more are taken while a required mutation or a known mistake passes
    turns: int = 3  # at most
    # A rule may be broken in one move and show in a later one. These are the facts of the moves in
    # which it can be broken, as alternatives. By default they are `facts`.
    broken_in: tuple[str, ...] = ()
    bottom_only: bool | None = None  # if the lesson is for one of the two problems only


SEARCHES = {
    "carries one": Search("riders 1", 4, broken_in=("riders 1", "joins 1")),
    "carries two": Search("riders 2"),
    "not at the bottom": Search("held", broken_in=("held", "carries"), bottom_only=True),
    "leaves one": Search(
        "below 1", 3, broken_in=("below 1", "carries", "joins 1"), bottom_only=False
    ),
    "leaves two": Search("below 2", broken_in=("below 2", "carries"), bottom_only=False),
    "leaves and carries": Search("below 1, riders 1", bottom_only=False),
    "first row": Search("first row"),
    "first column": Search("first column"),
    "last row": Search("last row"),
    "last column": Search("last column"),
    "from red": Search("stands on red", 1),
    "onto red": Search("onto red"),
    "joins on red": Search("onto red, joins others", 3, turns=4),
    "carries onto red": Search("onto red, riders 1", 3, turns=4),
    "carries two onto red": Search("onto red, riders 2", turns=4, bottom_only=False),
    "bottom after red": Search(
        "was carried, has its move", 3, 4, ("onto red, carries", "was carried, moves"), True
    ),
    "edge": Search("edge ahead", 4),
    "blue": Search("blue ahead", 4),
    "turns onto red": Search("turns round, onto red"),
    "keeps direction": Search("has turned", broken_in=("turns round, moves",)),
    "turns and carries": Search("turns round, has riders", 3, turns=4),
    "turns and reverses": Search("turns round, carries, onto red", turns=4),
    "blocked": Search("blocked", 4),
    "blocked and carries": Search("blocked, has riders", turns=4),
    # A blocked piece's direction shows only after another piece has carried it away.
    "was blocked": Search("was blocked, moves", 4, MOST_TURNS, ("blocked",), bottom_only=False),
    "starts on blue": Search("stands on blue"),
    "ends from a stack": Search("ends the game, leaves a stack", bottom_only=False),
    "ends on red": Search("ends the game, onto red", 1),
    "ends after turning": Search("ends the game, turns round"),
    "ends with five": Search("makes five"),
    "ends at once": Search("ends the game, not the last piece"),
}
FACINGS = mutations.TRAITS[0]
WAYS_TO_TURN = [("edge ahead",), ("blue ahead",)]
WAYS_TO_BE_BLOCKED = [
    ("blue ahead", "blue behind"),
    ("blue ahead", "edge behind"),
    ("edge ahead", "blue behind"),
]


def searches_for(bottom_only: bool) -> dict[str, Search]:
    """In the order of the lessons."""
    found = {key: SEARCHES[key] for key in TOPIC_OF if key in SEARCHES}
    return {
        key: search for key, search in found.items() if search.bottom_only in (None, bottom_only)
    }


def lesson_numbers(records: Records, bottom_only: bool) -> NDArray[np.int32]:
    """For each game, the index of the last rule that it uses; -1 if it is too long for the rule."""
    rules = searches_for(bottom_only).values()
    facts, turns = [rule.facts.split(", ") for rule in rules], [rule.turns for rule in rules]
    return mutations.last_sets(records, bottom_only, facts, turns)


def lesson_key(game: Game, bottom_only: bool) -> str | None:
    (number,) = lesson_numbers(mutations.record_of(game), bottom_only)
    return list(searches_for(bottom_only))[number] if number >= 0 else None


def marked_moves(key: str, game: Game, bottom_only: bool) -> list[tuple[int, int]]:
    """The turn and the piece of each move in which the lesson's rule can be broken."""
    kinds = SEARCHES[key].broken_in or (SEARCHES[key].facts,)
    moves = mutations.facts_of(mutations.record_of(game), bottom_only, MOST_TURNS)[0]
    is_marked = np.any([mutations.have_facts(moves, kind.split(", ")) for kind in kinds], axis=0)
    indices = np.flatnonzero(is_marked).tolist()
    return [(i // len(game.pieces) + 1, i % len(game.pieces) + 1) for i in indices]


def with_margin(records: Records, margin: int, top: int, left: int) -> Records:
    """The same games on a larger white board."""
    larger = records.copy()
    larger["size"] += margin
    larger["board"] = np.roll(records["board"], (top, left), axis=(1, 2))
    larger["pieces"] += np.array([top, left, 0], np.uint8)
    return larger


def batches(dice: Dice, bottom_only: bool) -> Iterator[Records]:
    """Random short games. Early lessons must keep off the outer rows, so some get a margin."""
    for size, count in product((4, 5), (4, 5, 6)):
        white = mutations.ending(dice, Shape(size, count, 0, 0), 2_000_000, bottom_only, 3)
        yield white
        for margin, top, left in ((2, 1, 1), (1, 1, 1), (1, 0, 1), (1, 0, 0), (2, 0, 1), (2, 1, 0)):
            yield with_margin(white, margin, top, left)
    for mix in product((4, 5), (4, 5, 6), (0, 0.08, 0.2), (0, 0.08, 0.2)):
        yield mutations.ending(dice, Shape(*mix), 1_000_000, bottom_only, MOST_TURNS)


def candidates(bottom_only: bool) -> dict[str, list[Game]]:
    """The games that each lesson may choose from."""
    found: dict[str, list[Game]] = {key: [] for key in searches_for(bottom_only)}
    for records in batches(Dice("lessons"), bottom_only):
        numbers = lesson_numbers(records, bottom_only)
        for number, key in enumerate(searches_for(bottom_only)):
            first = np.flatnonzero(numbers == number)[:CANDIDATES_A_BATCH]
            found[key] += map(mutations.game_of, records[first])
    return found


def blocked_beside_the_edge() -> list[Game]:
    """More candidates for "was blocked", of a kind that is too rare for `batches`.

    A piece beside the edge moves inwards whichever way it faces. So its direction shows only if
    it is carried along the edge by one piece, and then away from the edge by another.
    """
    dice, number = Dice("blocked"), list(searches_for(False)).index("was blocked")
    wanted = mutations.packed(m for m in required_mutations("was blocked") if "edge" in " ".join(m))
    found: list[Game] = []
    for _, count in product(range(BATCHES_BESIDE_THE_EDGE), (5, 6)):
        records = mutations.ending(dice, Shape(4, count, 0, 0.15), 1_000_000, False, MOST_TURNS)
        records = records[lesson_numbers(records, False) == number]
        for i in range(len(records)):
            if len(mutations.caught(records[i : i + 1], False, wanted)):
                found += rotations(mutations.game_of(records[i]))
    return found


def required_mutations(key: str) -> list[Mutation]:
    """The plain ways to break a lesson's rule, which its games must catch if any game can."""
    facts = SEARCHES[key].facts.split(", ")
    if key == "not at the bottom":
        return [("stays", "held"), ("stays", "held", "was carried")]
    if key in ("edge", "blue"):
        return [("stays", *facts, facing) for facing in FACINGS]
    if key in ("keeps direction", "was blocked"):
        ways = WAYS_TO_BE_BLOCKED if key == "was blocked" else WAYS_TO_TURN
        forgets = ("keeps its old direction", *SEARCHES[key].broken_in[0].split(", "))
        return [(*forgets, facing, *way) for facing in FACINGS for way in ways]
    if key == "ends from a stack":
        return [("misses the end", "below 1"), ("misses the end", "below 2")]
    if key == "blocked":
        return [("enters blue", *facts, *way) for way in WAYS_TO_BE_BLOCKED]
    if key.endswith(("row", "column")):  # a wrong bound stops a piece that walks into the row
        inwards = {"first row": "up", "last row": "down", "first column": "left"}.get(key, "right")
        return [("stays", key, f"faces {inwards}"), ("stays", key, "white ahead", "white behind")]
    return [(effect, *facts) for effect in mutations.EFFECTS]


class LeavesCopiesBehind(Play):
    """A common mistake that no mutation stands for: carried pieces also stay on the old cell."""

    def make(self, plan: Plan) -> None:
        super().make(plan)
        if plan.target != plan.source:
            self.stacks[plan.source] += plan.load[1:]


class Chooser:
    """Chooses the games lesson by lesson, and keeps track of the wrong programs that still pass."""

    def __init__(self, bottom_only: bool) -> None:
        self._bottom_only = bottom_only
        weights: dict[Mutation, int] = {}
        for family in ("up to two traits", "a bound, and up to one trait"):
            weights |= {m: WEIGHT_BY_TRAITS[len(m) - 1] for m in mutations.families()[family]}
        for key in searches_for(bottom_only):
            weights |= dict.fromkeys(required_mutations(key), WEIGHT_IF_REQUIRED)
        self._mutations = mutations.packed(weights)
        self._weights = np.array(list(weights.values()))
        self._still_passes = np.ones(len(weights), bool)
        self._could_be_caught = np.zeros(len(weights), bool)  # by a candidate of an earlier lesson
        # The known mistakes that still pass, alone and in pairs.
        self._models = [*all_models(bottom_only), Model("left copies", LeavesCopiesBehind)]
        self._pairs = list(pairs_of(self._models))

    def _caught_by(self, game: Game) -> NDArray[np.int32]:
        return mutations.caught(mutations.record_of(game), self._bottom_only, self._mutations)

    def _failing(self, models: list[Model], game: Game) -> set[Model]:
        answer = solve(game, MOST_TURNS, self._bottom_only)
        return {model for model in models if not model.prints(answer, game, self._bottom_only)}

    def _score(self, game: Game, caught: NDArray[np.int32], models: set[Model]) -> int:
        caught = caught[self._still_passes[caught]]
        weights, is_late = self._weights[caught], self._could_be_caught[caught]
        moves = len(game.pieces) * solve(game, MOST_TURNS, self._bottom_only)
        return (
            int(weights[~is_late].sum() - LATENESS_PENALTY * weights[is_late].sum())
            + WEIGHT_IF_REQUIRED * len(models.intersection(self._models))
            - COST_OF_A_MOVE * (moves + game.size)
        )

    def _simplified(self, key: str, game: Game) -> Game:
        """With every coloured cell made white that adds nothing to the lesson."""

        def score(game: Game) -> int:
            return self._score(game, self._caught_by(game), self._failing(self._models, game))

        for cell in coloured_cells(game):
            plainer = whitened(game, [cell])
            if lesson_key(plainer, self._bottom_only) == key and score(plainer) >= score(game):
                game = plainer
        return game

    def take(self, game: Game) -> Game:
        self._still_passes[self._caught_by(game)] = False
        failing = self._failing(self._models + self._pairs, game)
        self._models = [model for model in self._models if model not in failing]
        self._pairs = [pair for pair in self._pairs if pair not in failing]
        return game

    def games_for(self, key: str, games: list[Game]) -> list[Game]:
        caught = {game: self._caught_by(game) for game in games}
        failing = {game: self._failing(self._models, game) for game in games}
        names = {model.name for models in failing.values() for model in models}

        def best(games: list[Game]) -> Game:
            return max(games, key=lambda game: self._score(game, caught[game], failing[game]))

        def is_needed(game: Game) -> bool:
            new = caught[game][self._still_passes[caught[game]]]
            new = new[~self._could_be_caught[new]]
            has_required = bool((self._weights[new] == WEIGHT_IF_REQUIRED).any())
            return has_required or not failing[game].isdisjoint(self._models)

        chosen: list[Game] = []
        least = SEARCHES[key].games
        while games and ((needed := list(filter(is_needed, games))) or len(chosen) < least):
            games.remove(game := best(needed or games))
            chosen.append(self.take(self._simplified(key, game)))
        # Two mistakes can hide each other on the games so far.
        for pair in [pair for pair in self._pairs if names.intersection(names_in(pair))]:
            if pair in self._pairs and (found := [g for g in games if self._failing([pair], g)]):
                chosen.append(self.take(best(found)))
        for indices in caught.values():
            self._could_be_caught[indices] = True
        return chosen


def lessons(bottom_only: bool) -> Iterator[tuple[Game, LessonGame]]:
    chooser, made, found = Chooser(bottom_only), made_games(bottom_only), candidates(bottom_only)
    for key in TOPIC_OF:
        if key in made:
            games, moves = made[key]
            yield from ((chooser.take(game), LessonGame(key, moves)) for game in games)
        elif key in found:
            some = found[key][:: len(found[key]) // MOST_CANDIDATES + 1]
            if key == "was blocked":
                some += blocked_beside_the_edge()
            chosen = dict.fromkeys(chooser.games_for(key, some))
            for game in sorted(chosen, key=lambda game: measure(game, bottom_only)):
                yield game, LessonGame(key, marked_moves(key, game, bottom_only))
