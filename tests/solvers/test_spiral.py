import itertools
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import far_tiles, with_peak_memory
from reference import spiral_cells, spiral_sequence
from strategies import given, settings, st

from hexstack import InputError, arrays, spiral
from hexstack.arrays import _flat
from hexstack.spiral import _queries, _solve, _walk
from hexstack.spiral._kernels import far_py, kernels
from hexstack.stacks._vectors import vector_path

pytestmark = pytest.mark.usefixtures("backend")
EXPECTED = spiral_sequence(40_000)


def test_known_tiles():
    assert list(spiral.sequence(20)) == [1, 2, 3, 4, 5, 2, 3, 1, 4, 5, 1, 2, 3, 1, 4, 3, 5, 4, 2, 5]
    assert (spiral.tile(100), spiral.tile(10_000)) == (5, 4)


def test_a_tie_goes_to_the_lowest_number():
    assert spiral.tile(2) == 2


def test_a_rings_last_tile_differs_from_its_first():
    why = spiral.explain(331)
    assert 272 in why.neighbours
    assert spiral.tile(331) == EXPECTED[330] != spiral.tile(272)


@pytest.fixture(params=["BMI", "no BMI"])
def either_compilation(request, backend):
    wanted = request.param == "BMI"
    in_use = kernels().allow_bmi(wanted)
    if wanted and not in_use:
        pytest.skip("no BMI here")
    yield
    kernels().allow_bmi(True)
    assert in_use == wanted


@pytest.mark.skipif("MSC" in sys.version, reason="MSVC cannot compile one function for BMI")
def test_bmi_is_used_where_the_cpu_has_it():
    if vector_path() != "avx2":
        pytest.skip("only a CPU with AVX2 is sure to have BMI")
    assert kernels().allow_bmi(True)


@pytest.mark.usefixtures("either_compilation")
def test_sequence_of_every_short_length_and_a_long_one():
    for count in [*range(400), 10_000, 40_000]:
        assert spiral.sequence(count) == EXPECTED[:count]


@given(st.lists(st.integers(1, 3000), max_size=20))
@settings(max_examples=30)
def test_tiles_in_any_order_from_any_iterable(numbers):
    assert spiral.tiles(iter(numbers)) == [EXPECTED[n - 1] for n in numbers]


@pytest.fixture(params=["ladder", "runs"])
def either_kernel(request, monkeypatch):
    if request.param == "runs":
        monkeypatch.setattr(_walk, "NEAR", 1)
        monkeypatch.setattr(_walk, "_NEAR_IF_MOST_ARE_WANTED", 1)
        monkeypatch.setattr(_solve, "NEAR", 1)
        monkeypatch.setattr(_queries, "NEAR", 1)


@pytest.mark.usefixtures("either_kernel")
def test_windows():
    assert spiral.sequence(40_000) == EXPECTED
    for start, count in itertools.product([1, 2, 7, 8, 19, 20, 330, 9000], [0, 1, 2, 6, 500]):
        assert spiral.sequence(count, start) == EXPECTED[start - 1 : start - 1 + count]
    assert spiral.sequence(0, start=10**12) == b""


@pytest.mark.usefixtures("either_kernel")
@pytest.mark.parametrize(
    "numbers",
    [range(5, 5), range(1, 2), range(3, 900, 7), range(9000, 0, -1), range(30_000, 5, -4001)],
    ids=str,
)
def test_ranges_and_arrays(numbers):
    expected = [EXPECTED[n - 1] for n in numbers]
    array = np.array(numbers, np.int64)
    for form in (numbers, list(numbers), array, array.astype(">u2"), array.repeat(2)[::2]):
        assert spiral.tiles(form) == expected
    assert spiral.tiles(memoryview(array.astype(">i4"))) == expected


@pytest.mark.usefixtures("either_kernel")
def test_counts():
    numbers = [*random.Random(1).choices(range(1, 40_001), k=300), *range(60, 0, -1), 7]
    expected = [tuple(EXPECTED[:n].count(r) for r in range(1, 6)) for n in numbers]
    assert spiral.counts(iter(numbers)) == expected
    assert (spiral.counts([]), spiral.counts([1])) == ([], [(1, 0, 0, 0, 0)])


@pytest.mark.parametrize(("size", "start"), [(1, 1), (7, 330), (9000, 2)])
def test_stream(size, start):
    windows = list(itertools.islice(spiral.stream(size, start), 4))
    assert windows == [EXPECTED[start - 1 + i * size :][:size] for i in range(4)]


def test_a_stream_is_lazy_and_stops_at_the_last_tile(monkeypatch):
    spiral.stream(10**9, start=10**12)
    monkeypatch.setattr(_solve, "MAX_TILE", 10)
    assert list(spiral.stream(4, 2)) == [EXPECTED[1:5], EXPECTED[5:9], EXPECTED[9:10]]


