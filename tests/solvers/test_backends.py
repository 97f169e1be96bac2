import asyncio
import copy
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from backends import BACKENDS
from helpers import mixed_games, stored_game

import hexstack
from hexstack import InputError, arrays, current_backend, spiral, stacks, use_backend
from hexstack.stacks import _chunks

pytestmark = pytest.mark.skipif("cython" not in BACKENDS, reason="there is one backend")
GAME = stored_game("ends-999-0")


def runs_the_fallback(call):
    """Whether a Python loop that lays, plays or places is entered, in any thread."""
    files = set()

    def note(frame, event, _):
        files.add(frame.f_code.co_filename)

    threading.setprofile(note)
    sys.setprofile(note)
    try:
        call()
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    return any(
        name.endswith(("move_py.py", "generate_py.py", "arrays_py.py", "random_py.py"))
        for name in files
    )


CALLS = {
    "tiles": lambda: spiral.tiles([9]),
    "far": lambda: spiral.sequence(1, 300_000),
    "solve": lambda: stacks.solve(GAME, 9),
    "outcome": lambda: stacks.outcome(GAME, 9),
    "advance": lambda: stacks.Simulation(GAME).advance(),
    "threads": lambda: stacks.solve_many(mixed_games(90), max_turns=2, workers=3),
    "random": lambda: arrays.random_games(1),
    "positions": lambda: arrays.positions(GAME.board, GAME.pieces, 3),
    "counts": lambda: arrays.counts([9]),
    "coordinates": lambda: arrays.coordinates([9]),
}


@pytest.mark.parametrize("name", ["cython", "python"])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_every_call_uses_the_chosen_backend(monkeypatch, call, name):
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 999)
    with use_backend(name):
        assert runs_the_fallback(call) == (name == "python")


def test_it_nests_and_is_undone_after_an_error():
    default = hexstack.BACKEND
    with use_backend("python"):
        with pytest.raises(InputError), use_backend("cython"):
            spiral.tile(0)
        assert (current_backend(), default) == ("python", hexstack.BACKEND)
    assert current_backend() == default
    for bad in ("c", None, ["python"]):
        with pytest.raises(InputError, match="backend: found"), use_backend(bad):
            pass


def test_it_is_local_to_a_thread_or_task():
    async def seen(name):
        with use_backend(name):
            await asyncio.sleep(0)
            return current_backend()

    async def both():
        return await asyncio.gather(seen("python"), seen("cython"))

    with ThreadPoolExecutor(1) as pool:
        # The tests of the pages may have left an event loop running in the main thread.
        assert pool.submit(asyncio.run, both()).result() == ["python", "cython"]
        before = pool.submit(current_backend).result()
        with use_backend("python"):
            assert pool.submit(current_backend).result() == before == "cython"


@pytest.mark.parametrize(("made", "used"), [("cython", "python"), ("python", "cython")])
def test_what_is_lazy_keeps_its_backend(made, used):
    with use_backend(made):
        simulation, moves, windows = stacks.Simulation(GAME), stacks.trace(GAME), spiral.stream(9)
        stored = pickle.dumps(simulation)
    with use_backend(used):
        branches = copy.copy(simulation), copy.deepcopy(simulation)
        for call in (simulation.advance, moves.__next__, windows.__next__):
            assert runs_the_fallback(call) == (made == "python")
        assert {runs_the_fallback(branch.advance) for branch in branches} == {made == "python"}
        assert type(pickle.loads(stored)) is type(simulation) is stacks.Simulation


def test_the_fallback_lays_its_own_tiles(monkeypatch):
    monkeypatch.setitem(spiral._solve._remembered, "python", b"\0")
    with use_backend("cython"):
        spiral.tile(100)
    with use_backend("python"):
        assert runs_the_fallback(lambda: spiral.tile(100))


def test_the_readmes_script_runs_the_two_loops(capsys, monkeypatch):
    monkeypatch.setattr(stacks._solve, "bulk_kernel", None)  # the lanes are another loop
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    exec("import timeit" + readme.partition("import timeit")[2].partition("```")[0], {})
    assert capsys.readouterr().out.split()[::3] == ["cython", "python"]
