"""Games given as two arrays, through the buffer protocol."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from typing import Any, SupportsIndex

from hexstack._common.buffers import holds_integers
from hexstack._common.checks import InputError, describe, not_integers, unmasked
from hexstack._common.game_limits import STATEMENT_TURNS

from ._checks import GameChecker
from ._chunks import chunk_ranges
from ._kernels import kernels
from ._solve import solve_chunks


def solve_arrays(
    boards: Any,
    pieces: Any,
    *,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> array:  # type: ignore[type-arg]  # `array[int]` is an error before Python 3.12
    """`solve_many` for M x N x N boards and M x K x 3 pieces, of any integer type and strides.

    Args:
        boards: any buffer of colours, such as a NumPy array.
        pieces: any buffer of (row, column, direction).
        max_turns, bottom_only, workers: as for `solve_many`.

    Returns:
        An `array.array("q")` of answers, which `numpy.asarray` takes without a copy.

    Raises:
        InputError: a shape, a type or a value is wrong. The message gives the game's index.

    >>> solve_arrays(*random_arrays(3, size=4, seed=1)).tolist()
    [2, 2, 2]
    """
    answers = array("q")
    for block in solve_chunks(chunks_of_arrays(boards, pieces), max_turns, bottom_only, workers):
        answers.frombytes(block)
    return answers


def check_shapes(boards: tuple[int, ...], pieces: tuple[int, ...]) -> None:
    (games, size, width), (piece_games, count, fields) = boards, pieces
    if size != width:
        raise InputError(f"boards: found the shape {games} x {size} x {width}, expected M x N x N")
    if (piece_games, fields) != (games, 3):
        found = f"{piece_games} x {count} x {fields}"
        raise InputError(f"pieces: found the shape {found}, expected {games} x K x 3")
    GameChecker(size, count)  # refuses N and K past the limits


def chunks_of_arrays(boards: Any, pieces: Any) -> Iterator[bytes]:
    """The shapes are checked at once, and the values as they are packed."""
    boards, pieces = _view(boards, "boards", "M x N x N"), _view(pieces, "pieces", "M x K x 3")
    check_shapes(boards.shape, pieces.shape)

    def chunk(indices: range) -> bytes:
        parts = _part(boards, indices), _part(pieces, indices)
        return kernels().pack_games(*parts, len(indices), indices.start)

    return map(chunk, chunk_ranges(len(boards), boards.shape[1], pieces.shape[1]))


def _part(view: memoryview, indices: range) -> memoryview:
    """The items of those games. Where all games share one, as in a broadcast array, that alone."""
    return view[indices.start : indices.stop] if view.strides and view.strides[0] else view[:1]


def _view(values: Any, name: str, shape: str) -> memoryview:
    expected = f"expected an {shape} array of integers"
    values = unmasked(values, name)
    try:
        view = memoryview(values)
    except (TypeError, ValueError, BufferError):
        raise InputError(f"{name}: found {describe(values)}, {expected}") from None
    if not holds_integers(view):
        raise not_integers(name, getattr(values, "dtype", repr(view.format)))
    if view.ndim != 3:
        raise InputError(f"{name}: found the shape {view.shape}, {expected}")
    return view
