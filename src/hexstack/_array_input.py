"""From what callers give to NumPy arrays of integers. Sizes are checked before data is made."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._common.checks import (
    InputError,
    checked_int,
    describe,
    not_integers,
    refuse_above,
    refuse_masked,
    unmasked,
)

ITEMS_A_CALL = 1 << 15  # per kernel call: few enough to fit the CPU cache and notice Ctrl-C soon
_MOST_NUMBERS = 1 << 28
_MOST_DIMENSIONS = 32
_LARGEST_EXACT_FLOAT = 2**53

Shape = tuple[int, ...]


def parts(count: int) -> Iterator[slice]:
    return (slice(start, start + ITEMS_A_CALL) for start in range(0, count, ITEMS_A_CALL))


def _is_nested(kind: type) -> bool:
    return issubclass(kind, Sequence) and not issubclass(kind, (str, bytes, bytearray, memoryview))


def shape_of(values: Any) -> Shape:
    """The shape of the array that would be made, going by the first item at each depth."""
    shape: list[int] = []
    while _is_nested(type(values)) and len(shape) < _MOST_DIMENSIONS:
        if isinstance(values, range) and values:  # which may be too long for `len`
            return *shape, (values[-1] - values[0]) // values.step + 1
        shape.append(len(values))
        values = next(iter(values), None)
    return *shape, *(() if _is_nested(type(values)) else np.shape(values))


def integers(values: ArrayLike, name: str) -> NDArray[Any]:
    # np.asarray would first turn a range into a list, which takes five times the memory.
    # np.arange works out its length in floating point, so it is safe only below this bound.
    if isinstance(values, range) and abs(values.start) + abs(values.stop) < _LARGEST_EXACT_FLOAT:
        return np.arange(values.start, values.stop, values.step, dtype=np.int64)
    try:
        if _is_nested(type(values)):
            _check_rows(values, name)
        array = np.asarray(unmasked(values, name))
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise InputError(f"{name}: found {describe(values)}, expected rows of one length") from None
    if array.dtype.kind in "iu":
        return array
    if not array.size:
        return array.astype(np.int64)
    raise not_integers(name, array.dtype)


def _check_rows(values: Any, name: str) -> None:
    """Refuse masks, which NumPy would ignore, and ragged rows, since one may be a huge range."""
    rows = [values]
    for length in shape_of(values):
        if any(found != length for found in set(map(len, rows))):
            raise ValueError
        kinds = set(map(type, chain.from_iterable(rows)))
        if any(hasattr(kind, "recordmask") for kind in kinds):
            for item in chain.from_iterable(rows):
                refuse_masked(item, name)
        nested = set(filter(_is_nested, kinds))
        if not nested:
            return
        rows = [item for item in chain.from_iterable(rows) if type(item) in nested]
    raise ValueError  # some rows are nested more deeply than the first


def within(values: ArrayLike, name: str, low: int, high: int) -> NDArray[np.int64]:
    """A contiguous array, once every item is checked."""
    refuse_above(prod(shape_of(values)), _MOST_NUMBERS, "the numbers", "split the work into parts")
    array = integers(values, name)
    if array.size and not low <= int(array.min()) <= int(array.max()) <= high:
        at = array.argmin() if int(array.min()) < low else array.argmax()
        index = tuple(map(int, np.unravel_index(at, array.shape)))
        where = f" at index {index[0] if len(index) == 1 else index}" if index else ""
        checked_int(array[index], name + where, low, high)
    return np.asarray(array, np.int64, order="C")
