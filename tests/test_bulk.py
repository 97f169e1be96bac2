import ctypes
import itertools
import random
import tracemalloc

import numpy as np
import pytest
from helpers import mixed_games, random_game, stored_game
from reference import stacks_answer

from hexstack import InputError, _kernels, stacks
from hexstack.stacks import _arrays, _chunks

pytestmark = pytest.mark.usefixtures("backend")


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 4000)
    monkeypatch.setattr(_arrays, "CHUNK_BYTES", 4000)


@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize("max_turns", [0, 1, 7, 8, 9, 100])
def test_solve_many_agrees_with_the_reference(max_turns, bottom_only):
    games = mixed_games(300, seed=max_turns)
    expected = [stacks_answer(g.board, g.pieces, max_turns, bottom_only) for g in games]
    assert stacks.solve_many(games, max_turns=max_turns, bottom_only=bottom_only) == expected


@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize("max_turns", [999, 1000, 1001, 5000])
def test_every_vector_path_that_this_machine_has(backend, max_turns, bottom_only):
    games = [stored_game(f"ends-{turn}-{i}") for turn in (999, 1000, 1001) for i in (0, 1)]
    if backend == "cython":
        from hexstack._kernels.lanes_c import paths
    games += mixed_games(3000 if backend == "cython" else 20)
    expected = [stacks.solve(game, max_turns, bottom_only) for game in games]
    chunk = b"".join(game._packed for game in games)
    for path in paths() if backend == "cython" else [None]:
        answers = _kernels.stacks.play_chunk(chunk, max_turns, bottom_only, None, path)
        assert memoryview(answers).cast("q").tolist() == expected, path


def test_without_a_limit():
    rng = random.Random(3)
    games = [random_game(rng, 6, 6, 0.1) for _ in range(300)] + [stored_game("ends-1001-0")]
    answers = stacks.solve_many(games, max_turns=None)
    assert answers == [stacks.outcome(game, None).turn or -1 for game in games]
    assert answers[-1] == 1001


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("workers", [None, 1, 2, 7])
def test_answers_do_not_depend_on_the_workers(workers):
    games = mixed_games(800)
    expected = [stacks.solve(game, 30) for game in games]
    assert stacks.solve_many(iter(games), max_turns=30, workers=workers) == expected


@pytest.mark.usefixtures("small_chunks")
def test_a_generator_is_never_held_whole():
    rows = [[0] * 50] * 50
    tracemalloc.start()
    answers = stacks.solve_many((stacks.Game(rows, [(1, 1, 1)]) for _ in range(600)), max_turns=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert answers == [-1] * 600
    assert peak < 600 * 2500 / 2


@pytest.mark.usefixtures("small_chunks")
def test_refusals():
    game = stored_game("exactly-four")
    assert stacks.solve_many([]) == []
    with pytest.raises(InputError, match="game at index 900: found 'x'"):
        stacks.solve_many(itertools.chain([game] * 900, "x"))
    with pytest.raises(InputError, match=r"games: found Game.*expected an iterable"):
        stacks.solve_many(game)
    with pytest.raises(InputError, match="workers: found 0"):
        stacks.solve_many([game], workers=0)


def arrays(count=120, size=5):
    rng = random.Random(4)
    games = [random_game(rng, size, 7, 0.1) for _ in range(count)]
    boards, pieces = np.array([g.board for g in games]), np.array([g.pieces for g in games])
    return boards, pieces, [stacks.solve(game, 50) for game in games]


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("dtype", ["i1", "u1", "<i2", ">u2", "<u4", ">i4", "<i8", ">i8", "u8"])
def test_arrays_of_any_integer_type_and_strides(dtype):
    boards, pieces, expected = arrays()

    def unaligned(values):
        return np.frombuffer(b"\0" + values.tobytes(), dtype, offset=1).reshape(values.shape)

    for layout in (
        np.ascontiguousarray,
        np.asfortranarray,
        unaligned,
        lambda values: values[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
        lambda values: values.repeat(2, axis=2)[:, :, ::2],
    ):
        answers = stacks.solve_arrays(
            layout(boards.astype(dtype)), layout(pieces.astype(dtype)), max_turns=50
        )
        assert list(answers) == expected


def test_arrays_without_numpy():
    game = stored_game("exactly-four")
    boards = memoryview(bytes(sum(game.board, ()))).cast("B", (1, 4, 4))
    pieces = (ctypes.c_int * 3 * len(game.pieces) * 1)(game.pieces)
    assert list(stacks.solve_arrays(boards, pieces)) == [stacks.solve(game)]


def test_broadcast_and_empty_arrays():
    boards, pieces, expected = arrays()
    shared = np.broadcast_to(boards[0], boards.shape)
    assert stacks.solve_arrays(shared, pieces, max_turns=50)[0] == expected[0]
    assert len(stacks.solve_arrays(boards[:0], pieces[:0])) == 0


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize(
    ("dtype", "value"), [("i8", 3), ("i8", -1), ("i8", 2**32), (">i2", 256), ("u1", 128)]
)
def test_a_bad_colour_is_named_with_its_games_index(dtype, value):
    boards, pieces, _ = arrays()
    boards = boards.astype(dtype)
    boards[101, 1, 2] = value
    with pytest.raises(InputError, match=f"index 101: colour of row 2, column 3: found {value}"):
        stacks.solve_arrays(boards, pieces, max_turns=1)


def test_a_negative_byte_is_not_a_large_row():
    with pytest.raises(InputError, match="index 0: row of piece 1: found -100"):
        stacks.solve_arrays(np.zeros((1, 200, 200), "i1"), np.array([[[-100, 1, 1]]], "i1"))


def test_bad_arrays():
    boards, pieces, _ = arrays(3)
    for bad_boards, bad_pieces, message in [
        (boards.astype(float), pieces, "boards: found items of type float64"),
        (boards.astype(object), pieces, "boards: found items of type object"),
        (boards.tolist(), pieces, "boards: found .*, expected an M x N x N array"),
        (boards[0], pieces, r"boards: found the shape \(5, 5\)"),
        (boards[:, :4], pieces, "boards: found the shape 3 x 4 x 5"),
        (boards, pieces[:2], "pieces: found the shape 2 x 7 x 3, expected 3 x K x 3"),
        (boards, pieces[:, :0], "K .*: found 0"),
        (np.zeros((3, 201, 201), "i1"), pieces, "N .*: found 201"),
        (boards, pieces[:, [0, 0]], "index 0: piece 2: .* where piece 1 stands"),
    ]:
        with pytest.raises(InputError, match=message):
            stacks.solve_arrays(bad_boards, bad_pieces)
