"""Integers between Python objects and packed bytes. integers_c.pyx is its twin."""

from __future__ import annotations

from array import array
from operator import le
from typing import Any

from .checks import checked_int, iterate, plain_ints

MOST_AT_ONCE = 10**9
_DIGIT_BITS = 11
_DIGITS = 1 << _DIGIT_BITS


def pack(numbers: Any, noun: str, highest: int) -> tuple[bytes, int, int]:
    """Check numbers from 1 to `highest`. Returns them as native int64, their least and greatest."""
    numbers = plain_ints(numbers, "numbers", MOST_AT_ONCE)
    is_plain = isinstance(numbers, (list, tuple)) and set(map(type, numbers)) == {int}
    if not (is_plain and min(numbers) >= 1 and max(numbers) <= highest):
        numbers = [
            n
            if type(n) is int and 0 < n <= highest
            else checked_int(n, f"{noun} at index {i}", 1, highest)
            for i, n in enumerate(iterate(numbers, "numbers", f"an iterable of {noun}s"))
        ]
    return array("q", numbers).tobytes(), min(numbers, default=1), max(numbers, default=1)


def pick(window: bytes, first: int, packed: bytes | memoryview) -> bytes:
    """`window[n - first]` for each n in a buffer of native 64-bit integers."""
    numbers = memoryview(packed).cast("B").cast("q")
    if numbers and not first <= min(numbers) <= max(numbers) < first + len(window):
        raise IndexError("a number is outside the window")
    return bytes(window[n - first] for n in numbers)


def as_list(values: bytes) -> list[int]:
    return list(values)


def ascending(numbers: memoryview, least: int, greatest: int) -> memoryview:
    """The indices that sort the native 64-bit `numbers`, as 32-bit integers.

    It is a radix sort, since `sorted` would take ten times the memory.
    """
    order = array("I", range(len(numbers)))
    if not all(map(le, numbers, numbers[1:])):
        for shift in range(0, (greatest - least).bit_length(), _DIGIT_BITS):
            by_digit = [array("I") for _ in range(_DIGITS)]
            for index in order:
                by_digit[((numbers[index] - least) >> shift) % _DIGITS].append(index)
            del order[:]
            for indices in by_digit:
                order += indices
    return memoryview(order)
