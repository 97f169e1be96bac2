import copy
import itertools
import pickle
import random
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import CASES, corridor_game, random_game, stored_game, twin
from reference import stacks_answer, stacks_outcome
from strategies import games, given, st

from hexstack import InputError, arrays, spiral, stacks
from hexstack.stacks import Game
from hexstack.stacks._kernels import kernels
from hexstack.stacks._vectors import bulk_kernel

pytestmark = pytest.mark.usefixtures("backend")
WHITE = [[0, 0], [0, 0]]


@pytest.mark.parametrize("path", sorted(CASES.glob("stacks/*.in")), ids=lambda path: path.stem)
def test_the_case_of_each_common_mistake(path):
    (game,) = stacks.parse(path.read_text())
    assert stacks.solve(game) == int(path.with_suffix(".out").read_text())


@pytest.mark.parametrize("turn", [999, 1000, 1001])
def test_the_turn_limit_is_inclusive(turn):
    game = stored_game(f"ends-{turn}-0")
    assert stacks.solve(game) == (turn if turn <= 1000 else -1)
    assert stacks.solve(game, max_turns=turn) == stacks.solve(game, max_turns=None) == turn
    assert stacks.solve(game, max_turns=turn - 1) == -1
    assert stacks.solve(game, max_turns=10**30) == turn


@given(games(), st.integers(0, 120), st.booleans())
def test_solve_agrees_with_the_reference(game, max_turns, bottom_only):
    expected = stacks_answer(game.board, game.pieces, max_turns, bottom_only)
    assert stacks.solve(game, max_turns, bottom_only) == expected


@given(games(), st.integers(0, 120), st.booleans())
def test_outcome_agrees_with_the_reference(game, max_turns, bottom_only):
    expected = stacks_outcome(game.board, game.pieces, max_turns, bottom_only)
    assert stacks.outcome(game, max_turns, bottom_only) == expected


@pytest.mark.parametrize("bottom_only", [False, True])
def test_statement_sized_games(bottom_only):
    rng = random.Random(2)
    for _ in range(150):
        game = random_game(rng, rng.randint(4, 12), rng.randint(4, 10), rng.choice([0, 0.1, 0.3]))
        expected = stacks_outcome(game.board, game.pieces, 1000, bottom_only)
        assert stacks.outcome(game, bottom_only=bottom_only) == expected
        assert stacks.solve(game, bottom_only=bottom_only) == (expected[1] or -1)


@pytest.mark.parametrize(("size", "count"), [(200, 10_000), (200, 700), (128, 300), (1, 1)])
def test_the_limits(size, count):
    game = random_game(random.Random(size), size, count, 0.2)
    assert stacks.solve(game, 200) == stacks_answer(game.board, game.pieces, 200)


@pytest.mark.parametrize("bottom_only", [False, True])
def test_the_loop_by_itself(bottom_only, backend):
    game = stored_game("ends-999-0")
    end = stacks_answer(game.board, game.pieces, bottom_only=bottom_only)
    table = twin("hexstack.stacks._kernels.move", backend).Table(game._packed, bottom_only)
    assert [table.play(turns) for turns in (end - 1, 0, 5, 5)] == [False, False, True, True]
    assert (table.turn, table.ended) == (end, True)


def test_never_is_reported_from_the_first_repeat_on():
    game = corridor_game([4, 6, 8, 12])
    period = 2 * 3 * 5 * 7 * 11
    assert stacks.solve(game, max_turns=None) == -1
    assert stacks.outcome(game, max_turns=None) == ("never", None, 1, period)
    assert stacks.outcome(game, max_turns=period + 1) == ("never", None, 1, period)
    assert stacks.outcome(game, max_turns=period).status == "undecided"


def test_threads_share_games():
    shared = [stored_game(f"ends-{turn}-1") for turn in (999, 1000, 1001)] * 8
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(stacks.solve, shared)) == [999, 1000, -1] * 8


@given(games())
def test_a_game_is_a_value(game):
    twins = [
        Game(game.board, game.pieces),
        Game(map(iter, game.board), map(iter, game.pieces)),
        Game(np.array(game.board), np.array(game.pieces, np.uint8)),
        Game(np.array(game.board, ">i2").T.copy().T, game.pieces),
        Game(memoryview(np.array(game.board)), memoryview(np.array(game.pieces))),
        Game(memoryview(np.array(game.board, ">i4")), memoryview(np.array(game.pieces, ">u2"))),
        pickle.loads(pickle.dumps(game)),
        copy.deepcopy(game),
        eval(repr(game)),
        *stacks.parse(str(game)),
    ]
    assert {*twins} == {game}
    assert game != Game([[0] * 7] * 7, [(1, 1, 1)])


