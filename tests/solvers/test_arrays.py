import pickle
import random
import re
from itertools import islice

import numpy as np
import pytest
from helpers import (
    PRIMES,
    corridor_game,
    far_tiles,
    random_game,
    sparse_game,
    start_of,
    stored_game,
    with_peak_memory,
)
from reference import spiral_cells, spiral_sequence, stacks_after, stacks_moves, stacks_outcome

from hexstack import InputError, _array_input, arrays, spiral, stacks
from hexstack.stacks import _chunks

pytestmark = pytest.mark.usefixtures("backend")


def as_games(boards, pieces):
    return list(map(stacks.Game, boards, pieces))


def as_arrays(*games):
    return [game.board for game in games], [game.pieces for game in games]


def test_shards_make_up_the_games_of_random_arrays():
    options = {"size": 5, "pieces": 3, "red": 0.2, "blue": 0.3, "seed": 4}
    shards = [
        arrays.random_games(n, start=start, **options) for start, n in ((0, 7), (7, 0), (7, 23))
    ]
    for parts, whole in zip(
        zip(*shards, strict=True), stacks.random_arrays(30, **options), strict=True
    ):
        assert pickle.loads(pickle.dumps(np.concatenate(parts))).tolist() == whole.tolist()
    assert shards[0][0].flags.writeable


@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize(("size", "pieces", "blue"), [(6, 5, 0.2), (12, 10, 0.3), (20, 17, 0.4)])
def test_answers_and_outcomes(monkeypatch, size, pieces, blue, bottom_only):
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 70 * (size * size + 3 * pieces))
    games = arrays.random_games(90, size=size, pieces=pieces, blue=blue, seed=1)
    expected = [
        tuple(
            -1 if n is None else n for n in stacks_outcome(g.board, g.pieces, 130, bottom_only)[1:]
        )
        for g in as_games(*games)
    ]
    options = {"max_turns": 130, "bottom_only": bottom_only, "workers": 2}
    found = arrays.outcomes(*games, **options)
    assert (found.tolist(), found.dtype.names) == (expected, ("turn", "cycle_start", "period"))
    assert arrays.solve(*games, **options).tolist() == found["turn"].tolist()


@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize(
    ("size", "pieces", "turns"), [(4, 12, 0), (4, 12, 3), (14, 15, 9), (6, 4, 290), (30, 20, 5)]
)
@pytest.mark.usefixtures("either_path")
def test_positions_on_every_path(size, pieces, turns, bottom_only):
    games = arrays.random_games(70, size=size, pieces=pieces, seed=turns)
    expected = [stacks_after(g.board, start_of(g), turns, bottom_only)[2] for g in as_games(*games)]
    assert np.array_equal(arrays.positions(*games, turns, bottom_only=bottom_only), expected)


def test_a_far_position():
    simulation = stacks.Simulation(sparse_game())
    simulation.advance(10**18)
    assert np.array_equal(
        arrays.positions(*as_arrays(sparse_game()), 10**18), [simulation.position]
    )


def test_periods_up_to_64_bits():
    near_the_limit = corridor_game([prime + 1 for prime in (*PRIMES[:8], 97)])
    period = stacks.outcome(near_the_limit, None).period
    assert 2**62 < period < 2**63
    for max_turns, found in ((None, period), (period + 1, period), (period, -1)):
        assert arrays.outcomes(*as_arrays(near_the_limit), max_turns=max_turns)["period"] == found
    assert arrays.outcomes(*as_arrays(sparse_game())).tolist() == [(-1, -1, -1)]
    with pytest.raises(InputError, match="period of the game at index 0: found"):
        arrays.outcomes(*as_arrays(sparse_game()), max_turns=None)


@pytest.mark.parametrize("bottom_only", [False, True])
def test_trace(bottom_only):
    rng = random.Random(2)
    for size, count, turns in [(4, 9, 9)] * 20 + [(40, 60, 3), (9, 3, 200), (3, 2, 0)]:
        game = random_game(rng, size, count, 0.1)
        expected = list(
            islice(stacks_moves(game.board, start_of(game), bottom_only), turns * count)
        )
        assert np.array_equal(
            arrays.trace(game, turns, bottom_only), np.reshape(expected, (-1, count, 4))
        )
        assert [move.position for move in stacks.trace(game, turns, bottom_only)] == expected


