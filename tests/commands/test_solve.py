import json
import random
import threading
from pathlib import Path

import pytest
from helpers import (
    CASES,
    corridor_game,
    far_tiles,
    hexstack,
    mixed_games,
    stored_game,
    with_peak_memory,
)
from reference import spiral_sequence

from hexstack import stacks
from hexstack._common import decode
from hexstack.spiral import _queries, _walk
from hexstack.spiral._kernels import kernels
from hexstack.stacks import _chunks

pytestmark = pytest.mark.usefixtures("backend")
SHARED = Path(__file__).parents[3] / "shared" / "cases"


def test_problems_by_name_and_number():
    game = stored_game("ends-999-0")
    plain, bottom = stacks.solve(game), stacks.solve(game, bottom_only=True)
    assert plain != bottom
    for name, expected in {
        "stacks": plain,
        17837: plain,
        "stacks-bottom": bottom,
        17780: bottom,
    }.items():
        done = hexstack("solve", name, stdin=str(game))
        assert (done.returncode, done.stdout, done.stderr) == (0, f"{expected}\n", "")
    assert hexstack("solve", 3678, "-", stdin="2 100 2").stdout == "5\n2\n"


def test_skipped_lines_get_one_note():
    done = hexstack("solve", "spiral", stdin="Input 1\n```\n1\n100\n```\nOutput 1\n5\n")
    assert done.stdout == "5\n"
    assert (
        done.stderr == "hexstack: note: skipped lines 1, 2, 5, 6, 7: labels or expected answers\n"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "COMMAND"),
        (["solve", "chess"], "invalid choice"),
        (["solve", "stacks"], "line 1: found the end of the input"),
        (["solve", "stacks", "no such.in"], "no such.in: "),
        (["solve", "stacks", CASES / "far-tiles.txt"], "far-tiles.txt: line 1: N"),
        (["solve", "stacks", "--max-turns", "1.5"], "found '1.5'"),
        (["solve", "stacks", "-j", "0"], "found '0'"),
        (["solve", "spiral", "--max-turns", "5"], "not for spiral"),
    ],
)
def test_bad_usage_and_input(arguments, message):
    done = hexstack(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_max_turns_and_json():
    path = CASES / "stacks" / "made-ends-1001-0.in"
    assert hexstack("solve", "stacks", "--max-turns", "none", path).stdout == "1001\n"
    text = f"{stored_game('ends-999-0')}{corridor_game([3, 4])}{path.read_text()}"
    lines = hexstack("solve", "stacks", "--json", stdin=text).stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        {"answer": 999, "status": "ends", "turn": 999, "cycle_start": None, "period": None},
        {"answer": -1, "status": "never", "turn": None, "cycle_start": 1, "period": 12},
        {"answer": -1, "status": "undecided", "turn": None, "cycle_start": None, "period": None},
    ]
    tile = hexstack("solve", "spiral", "--json", stdin="1 100").stdout
    assert json.loads(tile) == {"tile": 100, "resource": 5}


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_file_of_many_chunks(jobs, monkeypatch):
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 9000)
    monkeypatch.setattr(decode, "BLOCK_BYTES", 9000)
    games = mixed_games(20)
    text = "".join(map(str, games)) * 30
    done = hexstack("solve", "stacks", "-j", jobs, "--max-turns", 9, stdin=text)
    assert list(map(int, done.stdout.split())) == [stacks.solve(game, 9) for game in games] * 30
    broken = hexstack("solve", "stacks", "-j", jobs, "--max-turns", 0, stdin=text + "1 1\n3\n")
    assert broken.returncode == 2
    assert f"line {len(text.splitlines()) + 2}: colour" in broken.stderr


def test_a_file_of_many_batches_of_queries(monkeypatch):
    monkeypatch.setattr(_queries, "_BATCH", 12_000)
    queries, resources = [n * 7 % 9973 + 1 for n in range(25_000)], spiral_sequence(10_000)
    text = "".join(f"{n}\n" for n in [len(queries), *queries])
    answers = "".join(f"{resources[n - 1]}\n" for n in queries)
    done = hexstack("solve", "spiral", stdin=f"{text}Output\n{answers}")
    assert done.stdout == answers
    assert "lines 25002, 25003, 25004, 25005, 25006 and 24,996 more" in done.stderr
    lines = hexstack("solve", "spiral", "--json", stdin=text).stdout.splitlines()
    assert [tuple(json.loads(line).values()) for line in lines] == [
        (n, resources[n - 1]) for n in queries
    ]


@pytest.mark.parametrize("starts", [[10**6 - 39], [10**7 - 39, 10**6 - 39]], ids=["close", "apart"])
def test_the_spiral_is_laid_once_for_all_batches(monkeypatch, starts):
    walks, walker = [], kernels().Walker
    monkeypatch.setattr(kernels(), "Walker", lambda ring: walks.append(ring) or walker(ring))
    monkeypatch.setattr(_queries, "_BATCH", 30)
    known = [pair for start in starts * 2 for pair in enumerate(far_tiles()[start], start)]
    text = f"{len(known)} " + " ".join(str(tile) for tile, _ in known)
    done = hexstack("solve", "spiral", stdin=text)
    assert (done.stdout, len(walks)) == ("".join(f"{resource}\n" for _, resource in known), 1)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("last", [10**4, 8 * 10**6, 3 * 10**7, 10**9])
def test_a_query_takes_a_few_bytes(monkeypatch, last):
    monkeypatch.setattr(_queries, "_BATCH", 10_000)
    monkeypatch.setattr(_walk, "_NEAR_IF_MOST_ARE_WANTED", 1)
    monkeypatch.setattr(decode, "BLOCK_BYTES", 10_000)
    hexstack("solve", "spiral", stdin="1 1")  # for its imports
    queries = random.Random(1).choices(range(1, last), k=500_000)
    data = "\n".join(map(str, [len(queries), *queries])).encode()
    done, peak = with_peak_memory(lambda: hexstack("solve", "spiral", stdin=data))
    assert len(done.stdout) == 1_000_000
    assert peak < 28 * 500_000


def test_where_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(_chunks, "CHUNK_BYTES", 100)
    monkeypatch.setattr(decode, "BLOCK_BYTES", 300)
    done = hexstack("solve", "stacks", "-j", 4, stdin=str(stored_game("carried-turn")) * 50)
    assert (done.returncode, done.stdout) == (0, "5\n" * 50)


@pytest.mark.skipif(not SHARED.is_dir(), reason="no ../shared/cases beside the checkout")
def test_the_shared_cases():
    paths = sorted(SHARED.glob("*/*.in"))
    assert paths
    for path in paths:
        folder = path.parent.name
        problem = folder
        if folder in ("typed", "refused"):
            problem = next(
                p for p in ("stacks-bottom", "stacks", "spiral") if path.name.startswith(p)
            )
        done = hexstack("solve", problem, path)
        if folder == "refused":
            assert (done.returncode, done.stdout) == (2, ""), path
            assert ": line " in done.stderr, path
        else:
            assert done.stdout.split() == path.with_suffix(".out").read_text().split(), path