def test_tables_are_read_by_their_values_and_masks_are_refused():
    class Table:
        """Like a DataFrame, it iterates over the labels of its columns."""

        def __init__(self, rows):
            self.rows = rows

        def __iter__(self):
            return iter(range(1, len(self.rows[0]) + 1))

        def __array__(self, dtype=None, copy=None):
            return np.asfortranarray(self.rows)

    game = stored_game("carried-turn")
    assert Game(Table(game.board), Table(game.pieces)) == game
    for call in (spiral.tiles, spiral.counts):
        with pytest.raises(InputError, match=r"index 0: found \[4\]"):
            call(Table([[4], [100]]))
    boards, pieces = np.ma.array([game.board]), np.array([game.pieces])
    assert list(stacks.solve_arrays(boards, pieces)) == [5]
    boards[0, 1, 1] = np.ma.masked
    for call, arguments in (
        (stacks.solve_arrays, (boards, pieces)),
        (Game, (boards[0], pieces[0])),
    ):
        with pytest.raises(InputError, match="masked"):
            call(*arguments)


def test_a_stored_pickle_opens():
    stored = b"chexstack.stacks\nGame\n(((I0\nI1\nt(I2\nI0\ntt((I1\nI2\nI3\ntttR."
    game = pickle.loads(stored)
    assert game == Game([[0, 1], [2, 0]], [(1, 2, 3)])
    assert b"_packed" not in pickle.dumps(game)


def test_a_value_is_read_once():
    class Fickle:
        def __init__(self, *values):
            self.values = iter(values)

        def __index__(self):
            return next(self.values)

    with pytest.raises(InputError, match="row 1, column 1: found 300"):
        Game([[Fickle(300, 0), 0], [0, 0]], [(1, 1, 1)])
    assert Game([[Fickle(1, 300), 0], [0, 0]], [(1, 1, 1)]).board == ((1, 0), (0, 0))


def test_no_kernel_takes_a_record_of_the_wrong_length():
    packed = stored_game("carried-turn")._packed
    for bad in (b"", packed[:2], packed[:-1], packed + b"\0"):
        for kernel, *arguments in (
            (kernels().Stepper, False, None, 0, False),
            (kernels().answer, 9, False),
            (bulk_kernel().answers, 9, False, None),
            (bulk_kernel().outcomes, 9, False, None),
        ):
            with pytest.raises(ValueError, match="not as long"):
                kernel(bad, *arguments)


def test_a_game_is_immutable():
    board = [[0, 1], [0, 0]]
    game = Game(board, [(1, 1, 1)])
    board[0][0] = 2
    assert str(game) == "2 1\n0 1\n0 0\n1 1 1\n"
    for name in ("board", "_packed", "other"):
        with pytest.raises(AttributeError):
            setattr(game, name, b"")


@pytest.mark.parametrize(
    ("board", "pieces", "message"),
    [
        ([], [(1, 1, 1)], r"N \(the number of rows\): found 0"),
        ([[0] * 201] * 201, [(1, 1, 1)], "board: found more than 200"),
        (itertools.repeat([0]), [(1, 1, 1)], "board: found more than 200"),
        ([itertools.repeat(0)], [(1, 1, 1)], "row 1: found more than 200"),
        (WHITE, [], r"K \(the number of pieces\): found 0"),
        (WHITE, [(1, 1, 1)] * 10_001, "pieces: found more than 10,000"),
        (None, [(1, 1, 1)], "board: found None"),
        ([0, 0], [(1, 1, 1)], "row 1: found 0, expected 2 colours"),
        (["00", "00"], [(1, 1, 1)], "row 1: found '00'"),
        ([[0], [0, 0, 0]], [(1, 1, 1)], "row 1: found 1 colour, expected 2"),
        ([[0, 0], [0, 3]], [(1, 1, 1)], "row 2, column 2: found 3, expected 0 to 2"),
        ([[0, 0], [256, 0]], [(1, 1, 1)], "row 2, column 1: found 256"),
        ([[0, 2**64], [0, 0]], [(1, 1, 1)], "row 1, column 2: found 18446744073709551616"),
        ([[0, 1.0], [0, 0]], [(1, 1, 1)], "found 1.0, expected an integer"),
        (np.zeros((2, 2)), [(1, 1, 1)], "expected an integer"),
        (np.full((2, 2), 256), [(1, 1, 1)], "row 1, column 1: found 256"),
        (np.full((2, 2), -1, "i1"), [(1, 1, 1)], "row 1, column 1: found -1"),
        (np.zeros((2, 3), int), [(1, 1, 1)], "row 1: found 3 colours"),
        (np.zeros((2, 2, 2), int), [(1, 1, 1)], "expected an integer"),
        (np.array(0), [(1, 1, 1)], "board: found"),
        (WHITE, np.ones((1, 4), int), "piece 1: found 4 numbers"),
        (WHITE, [(0, 1, 1)], "row of piece 1: found 0, expected 1 to 2"),
        (WHITE, [(1, 3, 1)], "column of piece 1: found 3"),
        (WHITE, [(1, 1, 5)], "direction of piece 1: found 5"),
        (WHITE, [(1, 1)], "piece 1: found 2 numbers"),
        (WHITE, [(1, 1, 1), (1, 1, 2)], "piece 2: .* where piece 1 stands"),
        (WHITE, {(1, 1, 1), (2, 2, 2)}, "pieces: found a set"),
    ],
)
def test_bad_games(board, pieces, message):
    with pytest.raises(InputError, match=message):
        Game(board, pieces)


