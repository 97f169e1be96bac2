"""The solvers with NumPy arrays in and out. It needs the extra `hexstack[numpy]`.

    random_games(count)               seeded boards and pieces, in shards if you like
    solve(boards, pieces)             the turn on which each game ends, or -1
    outcomes(boards, pieces)          which end, which repeat, and which are undecided
    positions(boards, pieces, turns)  where the pieces are after that turn, or each game's own
    trace(game)                       where they are after each move of one game
    tiles(numbers)                    the spiral's resources
    counts(numbers)                   how often each resource occurs up to each tile
    coordinates(numbers)              the axial coordinates of tiles
    numbers(q, r)                     the tiles at those coordinates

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

from collections.abc import Generator, Iterator
from contextlib import closing
from math import prod
from typing import Any, SupportsIndex

from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import stacks
from ._array_input import Shape, integers, parts, shape_of, within
from ._common.checks import InputError, checked_int, counted, refuse_above
from ._common.game_limits import STATEMENT_TURNS
from .spiral._geometry import MAX_TILE, ring_of
from .spiral._kernels import kernels as spiral_kernels
from .spiral._queries import look_up
from .stacks._arrays import check_shapes, chunks_of_arrays
from .stacks._checks import checked_rule
from .stacks._chunks import chunk_ranges, for_each_chunk
from .stacks._game import packed_form
from .stacks._kernels import kernels as stacks_kernels
from .stacks._outcome import decide_chunks
from .stacks._random import RandomGames
from .stacks._solve import checked_turns, solve_chunks
from .stacks._vectors import bulk_kernel

__all__ = [
    "coordinates",
    "counts",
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
    """The games of `stacks.random_games`, as M x N x N boards and M x K x 3 pieces.

    Args:
        count, size, pieces, red, blue, seed: as for `stacks.random_games`.
        start: the index of the first among the seed's games, so that a study splits into shards.

    Raises:
        InputError: an argument is out of range, or the result would be too large.

    >>> whole, shard = random_games(9, seed=1), random_games(4, seed=1, start=5)
    >>> bool((whole[0][5:] == shard[0]).all())
    True
    """
    games, done = RandomGames(count, size, pieces, red, blue, seed, start), 0
    _check_size(sum(map(prod, games.shapes)))
    boards, starts = (np.empty(shape, np.uint8) for shape in games.shapes)
    for more, *packed in games:
        for array, part in zip((boards, starts), packed, strict=True):
            array[done : done + more].reshape(-1)[:] = np.frombuffer(part, np.uint8)
        done += more
    return boards, starts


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
        boards: M x N x N colours, or one board for all, as N x N or 1 x N x N.
        pieces: M x K x 3: row, column and direction. Likewise, one K x 3 may serve all boards.
        max_turns, bottom_only, workers: as for `stacks.solve_many`.

    Raises:
        InputError: a shape, a type or a value is wrong. The message gives the game's index.

    >>> solve(*random_games(3, size=5, seed=1), max_turns=3).tolist()
    [-1, -1, 1]
    """
    chunks, answers = _games(boards, pieces, np.int64)
    return _filled(answers, solve_chunks(chunks, max_turns, bottom_only, workers))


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
    chunks, result = _games(boards, pieces, _OUTCOME)
    found, done = result.reshape(-1), 0
    with closing(decide_chunks(chunks, max_turns, bottom_only, workers)) as decided:
        for packed, huge_periods in decided:
            records = np.frombuffer(packed, _OUTCOME)
            found[done : done + len(records)] = records
            for index, period in huge_periods.items():
                name = f"period of the game at index {done + index}"
                refuse_above(period, 2**63 - 1, name, "stacks.outcome gives any period")
                found["period"][done + index] = period
            done += len(records)
    return result


