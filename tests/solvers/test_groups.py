"""The proof that groups of pieces repeat for ever, against plain play."""

import math
import random
from functools import cache
from itertools import islice, permutations

import pytest
from helpers import PRIMES, corridor_game, random_game, sparse_game, twin
from reference import stacks_answer, stacks_outcome

from hexstack import stacks, use_backend
from hexstack.stacks._kernels import move_py, outcome_py

pytestmark = pytest.mark.usefixtures("backend")
PERIOD = 2 * math.prod(PRIMES)


def test_periods_that_multiply_are_answered_at_once():
    game = sparse_game()
    assert stacks.solve(game, None) == stacks.solve(game, 10**30) == -1
    assert stacks.solve_many([game] * 3, max_turns=None) == [-1] * 3
    assert stacks.outcome(game, None) == ("never", None, 1, PERIOD)
    assert stacks.outcome(game, PERIOD + 1).status == "never"
    assert stacks.outcome(game, PERIOD).status == "undecided"


def test_small_boards_whose_periods_multiply():
    game = corridor_game([6, 8, 9, 10, 12, 14])
    assert stacks.solve_many([game] * 70, max_turns=None) == [-1] * 70
    assert stacks.outcome(game, None) == ("never", None, 1, 16 * 9 * 5 * 7 * 11 * 13)


@pytest.mark.parametrize("bottom_only", [False, True])
def test_the_least_start_and_period(bottom_only):
    rng = random.Random(5)
    statuses = set()
    for _ in range(250):
        game = random_game(rng, rng.randint(3, 17), rng.randint(2, 9), rng.choice([0.2, 0.3, 0.45]))
        expected = stacks_outcome(game.board, game.pieces, 600, bottom_only)
        assert stacks.outcome(game, 600, bottom_only) == expected
        statuses.add(expected[0])
        if expected[0] == "never":
            first_repeat = expected[2] + expected[3]
            for limit in (None, first_repeat):
                assert stacks.outcome(game, limit, bottom_only) == expected
            assert stacks.outcome(game, first_repeat - 1, bottom_only).status == "undecided"
    assert statuses == {"ends", "never", "undecided"}


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize("max_turns", [1, 39, 40, 41, 55, 56, 57, 100, 400])
def test_outcomes_in_bulk(max_turns, bottom_only):
    """One Prover plays a whole chunk, so nothing of one game may be left over for the next.

    The first watch starts on turn 40 in the fallback, and on turn 56 in Cython.
    """
    rng = random.Random(max_turns)
    shapes = [(rng.randint(2, 17), rng.randint(1, 9)) for _ in range(150)]
    games = [random_game(rng, *shape, rng.choice([0.1, 0.3, 0.45])) for shape in shapes]
    expected = [stacks_outcome(g.board, g.pieces, max_turns, bottom_only) for g in games]
    assert stacks.outcome_many(games, max_turns=max_turns, bottom_only=bottom_only) == expected


@pytest.mark.usefixtures("either_path")
def test_an_odd_period_is_exact():
    """`solve` looks for a repeat on every second turn only. An outcome must not."""
    (game,) = stacks.parse("2 4  1 1  0 1  2 1 1  1 1 2  1 2 2  2 2 1")
    expected = stacks_outcome(game.board, game.pieces, 1000)
    assert expected[3] % 2 == 1
    assert stacks.outcome(game) == expected
    assert stacks.outcome_many([game] * 70, max_turns=None) == [expected] * 70
    assert stacks.solve(game, None) == -1


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize("max_turns", [1, 11, 12, 13, 100, 1000, 2220, 2221, None])
def test_the_history_of_the_lanes_gives_the_outcomes_of_the_prover(max_turns, bottom_only):
    """The tiny boards have odd periods, and the large ones repeat late or outlast their lanes."""
    games = []
    for size, pieces, blue in [(2, 4, 0), (3, 3, 0.1), (6, 5, 0.2), (12, 10, 0.2), (14, 15, 0.35)]:
        boards, starts = stacks.random_arrays(400, size=size, pieces=pieces, blue=blue, seed=size)
        games += map(stacks.Game, boards.tolist(), starts.tolist())
    random.Random(1).shuffle(games)
    expected = [stacks.outcome(game, max_turns, bottom_only) for game in games]
    assert stacks.outcome_many(games, max_turns=max_turns, bottom_only=bottom_only) == expected


