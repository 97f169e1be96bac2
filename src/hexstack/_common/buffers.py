"""Arrays of integers, through the buffer protocol and without NumPy."""

from __future__ import annotations

import sys
from array import array
from typing import Any

_FOREIGN_ORDER = (">", "!") if sys.byteorder == "little" else ("<",)
_SIGNED_CODE_OF_SIZE = {1: "b", 2: "h", 4: "i", 8: "q"}


def holds_integers(view: memoryview) -> bool:
    return view.format.lstrip("@=<>!") in set("bBhHiIlLqQnN")


def room_for_indices(count: int) -> memoryview:
    """An array of that many 32-bit integers, each of which can hold any index of that array."""
    if count >= 1 << 32:
        raise MemoryError
    return memoryview(bytearray(4 * count)).cast("I")


def native(view: memoryview) -> memoryview:
    """The same integers with no gaps and in this machine's byte order, copied if need be."""
    if view.c_contiguous and len(view.format) == 1:
        return view
    if not view.nbytes:  # which cannot be cast
        return memoryview(b"")
    code: Any = _SIGNED_CODE_OF_SIZE[view.itemsize]
    code = code if view.format[-1].islower() else code.upper()
    items = array(code, view.tobytes())
    if view.format.startswith(_FOREIGN_ORDER):
        items.byteswap()
    return memoryview(items).cast("B").cast(code, view.shape or ())
