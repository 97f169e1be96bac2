"""Games given as two arrays, through the buffer protocol."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from typing import Any, SupportsIndex

from hexstack._common.buffers import holds_integers
from hexstack._common.checks import InputError, describe, unmasked

from . import _chunks, _kernels
from ._packer import Packer
from ._record import record_length
from ._solve import STATEMENT_TURNS, solve_chunks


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
    for block in solve_chunks(ArrayGames(boards, pieces).chunks(), max_turns, bottom_only, workers):
        answers.frombytes(block)
    return answers


class ArrayGames:
    """Boards and pieces whose shapes are checked. Their values are checked as they are packed."""

    def __init__(self, boards: Any, pieces: Any) -> None:
        self._boards = _view(boards, "boards", "M x N x N")
        self._pieces = _view(pieces, "pieces", "M x K x 3")
        games, size, width = self._boards.shape or ()
        piece_games, count, fields = self._pieces.shape or ()
        if size != width:
            found = f"{games} x {size} x {width}"
            raise InputError(f"boards: found the shape {found}, expected M x N x N")
        if (piece_games, fields) != (games, 3):
            found = f"{piece_games} x {count} x {fields}"
            raise InputError(f"pieces: found the shape {found}, expected {games} x K x 3")
        Packer(size, count)  # refuses N and K past the limits
        self.games, self.size, self.pieces_each = games, size, count

    def chunks(self) -> Iterator[bytes]:
        step = _chunks.CHUNK_BYTES // record_length(self.size, self.pieces_each) + 1
        for start in range(0, self.games, step):
            part = slice(start, start + step)
            yield _kernels.pack.pack_games(self._boards[part], self._pieces[part], start)


def _view(values: Any, name: str, shape: str) -> memoryview:
    expected = f"expected an {shape} array of integers"
    values = unmasked(values, name)
    try:
        view = memoryview(values)
    except (TypeError, ValueError, BufferError):
        raise InputError(f"{name}: found {describe(values)}, {expected}") from None
    if not holds_integers(view):
        kind = getattr(values, "dtype", repr(view.format))
        raise InputError(f"{name}: found items of type {kind}, {expected}")
    if view.ndim != 3:
        raise InputError(f"{name}: found the shape {view.shape}, {expected}")
    return view
