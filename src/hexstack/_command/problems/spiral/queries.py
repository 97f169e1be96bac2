"""The spiral's test cases. A case is a list of queries, and a query is a tile number."""

from collections.abc import Iterator, Sequence

from hexstack._command.dice import Dice
from hexstack.spiral._geometry import ring_end, ring_of

from . import QUERIES, TILE

Queries = tuple[int, ...]
_LAST_TILE, _MOST_QUERIES = TILE[1], QUERIES[1]


def as_text(queries: Sequence[int]) -> str:
    return "".join(f"{n}\n" for n in (len(queries), *queries))


def random_queries(dice: Dice, count: int | None = None, last: int | None = None) -> Queries:
    count, last = count or dice.between(*QUERIES), last or _LAST_TILE
    return tuple(dice.between(1, last) for _ in range(count))


def blocks() -> list[Queries]:
    """Cases that ask for every tile in order, with as many queries in each as are legal."""
    starts = range(1, _LAST_TILE + 1, _MOST_QUERIES)
    return [tuple(range(start, start + _MOST_QUERIES)) for start in starts]


def landmarks(ring: int) -> dict[str, int]:
    """A ring's first tile, corners and last tile, where solutions most often go wrong."""
    before = ring_end(ring - 1)
    corners = {f"corner-{side}": before + side * ring for side in range(1, 6)}
    places = {"start": before + 1, **corners, "end": ring_end(ring)}
    return {name: n for name, n in places.items() if n <= _LAST_TILE}


def _named_cases() -> Iterator[tuple[str, Queries]]:
    # One query a case, because many solutions lay only as far as the highest query.
    for n in (*range(1, 21), 100, 1000, _LAST_TILE - 1, _LAST_TILE):
        yield f"tile-{n}", (n,)
    last_ring = ring_of(_LAST_TILE)
    for ring in (3, 4, 10, 11, 33, last_ring - 1, last_ring):
        for name, n in landmarks(ring).items():
            yield f"ring-{ring}-{name}", (n,)
    for block in blocks():
        yield f"tiles-{block[0]}-to-{block[-1]}", block
    yield "unsorted", (4, 1, 3, 2)
    yield "repeated", (2, 2, 3, 2)
    yield "highest-first", (_LAST_TILE, 1, 5000)
    yield "descending", blocks()[-1][::-1]
    yield "all-the-first", (1,) * _MOST_QUERIES
    yield "all-the-last", (_LAST_TILE,) * _MOST_QUERIES
    yield "ring-ends", tuple(ring_end(ring) for ring in range(last_ring))
    dice = Dice("suite")
    for last in (10, 100, 1000, _LAST_TILE):
        yield f"random-to-{last}", random_queries(dice, _MOST_QUERIES, last)


def suite() -> dict[Queries, str]:
    ordered = sorted(_named_cases(), key=lambda case: (max(case[1]), len(case[1])))
    return {queries: name for name, queries in ordered}
