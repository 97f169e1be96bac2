"""Checks a game's values, and words the errors for both backends."""

from itertools import islice
from typing import Any

from hexstack._common.checks import InputError, counted, iterate, plain_ints, whole

from ._record import BLUE, MAX_PIECES, MAX_SIZE, WHITE, header


class Packer:
    """Checks and packs a game's rows, then its pieces, one at a time."""

    def __init__(self, size: int, count: int) -> None:
        self._size = whole(size, "N (the number of rows)", 1, MAX_SIZE)
        whole(count, "K (the number of pieces)", 1, MAX_PIECES)
        self._parts = [header(size, count)]
        self._standing: dict[tuple[int, int], int] = {}

    def add_row(self, colours: list[Any]) -> None:
        name = f"row {len(self._parts)}"
        if len(colours) != self._size:
            raise InputError(
                f"{name}: found {counted(len(colours), 'colour')}, expected {self._size}"
            )
        try:  # any other value is read once, below: it may give another number each time
            packed = bytes(colours) if {*map(type, colours)} == {int} else b"?"
        except ValueError:
            packed = b"?"
        if max(packed) > BLUE:
            packed = bytes(
                whole(colour, f"colour of {name}, column {column}", WHITE, BLUE)
                for column, colour in enumerate(colours, 1)
            )
        self._parts.append(packed)

    def add_piece(self, values: list[Any]) -> None:
        piece = len(self._standing) + 1
        if len(values) != 3:
            raise InputError(
                f"piece {piece}: found {counted(len(values), 'number')}, "
                "expected 3 (row, column, direction)"
            )
        row = whole(values[0], f"row of piece {piece}", 1, self._size)
        column = whole(values[1], f"column of piece {piece}", 1, self._size)
        direction = whole(values[2], f"direction of piece {piece}", 1, 4)
        if (owner := self._standing.setdefault((row, column), piece)) != piece:
            raise InputError(
                f"piece {piece}: found row {row}, column {column}, where piece {owner} stands, "
                "expected a free cell"
            )
        self._parts.append(bytes((row, column, direction)))

    def packed(self) -> bytes:
        return b"".join(self._parts)


def in_order(values: object, name: str, expected: str, most: int) -> list[Any]:
    """Never takes much more than `most`, so that an endless iterable is refused too."""
    if isinstance(values, (set, frozenset, dict)):
        raise InputError(f"{name}: found a {type(values).__name__}, expected {expected} in order")
    listed = list(islice(iterate(plain_ints(values, most**2), name, expected), most + 1))
    if len(listed) > most:
        raise InputError(f"{name}: found more than {most:,} items, expected {expected}")
    return listed
