import ctypes
import itertools
import os
import pickle
import random
import sysconfig
import threading
import zlib
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pytest
from helpers import mixed_games, random_game, stored_game, twin, with_peak_memory
from reference import stacks_answer, stacks_outcome

from hexstack import InputError, stacks
from hexstack.stacks import _chunks, _vectors
from hexstack.stacks._kernels import kernels

pytestmark = pytest.mark.usefixtures("backend")


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 4000)


@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize("max_turns", [0, 1, 7, 8, 9, 100])
def test_solve_many_agrees_with_the_reference(max_turns, bottom_only):
    games = mixed_games(300, seed=max_turns)
    expected = [stacks_answer(g.board, g.pieces, max_turns, bottom_only) for g in games]
    assert stacks.solve_many(games, max_turns=max_turns, bottom_only=bottom_only) == expected


@pytest.mark.usefixtures("compiled", "either_path")
@pytest.mark.parametrize("bottom_only", [False, True])
@pytest.mark.parametrize("max_turns", [0, 1, 11, 12, 13, 999, 1000, 1001, 5000])
def test_both_paths_agree_with_solve(max_turns, bottom_only):
    games = [stored_game(f"ends-{turn}-{i}") for turn in (999, 1000, 1001) for i in (0, 1)]
    games = games * 4 + mixed_games(1500) + games
    expected = [stacks.solve(game, max_turns, bottom_only) for game in games]
    assert stacks.solve_many(games, max_turns=max_turns, bottom_only=bottom_only) == expected


@pytest.mark.usefixtures("compiled", "either_path")
def test_games_that_outlast_their_lanes():
    games = stacks.random_games(3000, size=14, pieces=9, blue=0.05, seed=1)
    long = [game for game in games if stacks.solve(game, 9000) > 2400] * 20
    assert len(long) > 64
    assert stacks.solve_many(long, max_turns=9000) == [stacks.solve(game, 9000) for game in long]


def spy_on_bulk(monkeypatch, kernel, note, name="answers"):
    real = getattr(kernel, name)
    monkeypatch.setattr(kernel, name, lambda *job: (note(), real(*job))[1])


@pytest.mark.usefixtures("compiled", "either_path")
@pytest.mark.parametrize(
    ("call", "name"), [(stacks.solve_many, "answers"), (stacks.outcome_many, "outcomes")]
)
def test_the_path_that_is_named_is_the_one_taken(monkeypatch, call, name):
    is_plain, calls = _vectors.vector_path() == "plain", []
    kernel = twin("hexstack.stacks._kernels." + ("bulk" if is_plain else "lanes"), "cython")
    spy_on_bulk(monkeypatch, kernel, lambda: calls.append(1), name)
    call([stored_game("exactly-four")] * 64)
    assert len(calls) == 1


@pytest.mark.usefixtures("compiled")
def test_the_build_has_the_vectors_of_its_platform():
    """A build may leave them out with a warning, but a wheel without them must not be released."""
    if not sysconfig.get_platform().endswith(("x86_64", "amd64", "aarch64", "arm64", "universal2")):
        pytest.skip("vector.h has no vectors for this platform")
    assert find_spec("hexstack.stacks._kernels.lanes_c"), "`pip install -v` says why it is missing"
    if kernels().usable_vectors() != "plain":
        import_module("hexstack.stacks._kernels.lanes_c")


def test_the_path_of_this_machine(backend, monkeypatch):
    """Each part of CI says which it must be."""
    monkeypatch.delenv("HEXSTACK_VECTORS", raising=False)
    allowed = os.environ.get("HEXSTACK_EXPECTED_VECTORS", "avx2 neon plain").split()
    assert _vectors.vector_path() in (allowed if backend == "cython" else ["plain"])
    monkeypatch.setenv("HEXSTACK_VECTORS", "sse")
    with pytest.raises(InputError, match="HEXSTACK_VECTORS: found 'sse'"):
        stacks.solve_many([])


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("other", [(5, 4), (4, 5), (20, 4)])
def test_positions_are_for_games_of_one_shape(other):
    games = [random_game(random.Random(1), *shape, 0.1) for shape in [(4, 4)] * 70 + [other]]
    with pytest.raises(ValueError, match="differ in N or K"):
        _vectors.bulk_kernel().positions(
            b"".join(g._packed for g in games), bytes(8 * 71), False, None
        )
    with pytest.raises(ValueError, match="not one turn for each game"):
        _vectors.bulk_kernel().positions(games[0]._packed * 70, bytes(8 * 69), False, None)


