"""What the games that a solution fails have in common: their size, their length, or a move."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from math import ceil

from hexstack._command.dice import Dice
from hexstack._command.judge.findings import Clue
from hexstack._command.judge.lab import Lab
from hexstack._command.judge.verdict import Trial
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game, solve

from . import PIECES, SIZE
from .games import Shape, latest_ending, random_game, search_ending_on
from .move_clue import move_clues

_EVERY_NTH_OF_THE_SUITE = 6
_RATE_TRIES = 20  # games, to measure how often a solution fails
_LOWEST_RATE = 0.15  # a rarer failure would need too many runs to test a clue
# A size is called safe after passing enough games that this many would have failed if it were not.
_EXPECTED_FAILURES = 12
_TRIES_AT_A_TURN = 5
_OTHER_GAMES = 40  # that must pass, of the kind that a clue about length calls safe
_EARLIEST_BOUND = 5  # turns; many mistakes need a few turns to show


def clues(lab: Lab[Game], dice: Dice, bottom_only: bool, suite: list[Game]) -> list[Clue[Game]]:
    def ending(shape: Shape) -> Iterator[Game]:
        while True:
            yield latest_ending(dice, shape, bottom_only, tries=dice.choice([2, 6, 12]))

    # The suite has what random games lack: late ends, no end, and every rule on a small board.
    longest = (game for game in suite if solve(game, STATEMENT_TURNS - 1, bottom_only) < 0)
    lab.test([*suite[::_EVERY_NTH_OF_THE_SUITE], *longest])
    if all(trial.answers == lab.trials()[0].answers for trial in lab.trials()):
        return []  # the solution always crashes, or always prints the same number
    size = _floor_clue(
        lab,
        lambda game: game.size,
        SIZE[0],
        lambda size: ending(Shape(size=size)),
        "It passed every game on a board up to {0} x {0}.",
    )
    pieces = _floor_clue(
        lab,
        lambda game: len(game.pieces),
        PIECES[0],
        lambda pieces: ending(Shape(pieces=pieces, size=dice.between(4, 6))),
        "It passed every game with up to {0} pieces.",
    )
    length = _late_end_clue(lab, ending(Shape()), bottom_only) or _turn_clue(lab, dice, bottom_only)
    # Beside a clue about the whole game, a move that all failures share is mostly a coincidence.
    return [*filter(None, [size, pieces, length])] or move_clues(lab, dice, bottom_only)


def _floor_clue(
    lab: Lab[Game],
    measure: Callable[[Game], int],
    lowest: int,
    games_of: Callable[[int], Iterator[Game]],
    sentence: str,
) -> Clue[Game] | None:
    """A clue that every game passes up to some size. `games_of` makes games of a given size.

    New games that are just smaller than the smallest failure must pass. If one fails, that size is
    the new smallest, and the test starts again.
    """

    def floor() -> int:
        return min(measure(failure.case) for failure in lab.failures())

    while (least := floor()) > lowest and lab.budget.has_time():
        rate = lab.failure_rate(games_of(least), _RATE_TRIES)
        if rate < _LOWEST_RATE:
            return None
        if lab.passes(games_of(least - 1), ceil(_EXPECTED_FAILURES / rate)):
            return Clue(sentence.format(least - 1), lambda failure: measure(failure.case) >= least)
        if floor() == least:
            return None
    return None


def _late_end_clue(lab: Lab[Game], games: Iterator[Game], bottom_only: bool) -> Clue[Game] | None:
    def ends_late(trial: Trial[Game]) -> bool:
        return solve(trial.case, 2 * STATEMENT_TURNS, bottom_only) > STATEMENT_TURNS

    ending = (game for game in games if solve(game, bottom_only=bottom_only) > 0)
    if not (all(map(ends_late, lab.failures())) and lab.passes(ending, _OTHER_GAMES)):
        return None
    return Clue(f"It fails only on games that would end after turn {STATEMENT_TURNS}.", ends_late)


def _turn_clue(lab: Lab[Game], dice: Dice, bottom_only: bool) -> Clue[Game] | None:
    """A clue that the solution fails only after some turn, which is found by bisection.

    Any mistake shows more often in long games, so the change at that turn must be sharp.
    """

    def last_turn(trial: Trial[Game]) -> int:
        return trial.expected[0] if trial.expected[0] > 0 else STATEMENT_TURNS + 1

    def ending_on(turn: int) -> Iterator[Game]:
        search = search_ending_on(turn, dice, Shape(blue=0.1), bottom_only)
        return (game for game in lab.budget.in_time(search) if isinstance(game, Game))

    while lab.budget.has_time():
        first = min(map(last_turn, lab.failures()))
        later = [t.passed for t in lab.trials() if first <= last_turn(t) <= STATEMENT_TURNS]
        many_later_pass = sum(later) > len(later) / 4
        if not later or many_later_pass or first < _EARLIEST_BOUND:
            return None
        safe = max((turn for turn in map(last_turn, lab.trials()) if turn < first), default=0)
        if safe == first - 1:
            break
        lab.test(islice(ending_on((safe + first) // 2), 1))
    else:
        return None
    drawn = lab.budget.in_time(random_game(dice, Shape()) for _ in count())
    earlier = (game for game in drawn if solve(game, safe, bottom_only) > 0)
    if not (
        lab.failure_rate(ending_on(first), _TRIES_AT_A_TURN) > 0.5
        and lab.passes(ending_on(safe), _TRIES_AT_A_TURN)
        and lab.passes(earlier, _OTHER_GAMES)
    ):
        return None
    verb = "go on after" if any(trial.expected[0] < 0 for trial in lab.failures()) else "end after"
    return Clue(f"It fails only on games that {verb} turn {safe}.", lambda f: last_turn(f) > safe)
