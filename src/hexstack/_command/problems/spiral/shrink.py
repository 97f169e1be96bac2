"""Makes a failing case smaller: first to the fewest queries, and then to the lowest tiles."""

from collections.abc import Iterator
from itertools import product

from hexstack._command.judge.lab import Search
from hexstack._command.judge.verdict import Trial
from hexstack.spiral._geometry import ring_of

from .clues import wrong_tiles
from .queries import Queries, blocks, landmarks

_LOWEST_TILES = range(1, 21)


def shrink(search: Search[Queries]) -> None:
    search.improve(_each_alone(search.best), most_runs=4)
    while len(search.best.case) > 1 and search.improve(_with_fewer(search.best.case)):
        pass
    if len(search.best.case) == 1:
        _find_first_wrong_tile(search)
    else:
        while search.improve(_with_lower(search.best.case)):
            pass


def _each_alone(trial: Trial[Queries]) -> list[Queries]:
    """Each query as a case of its own, starting with the queries that got a wrong answer."""
    wrong = wrong_tiles(trial)
    return [(n,) for n in sorted({*trial.case}, key=lambda n: (n not in wrong, n))]


def _with_fewer(queries: Queries) -> Iterator[Queries]:
    length = len(queries) // 2
    while length:
        for start in range(0, len(queries), length):
            yield queries[:start] + queries[start + length :]
        length //= 2


def _with_lower(queries: Queries) -> Iterator[Queries]:
    ranks = {n: rank for rank, n in enumerate(sorted({*queries}), 1)}
    lower = [(1,) * len(queries), tuple(map(ranks.__getitem__, queries))]
    if len(queries) == 2:
        lower += sorted(product(range(1, 6), repeat=2), key=sum)
    for n, power in product(sorted(ranks, reverse=True), range(1, max(queries).bit_length())):
        lower.append(tuple(m - (n >> power) if m == n else m for m in queries))
    return (case for case in lower if sum(case) < sum(queries))


def _find_first_wrong_tile(search: Search[Queries]) -> None:
    def lower(cases: list[Queries]) -> list[Queries]:
        return [case for case in cases if case < search.best.case]

    if search.improve(lower([(n,) for n in _LOWEST_TILES])):
        return
    if block := search.find(lower(blocks())):
        search.improve(lower(_each_alone(block)))
    # Some faults show only in the highest query of a case, which a block hides.
    (n,) = search.best.case
    while search.improve((n - (n >> power),) for power in range(1, n.bit_length())):
        (n,) = search.best.case
    search.improve(lower([(m,) for r in range(3, ring_of(n) + 1) for m in landmarks(r).values()]))
