"""The checks that every argument goes through."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import index
from typing import Any

from .buffers import holds_integers, native


class InputError(ValueError):
    """A value, a text or a file that hexstack refuses. The message names the place and cause.

    >>> spiral.tile(0)
    Traceback (most recent call last):
    hexstack.InputError: tile number: found 0, expected 1 to 1,000,000,000,000
    """

    __module__ = "hexstack"


def describe(value: object) -> str:
    """A value as a message shows it: short, and on one line."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return "a number of more than 40 digits"
    try:
        text = " ".join(repr(value).split())
    except ValueError:  # it holds an integer too long to print
        return f"a {type(value).__name__}"
    return text if len(text) <= 44 else f"{text[:40]} ..."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], last_word: str = "and") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {last_word} {last}" if rest else last


def refuse_above(size: int, limit: int, what: str, advice: str) -> None:
    if size > limit:
        raise InputError(f"{what}: found {size:,}, expected at most {limit:,}; {advice}")


def not_integers(name: str, item_type: object) -> InputError:
    """The error for an array of other items."""
    expected = "integers that fit in 64 bits"
    if str(item_type) == "bool":
        expected = "integers; write `.astype(int)` after the array, for 0 and 1"
    return InputError(f"{name}: found items of type {item_type}, expected {expected}")


def checked_int(value: Any, name: str, low: int | None = None, high: int | None = None) -> int:
    """`value` as an int within the bounds. NumPy integers pass; floats do not."""
    if type(value) is not int:
        refuse_masked(value, name)
    try:
        number = index(value)
    except TypeError:
        raise InputError(f"{name}: found {describe(value)}, expected an integer") from None
    if (low is not None and number < low) or (high is not None and number > high):
        allowed = f"{low:,} or more" if high is None else f"{low:,} to {high:,}"
        raise InputError(f"{name}: found {describe(number)}, expected {allowed}")
    return number


def iterate(values: Any, name: str, expected: str) -> Iterator[Any]:
    try:
        if isinstance(values, memoryview):  # one of several dimensions cannot be iterated
            return iter((native(values) if holds_integers(values) else values).tolist())
        if not isinstance(values, str):
            return iter(values)  # type: ignore[no-any-return]
    except (TypeError, ValueError, NotImplementedError):
        pass
    raise InputError(f"{name}: found {describe(values)}, expected {expected}")


def refuse_masked(values: Any, name: str) -> None:
    if hasattr(values, "recordmask") and values.mask.any():
        raise InputError(f"{name}: found masked items, expected a value for each")


def unmasked(values: Any, name: str) -> Any:
    """A pandas table, a masked array or the like as a plain array. Anything else as it is."""
    refuse_masked(values, name)
    return values.__array__() if hasattr(type(values), "__array__") else values


def plain_ints(values: Any, name: str, most: int) -> Any:
    """Turn a NumPy array of up to `most` integers into lists, which are far quicker to check."""
    values = unmasked(values, name)
    is_array = (type(values).__module__, type(values).__name__) == ("numpy", "ndarray")
    if is_array and values.dtype.kind == "b":
        raise not_integers(name, values.dtype)
    if is_array and values.dtype.kind in "iu" and values.ndim and values.size <= most:
        return values.tolist()
    return values