def test_a_trace_with_no_limit_stops_where_the_lazy_one_does():
    rng = random.Random(3)
    for game in (random_game(rng, rng.randint(1, 5), 3, 0.3) for _ in range(40)):
        expected = [move.position for move in stacks.trace(game, None)]
        assert np.array_equal(arrays.trace(game, None), expected)
    assert len(arrays.trace(stored_game("carried-turn"), 10**30)) == 25


def test_tiles_of_any_shape(backend):
    wanted = np.random.default_rng(1).integers(1, 3000, (4, 5, 6))
    expected = np.frombuffer(spiral_sequence(3000), "u1")[wanted - 1]
    assert np.array_equal(arrays.tiles(wanted.astype(">u2").T), expected.T)
    far = [[9_999_961 + 7, 1, 999_961], [2, 9_999_961, 1]]
    known = far_tiles()
    assert arrays.tiles(far).tolist() == [
        [known[9_999_961][7], 1, known[999_961][0]],
        [2, known[9_999_961][0], 1],
    ]
    assert (arrays.tiles(100).tolist(), arrays.tiles([]).shape) == (5, (0,))


def test_coordinates_and_numbers(monkeypatch):
    monkeypatch.setattr(_array_input, "ITEMS_A_CALL", 77)
    near = np.arange(1, 601).reshape(20, 30)
    expected = [(x, (y - x) // 2) for x, y in islice(spiral_cells(), 600)]
    assert np.array_equal(arrays.coordinates(near), np.reshape(expected, (20, 30, 2)))
    rings = np.random.default_rng(1).integers(1, 577_349, (100, 1))
    far = np.append(1 + 3 * rings * (rings + 1) + np.arange(-1, 2) + rings * np.arange(3), 10**12)
    assert arrays.coordinates(far).tolist() == [list(spiral.position(n)) for n in far]
    for wanted in (near, far, np.array(7), np.zeros((0, 3), int)):
        assert np.array_equal(
            arrays.numbers(*np.moveaxis(arrays.coordinates(wanted), -1, 0)), wanted
        )


@pytest.mark.parametrize("last", [3000, 10**6])
@pytest.mark.parametrize("order", [np.sort, np.copy, lambda numbers: numbers % 3 * 1000 + 1])
def test_many_numbers_in_any_order(monkeypatch, last, order):
    monkeypatch.setattr(_array_input, "ITEMS_A_CALL", 50)
    wanted = order(np.random.default_rng(1).integers(1, last + 1, 300)).reshape(2, 150)
    resources = np.frombuffer(spiral.sequence(last), "u1")
    counts = np.cumsum(resources[:, None] == np.arange(1, 6), axis=0)[wanted - 1]
    assert np.array_equal(arrays.tiles(wanted.tolist()), resources[wanted - 1])
    assert np.array_equal(arrays.counts(wanted.astype("i4").T), counts.transpose(1, 0, 2))


@pytest.mark.parametrize("dip", range(1, 10))
def test_numbers_that_are_sorted_but_for_one_step_down(monkeypatch, dip):
    monkeypatch.setattr(_array_input, "ITEMS_A_CALL", 4)
    wanted = 10 + np.arange(10) - 2 * (np.arange(10) >= dip)
    resources = np.frombuffer(spiral_sequence(20), "u1")
    counts = np.cumsum(resources[:, None] == np.arange(1, 6), axis=0)
    assert np.array_equal(arrays.counts(wanted), counts[wanted - 1])


def test_counts_of_one_and_of_none():
    assert (arrays.counts(7).tolist(), arrays.counts([]).shape) == ([1, 2, 2, 1, 1], (0, 5))


@pytest.mark.parametrize(
    "call", [arrays.solve, arrays.outcomes, lambda *games: arrays.positions(*games, 9)]
)
def test_one_board_or_one_placement_serves_all(monkeypatch, call):
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 2000)
    boards, pieces = arrays.random_games(99, size=4, pieces=6, seed=1)
    for one in (boards[0], boards[:1], boards[0].tolist()):
        assert np.array_equal(call(one, pieces), call(boards[[0] * 99], pieces))
    for one in (pieces[0], pieces[:1]):
        assert np.array_equal(call(boards, one), call(boards, pieces[[0] * 99]))
    assert call(boards[5], pieces[5]).tolist() == call(boards, pieces).tolist()[5]
    assert len(call(boards[0], pieces[:0])) == 0
    pieces[70, 0, 0] = 5
    with pytest.raises(InputError, match="game at index 70: row of piece 1"):
        call(boards[0], pieces)


@pytest.mark.usefixtures("compiled")
def test_a_shared_board_is_not_copied_for_each_game():
    _, peak = with_peak_memory(
        lambda: arrays.solve(np.zeros((100, 100), int), many((2000, 1, 3)), max_turns=0, workers=1)
    )
    assert peak < 2000 * 100 * 100 / 10


@pytest.mark.parametrize(
    "wanted", [range(1, 50), range(90, 0, -7), range(5, 1), range(3, 4, 10**30)]
)
def test_a_range_gives_what_its_list_does(wanted):
    assert arrays.tiles(wanted).tolist() == [spiral_sequence(n)[-1] for n in wanted]


def test_the_end_of_a_range_is_not_lost_to_rounding():
    with pytest.raises(InputError, match="at index 1: found 100000000000000001"):
        arrays.tiles(range(1, 10**17 + 2, 10**17))


@pytest.mark.usefixtures("compiled")
def test_a_range_is_not_turned_into_a_list():
    _, peak = with_peak_memory(lambda: arrays.tiles(range(1, 10**6)))
    assert peak < 20 * 10**6  # a list and its integers take 40 bytes an item


def many(shape):
    return np.broadcast_to(np.uint8(1), shape)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: arrays.tiles([[1, 2], [0, 3]]), r"tile number at index \(1, 0\): found 0"),
        (lambda: arrays.coordinates(np.array([1, 2**63], "u8")), "at index 1: found 9223372"),
        (lambda: arrays.tiles([1.0]), "found items of type float64"),
        (lambda: arrays.tiles([10**30]), "found items of type object"),
        (lambda: arrays.tiles([[1], [1, 2]]), "rows of one length|type object"),
        (lambda: arrays.tiles(np.ma.array([1, 2], mask=[0, 1])), "masked"),
        (lambda: arrays.numbers([0, 577_350], 0), "the number of the tile at index 1: found"),
        (lambda: arrays.numbers(2**62, 2**62), "q: found"),
        (lambda: arrays.numbers([1, 2], [1, 2, 3]), "expected ones that broadcast"),
        (lambda: arrays.positions([[[0]]], [[(1, 1, 1)]], -1), "turns: found -1"),
        (lambda: arrays.solve([[[3]]], [[(1, 1, 1)]]), "game at index 0: colour"),
        (lambda: arrays.random_games(1, start=-1), "start: found -1"),
        (lambda: arrays.trace("game"), "expected a Game"),
        (lambda: arrays.random_games(10**8), "the result's bytes"),
        (lambda: arrays.tiles(range(1, 10**9)), "the numbers: found 999,999,999"),
        (lambda: arrays.tiles([range(1, 10**5)] * 10**5), "the numbers: found"),
        (lambda: arrays.tiles(range(1, 10**30)), "the numbers: found"),
        (lambda: arrays.tiles([[1], range(1, 10**10)]), "rows of one length"),
        (lambda: arrays.tiles([[1], range(1, 10**30)]), "rows of one length"),
        (lambda: arrays.tiles([1, range(1, 10**10)]), "rows of one length"),
        (lambda: arrays.tiles([np.ones(1, int), range(1, 10**10)]), "rows of one length"),
        (lambda: arrays.counts(range(1, 10**8)), "the result's bytes"),
        (lambda: arrays.coordinates(range(1, 2 * 10**8)), "the result's bytes"),
        (lambda: arrays.numbers(range(10**10), 0), "the result's bytes"),
        (lambda: arrays.solve([range(10**5)] * 10**5, [(1, 1, 1)]), "N .*: found 100000"),
        (lambda: arrays.solve(many((3, 1, 1)), many((2, 1, 3))), "either M may be 1"),
        (lambda: arrays.solve(many((2, 2, 1, 1)), many((1, 3))), "either M may be 1"),
        (lambda: arrays.tiles([np.ma.array([1, 2], mask=[0, 1])]), "masked"),
        (lambda: arrays.counts([[1, np.ma.masked]]), "masked"),
        (lambda: arrays.solve([[np.ma.array([0], mask=[1])]], [(1, 1, 1)]), "masked"),
        (lambda: spiral.tiles([np.ma.array(1, mask=True)]), "masked"),
        (lambda: arrays.coordinates(many((10**6, 10**6))), "the result's bytes"),
        (lambda: arrays.numbers(many((10**5, 1)), many(10**5)), "the result's bytes"),
        (lambda: arrays.positions(many((10**9, 1, 1)), many((10**9, 1, 3)), 1), "result's bytes"),
        (lambda: arrays.trace(corridor_game([4, 5]), 10**12), "expected at most 2 GiB"),
        (lambda: arrays.trace(sparse_game(), None), "expected at most 2 GiB"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize("latest", [30, 2500])
def test_each_game_may_have_its_own_turn(monkeypatch, latest, bottom_only):
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 4000)
    boards, pieces = arrays.random_games(200, size=5, pieces=5, seed=1)
    turns = np.random.default_rng(1).integers(0, 30, 200)
    turns[150] = latest
    expected = [
        stacks_after(board, [(*piece, 0) for piece in starts], turn, bottom_only)[2]
        for board, starts, turn in zip(boards.tolist(), pieces.tolist(), turns, strict=True)
    ]
    found = arrays.positions(boards, pieces, turns, bottom_only=bottom_only, workers=2)
    assert np.array_equal(found, expected)