@pytest.mark.parametrize("call", [stacks.solve, stacks.outcome, stacks.trace])
def test_bad_arguments(call):
    game = Game(WHITE, [(1, 1, 1)])
    for max_turns in (-1, 10.0, "10", True):
        with pytest.raises(InputError, match="max_turns: found"):
            call(game, max_turns)
    with pytest.raises(InputError, match="expected a Game"):
        call([game])


@pytest.mark.parametrize("call", [stacks.solve, stacks.outcome, stacks.trace, stacks.Simulation])
def test_what_is_no_game_is_told_what_to_write(call):
    game = Game(WHITE, [(1, 1, 1)])
    for arguments, advice in [
        ([str(game)], "from a text, make one with parse(text)[0]"),
        ([game.board, game.pieces], "Game(board, pieces)"),
        ([np.array(game.board), np.array(game.pieces)], "Game(board, pieces)"),
        ([[game]], "solve_many"),
    ]:
        with pytest.raises(InputError, match=re.escape(advice)):
            call(*arguments)


@pytest.mark.parametrize(
    "call",
    [
        lambda game, rule: stacks.solve(game, bottom_only=rule),
        lambda game, rule: stacks.outcome(game, 99, rule),
        lambda game, rule: list(stacks.trace(game, 9, rule)),
        lambda game, rule: stacks.Simulation(game, rule).advance(99),
        lambda game, rule: stacks.solve_many([game], bottom_only=rule),
        lambda game, rule: stacks.outcome_many([game], bottom_only=rule),
        lambda game, rule: stacks.solve_arrays(*stacks.random_arrays(9, seed=1), bottom_only=rule),
        lambda game, rule: arrays.solve(game.board, game.pieces, bottom_only=rule).tolist(),
        lambda game, rule: arrays.outcomes(game.board, game.pieces, bottom_only=rule).tolist(),
        lambda game, rule: arrays.positions(game.board, game.pieces, 9, bottom_only=rule).tolist(),
        lambda game, rule: arrays.trace(game, 9, rule).tolist(),
    ],
)
def test_a_position_is_not_taken_for_bottom_only(call):
    game = stored_game("ends-999-0")
    position = stacks.Simulation(game).position
    for rule in (position, list(position), np.array(position), iter(position), [], "no"):
        with pytest.raises(InputError, match=r"bottom_only: found .* position="):
            call(game, rule)
    on, off = call(game, True), call(game, False)
    assert [call(game, rule) for rule in (1, np.True_, np.array(True))] == [on] * 3
    assert [call(game, rule) for rule in (0, None, np.False_)] == [off] * 3 != [on] * 3


def test_reprs_are_short_past_the_statement():
    large, largest = (random_game(random.Random(1), *shape, 0) for shape in ((200, 999), (12, 10)))
    assert repr(large) == "<Game, 200 x 200 with 999 pieces>"
    assert repr(next(stacks.trace(large))).endswith("ends=False, position=<999 pieces>)")
    for value in (largest, next(stacks.trace(largest))):
        assert eval(repr(value), vars(stacks)) == value