def test_tile_remembers_a_bounded_start_and_threads_agree(monkeypatch, backend):
    monkeypatch.setitem(_solve._remembered, backend, b"\0")
    numbers = [*range(1, 40_001, 13), 65_535, 65_536, 65_537]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(spiral.tile, numbers)) == spiral.tiles(numbers)
    spiral.tile(65_536)
    assert len(_solve._remembered[backend]) == 65_537
    monkeypatch.setitem(_solve._remembered, backend, bytes(99))
    assert (spiral.tiles([5]), spiral.sequence(1, 5)) == ([5], b"\5")  # they lay anew


def test_far_queries_agree_with_the_sequence():
    numbers = [*random.Random(1).choices(range(1, 2_000_001), k=3000), 1, 2_000_000, 1]
    resources = kernels().sequence(2_000_000)
    assert spiral.tiles(numbers) == [resources[n - 1] for n in numbers]


@pytest.mark.parametrize(("batch", "sides"), [(7, 600), (10**6, 1), (10**6, 600)])
def test_tiles_and_counts_from_the_runs(monkeypatch, batch, sides):
    """Every tile of some whole rings, so every place in a block, a run and a tail is asked for."""
    for module in (_queries, _solve):
        monkeypatch.setattr(module, "NEAR", 1)
    for name, value in {
        "_BATCH": batch,
        "SIDES_PER_CALL": sides,
        "_WINDOW_TILES_PER_QUERY": 0,
    }.items():
        monkeypatch.setattr(_queries, name, value)
    rng, resources = random.Random(1), np.frombuffer(EXPECTED, "u1")
    numbers = [*range(1, 900), *range(37_500, 40_001), *rng.choices(range(1, 40_001), k=300)]
    counts = np.cumsum(resources[:, None] == np.arange(1, 6), axis=0)
    for asked in (sorted(numbers), rng.sample(numbers, len(numbers)), [2, 1], [40_000, 39_999]):
        at = np.array(asked) - 1
        assert spiral.tiles(asked) == arrays.tiles(asked).tolist() == resources[at].tolist()
        assert spiral.counts(asked) == list(map(tuple, counts[at].tolist()))
        assert np.array_equal(arrays.counts(asked), counts[at])


@pytest.mark.parametrize("bits", [1, 11, 12, 22, 23, 34, 40])
def test_queries_are_sorted_by_all_their_digits(bits):
    rng = random.Random(bits)
    numbers = np.array([5 + rng.getrandbits(bits) for _ in range(500)] + [4 + 2**bits, 5], "q")
    order = kernels().ascending(_flat(numbers), 5, 4 + 2**bits)
    assert order.tolist() == np.argsort(numbers, kind="stable").tolist()


def test_the_progress_of_scattered_queries_rises_to_the_end():
    numbers, told = _flat(np.array([10**6, 1, 400_000], "q")), []
    _queries.look_up(numbers, 1, 10**6, told.append)
    assert len(told) > 3
    assert told == sorted(told)
    assert told[-1] == pytest.approx(1, abs=0.01)


@pytest.mark.usefixtures("compiled")
def test_two_far_queries_need_no_table_of_sides():
    _, peak = with_peak_memory(lambda: spiral.tiles([10**9, 5]))
    assert peak < 10_000


@pytest.mark.usefixtures("either_compilation")
def test_far_tiles(backend):
    reach = 10**9 if backend == "cython" else 10**7
    known = {start: run for start, run in far_tiles().items() if start < reach}
    numbers = [start + i for start in known for i in range(40)]
    assert spiral.tiles(numbers) == list(itertools.chain(*known.values()))


@pytest.mark.usefixtures("either_compilation")
@pytest.mark.parametrize(
    "head_start",
    [
        (3, 0, 0, 0, 0),
        (0, 0, 4, 0, 3),
        (0, 40, 0, 7, 900),
        (2500, 2500, 0, 2500, 2500),
        (0, 0, 6000, 6000, 6000),
    ],
)
def test_counts_far_outside_the_observed_bound(head_start):
    """The large head starts take thousands of tiles to even out, or never do."""
    rings = 95
    expected = spiral_sequence(1 + 3 * rings * (rings + 1), head_start)
    assert kernels().sequence(len(expected), head_start) == expected
    walker = kernels().Walker(rings, head_start)
    laid = b"\x01"
    for sides in range(1, 6 * rings + 1):
        walker.lay_until(sides)
        laid += walker.last_side()
    assert laid == expected


def test_the_fallback_empties_its_memo_and_goes_on(monkeypatch):
    monkeypatch.setattr(far_py, "_MEMO_LIMIT", 50)
    walker = far_py.Walker(115)
    walker.lay_until(6 * 114 + 1)
    assert walker.last_side() == EXPECTED[39_331 : 39_331 + 115]
    assert walker._learned < 70


