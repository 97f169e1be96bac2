"""Integers between Python objects and packed bytes. integers_c.pyx is its twin."""

from __future__ import annotations

from array import array
from typing import Any

from .checks import checked_int, iterate, plain_ints

MOST_AT_ONCE = 10**9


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


def pick(window: bytes, first: int, packed: bytes | None = None) -> list[int]:
    """`window[n - first]` for each packed number n. With no numbers, the whole window as a list."""
    if packed is None:
        return list(window)
    numbers = memoryview(packed).cast("q").tolist()
    if numbers and not first <= min(numbers) <= max(numbers) < first + len(window):
        raise IndexError("a number is outside the window")
    return [window[n - first] for n in numbers]