@pytest.mark.usefixtures("compiled", "small_chunks")
@pytest.mark.parametrize(("workers", "threads"), [(1, 1), (3, 3), (None, 2)])
def test_that_many_workers_run_at_once(monkeypatch, workers, threads):
    together, seen = threading.Barrier(threads, timeout=30), set()

    def meet():
        if threading.get_ident() not in seen:
            seen.add(threading.get_ident())
            together.wait()

    monkeypatch.setattr(_chunks, "available_cores", lambda: 2)
    monkeypatch.setenv("HEXSTACK_VECTORS", "plain")
    spy_on_bulk(monkeypatch, _vectors.bulk_kernel(), meet)
    stacks.solve_many(mixed_games(600), max_turns=1, workers=workers)
    assert len(seen) == threads


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.usefixtures("small_chunks")
def test_outcome_many(workers):
    games = mixed_games(200)
    outcomes = stacks.outcome_many(iter(games), max_turns=40, bottom_only=True, workers=workers)
    assert outcomes == [stacks_outcome(game.board, game.pieces, 40, True) for game in games]
    assert {type(outcome) for outcome in outcomes} == {stacks.Outcome}
    with pytest.raises(InputError, match="game at index 200: found 7"):
        stacks.outcome_many([*games, 7], max_turns=0)


def test_a_seed_gives_the_same_games_everywhere():
    boards, pieces = stacks.random_arrays(2, size=3, pieces=2, red=0.3, blue=0.2, seed=7)
    assert (boards.tolist()[1], pieces.tolist()[1]) == (
        [[0, 0, 1], [0, 0, 1], [0, 0, 0]],
        [[2, 3, 4], [3, 2, 1]],
    )
    more = stacks.random_arrays(5000, size=3, pieces=2, red=0.3, blue=0.2, seed=7)
    assert (more[0][:2], more[1][:2]) == (boards, pieces)
    assert [zlib.crc32(view) for view in more] == [2230344928, 3804491229]
    assert stacks.random_arrays(9, seed=8) != stacks.random_arrays(9, seed=7)
    assert stacks.random_arrays(9) != stacks.random_arrays(9)


def test_random_arrays_are_legal_even_and_shared_with_numpy():
    views = stacks.random_arrays(2000, size=5, pieces=4, red=0.5, blue=0.2, seed=1)
    boards, pieces = map(np.asarray, views)
    assert np.bincount(boards.flat) / boards.size == pytest.approx([0.3, 0.5, 0.2], abs=0.01)
    for field, choices in enumerate([5, 5, 4]):
        shares = np.bincount(pieces[..., field].flat)[1:] / 8000
        assert shares == pytest.approx([1 / choices] * choices, abs=0.02)
    games = list(map(stacks.Game, boards, pieces))
    assert list(stacks.solve_arrays(*views, max_turns=5)) == stacks.solve_many(games, max_turns=5)
    boards[0, 0, 0] = 9
    assert views[0][0, 0, 0] == 9


@pytest.mark.parametrize(
    ("count", "options"),
    [
        (0, {}),
        (4000, {}),
        (9, {"size": 1, "pieces": 1}),
        (np.int8(3), {"size": np.uint8(200), "pieces": np.int16(300), "red": 0.2, "blue": 0.7}),
    ],
)
def test_random_games_are_those_of_random_arrays(count, options):
    boards, pieces = map(np.asarray, stacks.random_arrays(count, seed=5, **options))
    games = stacks.random_games(count, seed=5, **options)
    assert games == list(map(stacks.Game, boards, pieces))
    assert pickle.loads(pickle.dumps(games[:9])) == games[:9]


def test_random_arrays_at_the_limits():
    assert len(stacks.solve_arrays(*stacks.random_arrays(0))) == 0
    boards, pieces = stacks.random_arrays(3, size=7, pieces=49, blue=1)
    assert ({*boards.tobytes()}, list(stacks.solve_arrays(boards, pieces))) == ({2}, [-1] * 3)
    assert {*stacks.random_arrays(99, red=1)[0].tobytes()} == {1}
    for bad, message in [
        ({"size": 3}, "pieces: found 10, expected 1 to 9"),
        ({"red": 0.6, "blue": 0.6}, "found 1.2 together"),
        ({"red": float("nan")}, "red: found nan"),
        ({"blue": "0.1"}, "blue: found '0.1'"),
        ({"seed": 1.5}, "seed: found 1.5"),
    ]:
        for make in (stacks.random_arrays, stacks.random_games):
            with pytest.raises(InputError, match=message):
                make(1, **bad)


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
@pytest.mark.usefixtures("compiled")
def test_a_generator_is_never_held_whole():
    rows = np.zeros((50, 50), int)
    games = (stacks.Game(rows, [(1, 1, 1)]) for _ in range(1500))
    answers, peak = with_peak_memory(lambda: stacks.solve_many(games, max_turns=1))
    assert answers == [-1] * 1500
    assert peak < 1500 * 2500 / 2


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
