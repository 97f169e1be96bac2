"""The solvers with NumPy arrays in and out. It needs the extra `hexstack[numpy]`.

    random_games(count)               seeded boards and pieces, in shards if you like
    solve(boards, pieces)             the turn on which each game ends, or -1
    outcomes(boards, pieces)          which end, which repeat, and which are undecided
    positions(boards, pieces, turns)  where the pieces are after that turn
    trace(game)                       where they are after each move of one game
    tiles(numbers)                    the spiral's resources
    coordinates(numbers)              the places of tiles
    numbers(q, r)                     the tiles at places

No result may be larger than 2 GiB.

>>> solve(*random_games(3, size=4, seed=1)).tolist()
[2, 2, 2]
"""

try:
    import numpy as np
except ImportError as error:
    raise ImportError(
        "hexstack.arrays needs NumPy: install the extra hexstack[numpy], or `pip install numpy`",
        name="numpy",
    ) from error

from collections.abc import Callable, Generator
from contextlib import closing
from math import prod
from typing import Any, SupportsIndex

from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import spiral, stacks
from ._common.checks import InputError, describe, refuse_above, unmasked, whole
from ._common.threads import Poll
from .spiral._geometry import MAX_TILE, ring_of
from .spiral._walk import Walk, are_close, window
from .stacks._arrays import ArrayGames
from .stacks._game import packed_form
from .stacks._outcome import decide_chunks
from .stacks._random import random_shard
from .stacks._solve import STATEMENT_TURNS, checked_turns, for_each_chunk, solve_chunks

__all__ = [
    "coordinates",
    "numbers",
    "outcomes",
    "positions",
    "random_games",
    "solve",
    "tiles",
    "trace",
]

_MOST_BYTES = 1 << 31
_MOST_TURNS = 10**18
_ITEMS_A_CALL = 1 << 15  # few enough for the cache, and for Ctrl-C
_OUTCOME = np.dtype([("turn", np.int64), ("cycle_start", np.int64), ("period", np.int64)])