def test_numpy_integers():
    assert spiral.tile(np.int8(100)) == 5
    assert spiral.tiles(np.array([1, 4, 10, 100], np.uint16)) == [1, 4, 5, 5]


@pytest.mark.parametrize(
    ("call", "argument", "message"),
    [
        (spiral.tile, 0, "tile number: found 0, expected 1 to 1,000,000,000,000"),
        (spiral.tile, 10**12 + 1, "found 1000000000001"),
        pytest.param(spiral.tile, 10**5000, "more than 40 digits", id="huge"),
        (spiral.tile, 3.0, "found 3.0, expected an integer"),
        (spiral.tile, "3", "found '3', expected an integer"),
        (spiral.tiles, [5, 10**12, -1], "index 2: found -1"),
        (spiral.tiles, np.array([1.0]), "index 0: .* expected an integer"),
        (spiral.tiles, range(1, 10**13), "found 9999999999999"),
        (spiral.tiles, range(0, 5), "index 0: found 0"),
        (spiral.tiles, np.array([5, -1], np.int8), "index 1: found -1"),
        (spiral.tiles, np.array([2**63 + 5], np.uint64), "index 0: found 9223372036854775813"),
        (spiral.tiles, np.ones((2, 2), int), "index 0: .* expected an integer"),
        (spiral.tiles, np.array(3), "expected an iterable"),
        (spiral.counts, [3, 0], "index 1: found 0"),
        (lambda start: spiral.sequence(2, start), 10**12, "the last tile number: found"),
        (lambda start: spiral.sequence(2, start), 0, "start: found 0"),
        (spiral.tiles, 7, "expected an iterable"),
        (spiral.sequence, -1, "found -1"),
        (spiral.sequence, 10**9 + 1, "expected 0 to 1,000,000,000"),
        (spiral.stream, 0, "size: found 0"),
        (lambda start: spiral.stream(2, start), 0, "start: found 0"),
        (spiral.position, 0, "found 0"),
        (spiral.explain, 2.5, "expected an integer"),
    ],
)
def test_refusals(call, argument, message):
    with pytest.raises(InputError, match=message):
        call(argument)


def test_threads():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(spiral.tile, [999_961 + i for i in range(8)]))
    assert results == far_tiles()[999_961][:8]


def test_positions_follow_the_walk():
    for n, (x, y) in enumerate(itertools.islice(spiral_cells(), 2000), 1):
        assert spiral.position(n) == (x, (y - x) // 2)
        assert spiral.number(x, (y - x) // 2) == n


@given(st.integers(1, 577_349), st.integers(-2, 2))
def test_position_and_number_are_inverse_at_far_ring_ends(ring, offset):
    end = 1 + 3 * ring * (ring + 1)
    q, r = spiral.position(end + offset)
    assert spiral.number(q, r) == end + offset
    assert max(abs(q), abs(r), abs(q + r)) == ring + (offset > 0)


def test_number_refuses_a_position_past_the_limit():
    with pytest.raises(InputError, match="position: found"):
        spiral.number(10**6, 0)


@pytest.mark.parametrize("n", [1, 2, 7, 8, 19, 20, 331, 10_000, 39_999])
def test_explain(n):
    why = spiral.explain(n)
    assert (why.tile, why.resource) == (n, EXPECTED[n - 1])
    assert why.counts == tuple(EXPECTED[: n - 1].count(r) for r in range(1, 6))
    assert why.neighbours == {m: EXPECTED[m - 1] for m in why.neighbours}


def test_explain_names_the_deciding_rule():
    assert spiral.explain(5)[2:] == ({1: 1, 4: 4}, (1, 1, 1, 1, 0), (2, 3, 5), (5,), "least used")
    assert spiral.explain(7)[2:] == (
        {1: 1, 2: 2, 6: 2},
        (1, 2, 1, 1, 1),
        (3, 4, 5),
        (3, 4, 5),
        "lowest number",
    )


def test_jupyter_draws_the_spiral_up_to_an_explained_tile():
    picture = ElementTree.fromstring(spiral.explain(19)._repr_svg_())
    tiles = picture.findall("{*}g[@class='tile']")
    assert [[int(text.text) for text in tile.findall("{*}text")] for tile in tiles] == [
        [n, resource] for n, resource in enumerate(EXPECTED[:19], 1)
    ]
    centres = [tile.get("transform") for tile in tiles]
    marked = [path.get("transform") for path in picture.findall("{*}path[@class='marked']")]
    assert [1 + centres.index(place.partition(" scale")[0]) for place in marked] == [7, 8, 18]
    assert picture.find("{*}path[@class='last']").get("d").startswith("M120 52l")
    assert centres[-1] == "translate(90 52)"  # the outline starts at this tile's right corner
    assert spiral.explain(1)._repr_svg_().startswith("<svg")
    assert spiral.explain(10_000)._repr_svg_().startswith("<svg")
    assert spiral.explain(10_001)._repr_svg_() is None