def positions(
    boards: ArrayLike,
    pieces: ArrayLike,
    turns: SupportsIndex | ArrayLike,
    *,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> NDArray[np.int16]:
    """M x K x 4: each piece's row, column, direction and level after that turn, or at the end.

    Args:
        turns: one for all games, or M of them. With one game, they give M positions of it. Each
            is 0 to 10**18, and a game that is proved to repeat is not played that far.
        boards, pieces, bottom_only, workers: as for `solve`.

    Raises:
        InputError: as for `solve`, or the result would be too large.

    >>> positions([[[0, 0], [0, 0]]], [[(1, 1, 1)]], 10**12).tolist()
    [[[1, 1, 2, 0]]]
    >>> positions([[0, 0], [0, 0]], [(1, 1, 1)], [0, 1]).tolist()
    [[[1, 1, 1, 0]], [[1, 2, 1, 0]]]
    """
    given: Any = turns if shape_of(turns) else checked_int(turns, "turns", 0, _MOST_TURNS)
    rule, play = checked_rule(bottom_only), bulk_kernel().positions
    chunks, result = _games(boards, pieces, np.int16, fields=4, turns=shape_of(given))
    games, count = prod(result.shape[:-2]), result.shape[-2]
    lasts = np.broadcast_to(within(given, "turns", 0, _MOST_TURNS), games)
    ranges = chunk_ranges(games, shape_of(boards)[-1], count)
    # `zip` would keep each chunk until the next is made, so that its memory could not be reused.
    jobs = ((next(chunks), lasts[part.start : part.stop].tobytes()) for part in ranges)
    return _filled(result, for_each_chunk(lambda job, poll: play(*job, rule, poll), jobs, workers))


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
    bottom_only = checked_rule(bottom_only)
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
    rows = stacks_kernels().positions_by_move(packed, bottom_only, turns)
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
    given = within(numbers, "tile number", 1, MAX_TILE)
    return np.frombuffer(_look_up(given), np.int8).reshape(given.shape).copy()


def counts(numbers: ArrayLike) -> NDArray[np.int64]:
    """`spiral.counts`: the shape of `numbers`, and the counts of resources 1 to 5 on a last axis.

    Args:
        numbers: tile numbers, 1 to 10**12.

    Raises:
        InputError: a number is out of range or no integer, or the result would be too large.

    >>> counts([7, 1]).tolist()
    [[1, 2, 2, 1, 1], [1, 0, 0, 0, 0]]
    """
    found = _empty((*shape_of(numbers), 5), np.int64)
    _look_up(within(numbers, "tile number", 1, MAX_TILE), _flat(found))
    return found


def coordinates(numbers: ArrayLike) -> NDArray[np.int64]:
    """`spiral.position` of each tile: the shape of `numbers`, and (q, r) on a last axis.

    Args:
        numbers: tile numbers, 1 to 10**12.

    Raises:
        InputError: a number is out of range or no integer. The message gives its index.

    >>> coordinates([1, 2]).tolist()
    [[0, 0], [1, -1]]
    """
    result = _empty((*shape_of(numbers), 2), np.int64)
    given = within(numbers, "tile number", 1, MAX_TILE).reshape(-1)
    locate = spiral_kernels().coordinates
    return _filled(result, (locate(given[part].tobytes()) for part in parts(given.size)))


def numbers(q: ArrayLike, r: ArrayLike) -> NDArray[np.int64]:
    """`spiral.number` of each (q, r): the inverse of `coordinates`.

    Args:
        q, r: axial coordinates, which are broadcast together.

    Raises:
        InputError: a coordinate is no integer, or a tile is past 10**12.

    >>> numbers([0, 1], [[0], [-1]]).tolist()
    [[1, 7], [3, 2]]
    """
    shapes, reach = (shape_of(q), shape_of(r)), ring_of(MAX_TILE)
    _check_size(8 * max(map(prod, shapes)))
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        found = f"{shapes[0]} and {shapes[1]}"
        raise InputError(
            f"q and r: found the shapes {found}, expected ones that broadcast"
        ) from None
    result = _empty(shape, np.int64)
    given = np.broadcast_arrays(within(q, "q", -reach, reach), within(r, "r", -reach, reach))
    pairs, number = np.stack(given, axis=-1).reshape(-1, 2), spiral_kernels().numbers
    _filled(result, (number(pairs[part].tobytes()) for part in parts(result.size)))
    return within(result, "the number of the tile", 1, MAX_TILE)


def _look_up(tiles: NDArray[np.int64], counts: memoryview | None = None) -> bytes:
    if not tiles.size:
        return b""
    return look_up(_flat(tiles), int(tiles.min()), int(tiles.max()), counts=counts)


def _flat(array: NDArray[np.int64]) -> memoryview:
    """The form that kernels read and write. An array that is aligned in memory is not copied."""
    return np.require(array, requirements="A").reshape(-1).data.cast("B").cast("q")


def _games(
    boards: ArrayLike, pieces: ArrayLike, dtype: DTypeLike, fields: int = 0, turns: Shape = ()
) -> tuple[Iterator[bytes], NDArray[Any]]:
    """The games' chunks, and an empty result: one item a game, or `fields` items a piece.

    `turns` is the shape of an argument that is broadcast with the games.
    """
    shapes = shape_of(boards), shape_of(pieces)
    leading = {shape[:-2] for shape in shapes}
    if not all(len(shape) in (2, 3) for shape in shapes) or len(leading - {(), (1,)}) > 1:
        raise InputError(
            f"boards and pieces: found the shapes {shapes[0]} and {shapes[1]}, expected "
            "M x N x N and M x K x 3, where either M may be 1 or left out"
        )
    if len(turns) > 1 or len({*leading, turns} - {(), (1,)}) > 1:
        raise InputError(
            f"turns: found the shape {turns}, expected one turn, or one for each of "
            f"{counted(prod(np.broadcast_shapes(*leading)), 'game')}"
        )
    shape = np.broadcast_shapes(*leading, turns)
    check_shapes(*((prod(shape), *given[-2:]) for given in shapes))
    result = _empty((*shape, shapes[1][-2], fields) if fields else shape, dtype)
    given = integers(boards, "boards"), integers(pieces, "pieces")
    views = (np.broadcast_to(array, (prod(shape), *array.shape[-2:])) for array in given)
    return chunks_of_arrays(*views), result


def _check_size(size: int) -> None:
    refuse_above(size, _MOST_BYTES, "the result's bytes", "split the work into parts")


def _empty(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    _check_size(prod(shape) * np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def _filled(result: NDArray[Any], blocks: Generator[bytes, None, None]) -> NDArray[Any]:
    room, done = result.reshape(-1), 0
    with closing(blocks):
        for block in blocks:
            items = np.frombuffer(block, result.dtype)
            room[done : done + len(items)] = items
            done += len(items)
    return result
