"""Games given as two arrays, through the buffer protocol."""

from __future__ import annotations

import struct
import sys
from array import array

from .. import _kernels
from .._base.checks import InputError, describe
from .._kernels.record import record_length
from ._chunks import CHUNK_BYTES
from ._game import Packer, pack
from ._solve import STATEMENT_TURNS, solve_chunks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, SupportsIndex

    Array = tuple[memoryview, bool, bool]  # the view, whether its bytes are swapped, and signed

_FOREIGN_ORDER = (">", "!") if sys.byteorder == "little" else ("<",)
_CODE_OF_SIZE = {1: "B", 2: "H", 4: "I", 8: "Q"}


def solve_arrays(
    boards: Any,
    pieces: Any,
    *,
    max_turns: SupportsIndex | None = STATEMENT_TURNS,
    bottom_only: bool = False,
    workers: SupportsIndex | None = None,
) -> array[int]:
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
    board_array = _checked(boards, "boards", "M x N x N")
    piece_array = _checked(pieces, "pieces", "M x K x 3")
    games, size, width = _shape(board_array)
    piece_games, count, fields = _shape(piece_array)
    if size != width:
        raise InputError(f"boards: found the shape {games} x {size} x {width}, expected M x N x N")
    if (piece_games, fields) != (games, 3):
        raise InputError(
            f"pieces: found the shape {piece_games} x {count} x {fields}, expected {games} x K x 3"
        )
    Packer(size, count)  # refuses N and K past the limits
    answers = array("q")
    for block in solve_chunks(_chunks(board_array, piece_array), max_turns, bottom_only, workers):
        answers.frombytes(block)
    return answers


def _checked(values: Any, name: str, shape: str) -> Array:
    expected = f"expected an {shape} array of integers"
    try:
        view = memoryview(values)
    except (TypeError, ValueError, BufferError):
        raise InputError(f"{name}: found {describe(values)}, {expected}") from None
    code = view.format.lstrip("@=<>!")
    if code not in set("bBhHiIlLqQnN") or view.itemsize not in _CODE_OF_SIZE:
        kind = getattr(values, "dtype", repr(view.format))
        raise InputError(f"{name}: found items of type {kind}, {expected}")
    if view.ndim != 3 or view.suboffsets:
        raise InputError(f"{name}: found the shape {view.shape}, {expected}")
    return view, view.format.startswith(_FOREIGN_ORDER), code.islower()


def _shape(values: Array) -> tuple[int, ...]:
    return values[0].shape or ()


def _rows(values: Array, index: int) -> Iterator[tuple[int, ...]]:
    view, swapped, signed = values
    code = _CODE_OF_SIZE[view.itemsize]
    layout = f"{_FOREIGN_ORDER[0] if swapped else '='}{_shape(values)[2]}"
    layout += code.lower() if signed else code
    return struct.iter_unpack(layout, view[index : index + 1].tobytes())


def _chunks(boards: Array, pieces: Array) -> Iterator[bytes]:
    games = _shape(boards)[0]
    length = record_length(_shape(boards)[1], _shape(pieces)[1])
    games_a_chunk = CHUNK_BYTES // length + 1
    for start in range(0, games, games_a_chunk):
        stop = min(games, start + games_a_chunk)
        parts = [
            _kernels.values.pack_games(boards[0], pieces[0], start, stop)
            if _kernels.values
            else b""
        ]
        for index in range(start + len(parts[0]) // length, stop):
            try:
                parts.append(pack(_rows(boards, index), _rows(pieces, index)))
            except InputError as error:
                raise InputError(f"game at index {index}: {error}") from None
        yield b"".join(parts)