@pytest.mark.parametrize("max_turns", [30, None])
@pytest.mark.parametrize("other", ["ends", "repeats"])
def test_a_replay_that_goes_differently_raises(monkeypatch, max_turns, other):
    """As it does when a loop is half edited. Each search must give up, and not run for ever."""
    game = corridor_game([4, 4, 4, 4])
    starts = [(1, column, 1) for column in (1, 2, 3, 4)] if other == "ends" else game.pieces
    replayed = stacks.Game([[0] * 4 if other == "ends" else [2] * 4] * 4, starts)
    monkeypatch.setattr(outcome_py, "Table", lambda _, rule: move_py.Table(replayed._packed, rule))
    with use_backend("python"), pytest.raises(RuntimeError, match="copies of the move disagree"):
        stacks.outcome(game, max_turns)


def test_a_long_period_is_proved_in_the_end():
    """It is far longer than the first watches."""
    game = corridor_game([200])
    assert (stacks.solve(game, None), stacks.outcome(game, None).period) == (-1, 398)


@cache
def crowded_games():
    """With their outcomes. Their pieces form one group, whose period outlasts the early watches."""
    cells = islice(permutations(range(16), 4), 0, None, 397)
    starts = ([(c // 4 + 1, c % 4 + 1, d) for d, c in enumerate(four, 1)] for four in cells)
    games = [stacks.Game([[0] * 4] * 4, pieces) for pieces in starts]
    return {game: stacks_outcome(game.board, game.pieces, None) for game in games}


@pytest.mark.usefixtures("either_path")
def test_a_lone_group_with_a_long_period():
    games, expected = list(crowded_games()), list(crowded_games().values())
    assert stacks.outcome_many(games, max_turns=None) == expected
    assert stacks.solve_many(games, max_turns=None) == [turn or -1 for _, turn, _, _ in expected]
    game, (_, _, start, period) = max(crowded_games().items(), key=lambda item: item[1][3] or 0)
    assert period > 1000
    assert stacks.outcome(game, start + period).period == period
    assert stacks.outcome(game, start + period - 1).status == "undecided"


def test_a_lone_group_is_proved_soon_after_it_repeats(backend):
    game, (_, _, start, period) = max(crowded_games().items(), key=lambda item: item[1][3] or 0)
    prover = twin("hexstack.stacks._kernels.cycles", backend).Prover(game._packed, False, None)
    assert prover.prove(3 * max(start, period, 1000) + period, True)


def test_no_game_that_ends_late_is_taken_for_endless():
    """Sparse games, whose pieces are long at home and apart before they meet."""
    rng = random.Random(6)
    games = [random_game(rng, rng.randint(6, 16), rng.randint(4, 7), 0.07) for _ in range(200)]
    expected = [stacks_answer(game.board, game.pieces, 500) for game in games]
    assert sum(answer > 200 for answer in expected) > 5
    assert stacks.solve_many(games, max_turns=500) == expected
    assert [stacks.solve(game, 500) for game in games] == expected


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(("size", "pieces", "blue"), [(4, 4, 0.1), (7, 6, 0.2), (14, 15, 0.3)])
def test_the_prover_and_the_lanes_agree(size, pieces, blue):
    """Each has a proof of its own, so a false one shows as a difference."""
    boards, starts = stacks.random_arrays(8000, size=size, pieces=pieces, blue=blue, seed=size)
    games = list(map(stacks.Game, boards.tolist(), starts.tolist()))
    exact = [stacks.outcome(game).turn or -1 for game in games]
    assert [stacks.solve(game) for game in games] == exact
    assert stacks.solve_many(games) == exact


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("4 6  1 2 1 1  2 2 0 0  0 1 1 2  0 1 2 1  4 2 4  2 4 2  1 4 4  4 1 1  1 1 2  2 3 3", 23),
        (
            "6 4  0 2 2 2 0 1  2 1 0 0 1 1  0 0 2 0 0 0  0 0 1 0 1 1  0 1 1 1 0 1  1 1 0 1 0 1"
            "  4 2 1  2 2 2  3 1 4  4 1 4",
            128,
        ),
    ],
)
def test_groups_that_meet_only_in_the_middle_of_a_turn(text, end):
    """A load lands on a cell and is carried off it in the same turn, so no position shows it."""
    (game,) = stacks.parse(text)
    assert stacks_answer(game.board, game.pieces) == end
    assert (stacks.solve(game), stacks.outcome(game).turn) == (end, end)
    assert stacks.solve_many([game] * 70) == [end] * 70