def random_games(
    count: SupportsIndex,
    *,
    size: SupportsIndex = 12,
    pieces: SupportsIndex = 10,
    red: float | None = None,
    blue: float | None = None,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The games of `stacks.random_arrays`: M x N x N boards and M x K x 3 pieces.

    Args:
        count, size, pieces, red, blue, seed: as for `stacks.random_arrays`.
        start: the index of the first among the seed's games, so that a study splits into shards.

    Raises:
        InputError: an argument is out of range, or the result would be too large.

    >>> whole, shard = random_games(9, seed=1), random_games(4, seed=1, start=5)
    >>> bool((whole[0][5:] == shard[0]).all())
    True
    """
    boards, starts = random_shard(count, size, pieces, red, blue, seed, start, _check_size)
    return np.asarray(boards), np.asarray(starts)


def solve(
    boards: ArrayLike,
    pieces: ArrayLike,
    *,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> NDArray[np.int64]:
    """The turn on which each of M games ends, or -1.

    Args:
        boards: M x N x N colours.
        pieces: M x K x 3: row, column and direction.
        max_turns, bottom_only, workers: as for `stacks.solve_many`.

    Raises:
        InputError: a shape, a type or a value is wrong. The message gives the game's index.

    >>> solve(*random_games(3, size=5, seed=1), max_turns=3).tolist()
    [-1, -1, 1]
    """
    games = _games(boards, pieces)
    answers = _empty((games.games,), np.int64)
    return _filled(answers, solve_chunks(games.chunks(), max_turns, bottom_only, workers))


def outcomes(
    boards: ArrayLike,
    pieces: ArrayLike,
    *,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> NDArray[np.void]:
    """M records with the `turn`, `cycle_start` and `period` of `stacks.Outcome`; -1 for None.

    A game ends where `turn` > 0, never ends where `period` > 0, and is otherwise undecided.

    Args:
        boards, pieces, max_turns, bottom_only, workers: as for `solve`.

    Raises:
        InputError: as for `solve`, or a period is 2**63 or more.

    >>> outcomes([[[0, 0], [0, 0]]], [[(1, 1, 1)]]).tolist()
    [(-1, 1, 2)]
    """
    games = _games(boards, pieces)
    found, done = _empty((games.games,), _OUTCOME), 0
    with closing(decide_chunks(games.chunks(), max_turns, bottom_only, workers)) as decided:
        for packed, huge_periods in decided:
            records = np.frombuffer(packed, _OUTCOME)
            found[done : done + len(records)] = records
            for index, period in huge_periods.items():
                name = f"period of the game at index {done + index}"
                refuse_above(period, 2**63 - 1, name, "stacks.outcome gives any period")
                found["period"][done + index] = period
            done += len(records)
    return found


def positions(
    boards: ArrayLike,
    pieces: ArrayLike,
    turns: SupportsIndex,
    *,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> NDArray[np.int16]:
    """M x K x 4: each piece's row, column, direction and level after that turn, or at the end.

    Args:
        turns: 0 to 10**18. A game that is proved to repeat is not played that far.
        boards, pieces, bottom_only, workers: as for `solve`.

    Raises:
        InputError: as for `solve`, or the result would be too large.

    >>> positions([[[0, 0], [0, 0]]], [[(1, 1, 1)]], 10**12).tolist()
    [[[1, 1, 2, 0]]]
    """
    games, last = _games(boards, pieces), whole(turns, "turns", 0, _MOST_TURNS)

    def play(chunk: bytes, poll: Poll, path: str) -> bytes:
        return stacks._kernels.bulk.positions(chunk, last, bool(bottom_only), poll, path)

    result = _empty((games.games, games.pieces_each, 4), np.int16)
    return _filled(result, for_each_chunk(play, games.chunks(), workers))


def trace(
    game: stacks.Game, max_turns: SupportsIndex | None = STATEMENT_TURNS, bottom_only: bool = False
) -> NDArray[np.int16]:
    """Moves x K x 4: the `position` of each move of `stacks.trace`.

    Args:
        game, max_turns, bottom_only: as for `stacks.trace`.

    Raises:
        InputError: an argument is wrong, or the result would be too large.

    >>> trace(stacks.Game([[0, 0], [0, 0]], [(1, 1, 1)]), max_turns=2).tolist()
    [[[1, 2, 1, 0]], [[1, 1, 2, 0]]]
    """
    packed, turns, count = packed_form(game), checked_turns(max_turns), len(game.pieces)
    most = _MOST_BYTES // (count * count * 4 * 2)  # turns that fit
    if turns is not None:
        end = stacks.solve(game, min(turns, most), bottom_only)
        turns = end if end > 0 else turns
    else:
        _, turns, start, period = stacks.outcome(game, most, bottom_only)
        if period:  # `stacks.trace` keeps the positions of turns 1, 2, 4, ... until one is back
            turns = (1 << (max(start or 0, period) - 1).bit_length()) + period
    if turns is None or turns > most:
        raise InputError(
            f"the result: found more than {most:,} turns of this game, expected at most 2 GiB; "
            "lower max_turns, or use stacks.trace"
        )
    rows = stacks._kernels.trace.positions(packed, bool(bottom_only), turns)
    return np.frombuffer(rows, np.int16).reshape(-1, count, 4)


def tiles(numbers: ArrayLike) -> NDArray[np.int8]:
    """The resources of tiles, in the shape of `numbers`, from one pass over the spiral.

    Args:
        numbers: tile numbers, 1 to 10**12.

    Raises:
        InputError: a number is out of range or no integer. The message gives its index.

    >>> tiles([[1, 4], [10, 100]]).tolist()
    [[1, 4], [5, 5]]
    """
    given = _within(numbers, "tile number", 1, MAX_TILE)
    wanted, resources = given.reshape(-1), np.empty(given.size, np.int8)
    least, greatest = int(wanted.min(initial=MAX_TILE)), int(wanted.max(initial=1))
    if wanted.size and are_close(least, greatest, wanted.size):
        resources[:] = np.frombuffer(window(least, greatest), np.int8)[wanted - least]
        return resources.reshape(given.shape)
    order, walk, done = np.argsort(wanted), Walk(greatest), 0
    wanted = wanted[order]
    while done < wanted.size:
        walk.reach(int(wanted[done]))
        part = slice(done, int(np.searchsorted(wanted, walk.end)))
        resources[order[part]] = np.frombuffer(walk.stretch, np.int8)[wanted[part] - walk.first]
        done = part.stop
    return resources.reshape(given.shape)


def coordinates(numbers: ArrayLike) -> NDArray[np.int64]:
    """`spiral.position` of each tile: the shape of `numbers`, and (q, r) on a last axis.

    Args:
        numbers: tile numbers, 1 to 10**12.

    Raises:
        InputError: a number is out of range or no integer. The message gives its index.

    >>> coordinates([1, 2]).tolist()
    [[0, 0], [1, -1]]
    """
    given = _within(numbers, "tile number", 1, MAX_TILE)
    places = _empty((*given.shape, 2), np.int64)
    return _filled(places, _in_parts(spiral._kernels.places.coordinates, given.reshape(-1)))


def numbers(q: ArrayLike, r: ArrayLike) -> NDArray[np.int64]:
    """`spiral.number` of each place: the inverse of `coordinates`.

    Args:
        q, r: axial coordinates, which are broadcast together.

    Raises:
        InputError: a coordinate is no integer, or a tile is past 10**12.

    >>> numbers([0, 1], [[0], [-1]]).tolist()
    [[1, 7], [3, 2]]
    """
    reach = ring_of(MAX_TILE)
    q, r = _within(q, "q", -reach, reach), _within(r, "r", -reach, reach)
    try:
        q, r = np.broadcast_arrays(q, r)
    except ValueError:
        found = f"{q.shape} and {r.shape}"
        raise InputError(
            f"q and r: found the shapes {found}, expected ones that broadcast"
        ) from None
    result = _empty(q.shape, np.int64)
    places = np.stack([q, r], axis=-1).reshape(-1, 2)
    _filled(result, _in_parts(spiral._kernels.places.numbers, places))
    return _within(result, "the number of the tile", 1, MAX_TILE)


def _integers(values: ArrayLike, name: str) -> NDArray[Any]:
    plain = unmasked(values, name)
    try:
        array = np.asarray(plain)
    except ValueError:
        raise InputError(f"{name}: found {describe(values)}, expected rows of one length") from None
    if array.dtype.kind in "iu":
        return array
    if array.size:
        raise InputError(
            f"{name}: found items of type {array.dtype}, expected 64-bit integers at most"
        )
    return array.astype(np.int64)


def _within(values: ArrayLike, name: str, low: int, high: int) -> NDArray[np.int64]:
    array = _integers(values, name)
    _check_size(array.size * 8)
    if array.size and not low <= int(array.min()) <= int(array.max()) <= high:
        at = array.argmin() if int(array.min()) < low else array.argmax()
        index = tuple(map(int, np.unravel_index(at, array.shape)))
        place = f" at index {index[0] if len(index) == 1 else index}" if index else ""
        whole(array[index], name + place, low, high)
    return array.astype(np.int64, copy=False)


def _games(boards: ArrayLike, pieces: ArrayLike) -> ArrayGames:
    return ArrayGames(_integers(boards, "boards"), _integers(pieces, "pieces"))


def _check_size(size: int) -> None:
    refuse_above(size, _MOST_BYTES, "the result's bytes", "split the work into parts")


def _empty(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    _check_size(prod(shape) * np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def _in_parts(
    kernel: Callable[[bytes], bytes], values: NDArray[np.int64]
) -> Generator[bytes, None, None]:
    for start in range(0, len(values), _ITEMS_A_CALL):
        yield kernel(values[start : start + _ITEMS_A_CALL].tobytes())


def _filled(result: NDArray[Any], parts: Generator[bytes, None, None]) -> NDArray[Any]:
    flat, done = result.reshape(-1), 0
    with closing(parts):
        for part in parts:
            items = np.frombuffer(part, result.dtype)
            flat[done : done + len(items)] = items
            done += len(items)
    return result