def test_turns_are_broadcast_with_the_games():
    boards, pieces = arrays.random_games(3, size=5, pieces=4, seed=1)
    each = [arrays.positions(boards[0], pieces[0], turn) for turn in range(40)]
    assert np.array_equal(arrays.positions(boards[0], pieces[0], range(40)), each)
    assert np.array_equal(
        arrays.positions(boards, pieces, [7]), arrays.positions(boards, pieces, 7)
    )
    assert arrays.positions(boards[0], pieces[0], []).shape == (0, 4, 4)
    for turns, message in [
        ([1, 2], r"turns: found the shape \(2,\), expected one turn, or one for each of 3 games"),
        ([[1, 2, 3]], r"turns: found the shape \(1, 3\)"),
        ([1, -2, 3], "turns at index 1: found -2, expected 0 to"),
        ([1.0, 2.0, 3.0], "turns: found items of type float64"),
        (10**30, "turns: found 10+, expected 0 to"),
    ]:
        with pytest.raises(InputError, match=message):
            arrays.positions(boards, pieces, turns)


@pytest.mark.parametrize(
    "call", [arrays.solve, stacks.solve_arrays, lambda b, p: stacks.Game(b[0], p[0])]
)
def test_a_boolean_board_is_told_what_to_write(call):
    boards, pieces = arrays.random_games(2, seed=1)
    with pytest.raises(InputError, match=r"type bool, expected integers; write `.astype\(int\)`"):
        call(boards == 1, pieces)


def test_the_call_that_the_docstring_of_sequence_points_to():
    call = re.search(r"`hexstack\.(arrays.*)`", spiral.sequence.__doc__)[1]
    found = eval(call, {"arrays": arrays, "start": 3, "count": 5})
    assert found.tolist() == list(spiral.sequence(5, 3))
