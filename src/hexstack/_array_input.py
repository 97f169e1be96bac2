"""From what callers give to NumPy arrays of integers: sizes first, and then a part at a time.

One call of NumPy does not heed Ctrl-C, so none is given much work.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._common.checks import InputError, checked_int, describe, refuse_above, refuse_masked, unmasked

ITEMS_A_CALL = 1 << 15  # few enough for the cache
_ITEMS_A_SORT = 1 << 19
_MOST_NUMBERS = 1 << 28
_MOST_DIMENSIONS = 32

Shape = tuple[int, ...]


def parts(count: int, step: int | None = None) -> Iterator[slice]:
    step = step or ITEMS_A_CALL
    return (slice(start, start + step) for start in range(0, count, step))


def _is_nested(kind: type) -> bool:
    return issubclass(kind, Sequence) and not issubclass(kind, (str, bytes, bytearray, memoryview))


def shape_of(values: Any) -> Shape:
    """That of the array which would be made, by the first item at each depth."""
    shape: list[int] = []
    while _is_nested(type(values)) and len(shape) < _MOST_DIMENSIONS:
        if isinstance(values, range) and values:  # which may be too long for `len`
            return *shape, (values[-1] - values[0]) // values.step + 1
        shape.append(len(values))
        values = next(iter(values), None)
    return *shape, *(() if _is_nested(type(values)) else np.shape(values))


def integers(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        array = _joined(values, name) if _is_nested(type(values)) else unmasked(values, name)
        array = np.asarray(array)
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{name}: found {describe(values)}, expected rows of one length") from None
    if array.dtype.kind in "iu":
        return array
    if array.size:
        raise InputError(
            f"{name}: found items of type {array.dtype}, expected 64-bit integers at most"
        )
    return array.astype(np.int64)


def _joined(values: Any, name: str) -> NDArray[Any]:
    """Lists, ranges and lists of arrays. NumPy by itself would ignore the masks inside them."""
    shape = shape_of(values)
    values = values if isinstance(values, (list, tuple, range)) else list(values)
    result, each = np.empty(shape, bool), max(prod(shape[1:]), 1)
    for part in parts(len(values), -(-ITEMS_A_CALL // each)):
        if each > ITEMS_A_CALL and shape_of(values[part.start]) == shape[1:]:
            items = integers(values[part.start], name)[np.newaxis]
        else:
            _check_items(values[part], shape[1:], name)
            items = np.asarray(values[part])
        if items.shape[1:] != shape[1:]:
            raise ValueError
        if items.dtype.kind not in "iub":
            return items
        if (kind := np.promote_types(result.dtype, items.dtype)) != result.dtype:
            result, earlier = np.empty(shape, kind), result[: part.start]
            result[: part.start] = earlier
        result[part] = items
    return result


def _check_items(items: Sequence[Any], shape: Shape, name: str) -> None:
    """That none hides a mask, or is longer than the shape has room for."""
    kinds = set(map(type, items))
    if any(hasattr(kind, "recordmask") for kind in kinds):
        for item in items:
            refuse_masked(item, name)
    if nested := set(filter(_is_nested, kinds)):
        rows = [item for item in items if type(item) in nested]
        if set(map(len, rows)) != set(shape[:1]):
            raise ValueError
        _check_items(list(chain.from_iterable(rows)), shape[1:], name)


def flat(array: NDArray[Any]) -> Any:
    """Its items in order, to be sliced, with no copy of them all."""
    return array.reshape(-1) if array.ndim == 1 or array.flags.c_contiguous else array.flat


def within(values: ArrayLike, name: str, low: int, high: int) -> NDArray[np.int64]:
    """A contiguous array, once every item is checked."""
    refuse_above(prod(shape_of(values)), _MOST_NUMBERS, "the numbers", "split the work into parts")
    array = integers(values, name)
    is_ready = array.flags.c_contiguous and array.dtype == np.int64
    result = array if is_ready else np.empty(array.shape, np.int64)
    for part in parts(array.size, _ITEMS_A_SORT):
        items = flat(array)[part]
        if not low <= int(items.min()) <= int(items.max()) <= high:
            at = items.argmin() if int(items.min()) < low else items.argmax()
            index = tuple(map(int, np.unravel_index(part.start + at, array.shape)))
            place = f" at index {index[0] if len(index) == 1 else index}" if index else ""
            checked_int(array[index], name + place, low, high)
        if not is_ready:
            flat(result)[part] = items
    return result


def ascending(numbers: NDArray[np.int64]) -> Iterator[Any]:
    """Indices that take the numbers from the least to the greatest, some thousands at a time."""
    if all((np.diff(numbers[p.start : p.stop + 1]) >= 0).all() for p in parts(len(numbers))):
        yield from parts(len(numbers))
        return
    # Runs are sorted apart, and then merged.
    runs = [p.start + np.argsort(numbers[p]) for p in parts(len(numbers), _ITEMS_A_SORT)]
    while runs:
        heads = [run[: _ITEMS_A_SORT // len(runs)] for run in runs]
        bound = min(numbers[head[-1]] for head in heads)
        heads = [head[numbers[head] <= bound] for head in heads]
        runs = [run[len(h) :] for run, h in zip(runs, heads, strict=True) if len(run) > len(h)]
        merged = np.concatenate(heads)
        yield merged[np.argsort(numbers[merged], kind="stable")]
