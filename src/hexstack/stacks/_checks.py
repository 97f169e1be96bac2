"""Checks a game's values, and a position's, and words the errors for both backends."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from itertools import islice
from os import PathLike
from typing import Any

from hexstack._common.cells import BLUE, WHITE
from hexstack._common.checks import InputError, checked_int, counted, describe, iterate, plain_ints
from hexstack._common.game_limits import FULL_HEIGHT, MAX_PIECES, MAX_SIZE

from ._kernels.record import header, piece_count


class GameChecker:
    """Checks and packs a game's rows, then its pieces, one at a time."""

    def __init__(self, size: int, count: int) -> None:
        self._size = checked_int(size, "N (the number of rows)", 1, MAX_SIZE)
        checked_int(count, "K (the number of pieces)", 1, MAX_PIECES)
        self._parts = [header(size, count)]
        self._standing: dict[tuple[int, int], int] = {}

    def add_row(self, colours: list[Any]) -> None:
        name = f"row {len(self._parts)}"
        if len(colours) != self._size:
            raise InputError(
                f"{name}: found {counted(len(colours), 'colour')}, expected {self._size}"
            )
        try:  # other types are converted only once, below, in case their value changes
            packed = bytes(colours) if {*map(type, colours)} == {int} else b"?"
        except ValueError:
            packed = b"?"
        if max(packed) > BLUE:
            packed = bytes(
                checked_int(colour, f"colour of {name}, column {column}", WHITE, BLUE)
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
        row, column, direction = _checked_piece(piece, values, self._size)
        if (owner := self._standing.setdefault((row, column), piece)) != piece:
            raise InputError(
                f"piece {piece}: found row {row}, column {column}, where piece {owner} stands, "
                "expected a free cell"
            )
        self._parts.append(bytes((row, column, direction)))

    def packed(self) -> bytes:
        return b"".join(self._parts)


def in_order(values: object, name: str, expected: str, most: int) -> list[Any]:
    """The items as a list. It stops soon after `most`, so that an endless iterable is refused."""
    if isinstance(values, (set, frozenset, dict)):
        raise InputError(f"{name}: found a {type(values).__name__}, expected {expected} in order")
    listed = list(islice(iterate(plain_ints(values, name, most**2), name, expected), most + 1))
    if len(listed) > most:
        raise InputError(f"{name}: found more than {most:,} items, expected {expected}")
    return listed


def not_a_game(value: object) -> str:
    """What was found, and what to write in its place."""
    if isinstance(value, (str, bytes, bytearray, PathLike)) or hasattr(value, "read"):
        advice = "from a text, make one with parse(text)[0]"
    elif isinstance(value, (list, tuple)) and value and hasattr(value[0], "_packed"):
        advice = "take one of them, as in parse(text)[0], or give them all to solve_many"
    else:
        advice = "make one with Game(board, pieces), or from a text with parse(text)[0]"
    return f"found {describe(value)}, expected a Game; {advice}"


def checked_rule(bottom_only: object) -> bool:
    """Refuse a position passed as `bottom_only`, where it would count as true."""
    if type(bottom_only) is bool:
        return bottom_only
    # A NumPy scalar, or an array of no dimensions, is one value.
    if isinstance(bottom_only, Iterable) and getattr(bottom_only, "ndim", None) != 0:
        raise InputError(
            f"bottom_only: found {describe(bottom_only)}, expected True or False; "
            "a position is given as position=, to Simulation or stacks.trace"
        )
    return bool(bottom_only)


def checked_position(game: bytes, position: object, has_ended: bool = False) -> bytes:
    """The packed position. It must have four or more on a cell exactly if the game has ended."""
    size, count = game[0], piece_count(game)
    pieces = in_order(position, "position", counted(count, "piece"), MAX_PIECES)
    if len(pieces) != count:
        which = (
            f"piece {len(pieces) + 1} is missing"
            if len(pieces) < count
            else f"the game has no piece {count + 1}"
        )
        raise InputError(
            f"position: found {counted(len(pieces), 'piece')}, expected {count}; {which}"
        )
    packed, standing = array("h"), dict[tuple[int, int, int], int]()
    for piece, given in enumerate(pieces, 1):
        values = in_order(given, f"piece {piece}", "(row, column, direction, level)", MAX_SIZE)
        if len(values) != 4:
            raise InputError(
                f"piece {piece}: found {counted(len(values), 'number')}, "
                "expected 4 (row, column, direction, level)"
            )
        row, column, direction = _checked_piece(piece, values, size)
        level = checked_int(values[3], f"level of piece {piece}", 0, MAX_PIECES)
        found = f"piece {piece}: found level {level} of row {row}, column {column}"
        if level >= FULL_HEIGHT - 1 and not has_ended:
            raise InputError(f"{found}, expected 0 to 2, since four on a cell end the game")
        if (owner := standing.setdefault((row, column, level), piece)) != piece:
            raise InputError(f"{found}, where piece {owner} stands, expected a free place")
        packed.extend((row, column, direction, level))
    for (row, column, level), piece in standing.items():
        if level and (row, column, level - 1) not in standing:
            raise InputError(
                f"piece {piece}: found level {level} of row {row}, column {column}, "
                f"expected a piece below it, on level {level - 1}"
            )
    if has_ended and sum(level == FULL_HEIGHT - 1 for _, _, level in standing) != 1:
        raise InputError("position: expected one cell with four or more, since the game has ended")
    return packed.tobytes()


def _checked_piece(piece: int, values: list[Any], size: int) -> tuple[int, int, int]:
    return (
        checked_int(values[0], f"row of piece {piece}", 1, size),
        checked_int(values[1], f"column of piece {piece}", 1, size),
        checked_int(values[2], f"direction of piece {piece}", 1, 4),
    )
