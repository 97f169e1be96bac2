"""A checked, packed starting position."""

from __future__ import annotations

from itertools import islice

from .. import _kernels
from .._checks import InputError, counted, describe, iterate, whole
from .._kernels import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn, SupportsIndex

MAX_SIZE = 200
MAX_PIECES = 10_000
WHITE, RED, BLUE = range(3)


class Packer:
    """Checks and packs a game's rows, then its pieces, one at a time."""

    def __init__(self, size: int, count: int) -> None:
        self._size = whole(size, "N (the number of rows)", 1, MAX_SIZE)
        whole(count, "K (the number of pieces)", 1, MAX_PIECES)
        self._parts = [record.header(size, count)]
        self._standing: dict[tuple[int, int], int] = {}

    def add_row(self, colours: list[Any]) -> None:
        name = f"row {len(self._parts)}"
        if len(colours) != self._size:
            raise InputError(
                f"{name}: found {counted(len(colours), 'colour')}, expected {self._size}"
            )
        try:
            packed = bytes(colours)
        except (TypeError, ValueError):
            packed = b"?"
        if max(packed) > BLUE:
            for column, colour in enumerate(colours, 1):
                whole(colour, f"colour of {name}, column {column}", WHITE, BLUE)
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


def _listed(values: object, name: str, expected: str, most: int) -> list[Any]:
    """Never takes much more than `most`, so that an endless iterable is refused too."""
    if isinstance(values, (set, frozenset, dict)):
        raise InputError(f"{name}: found a {type(values).__name__}, expected {expected} in order")
    listed = list(islice(iterate(values, name, expected), most + 1))
    if len(listed) > most:
        raise InputError(f"{name}: found more than {most:,} items, expected {expected}")
    return listed


def pack(board: object, pieces: object) -> bytes:
    rows = _listed(board, "board", f"1 to {MAX_SIZE} rows", MAX_SIZE)
    starts = _listed(pieces, "pieces", f"1 to {MAX_PIECES:,} pieces", MAX_PIECES)
    packer = Packer(len(rows), len(starts))
    for i, row in enumerate(rows, 1):
        packer.add_row(_listed(row, f"row {i}", counted(len(rows), "colour"), MAX_SIZE))
    for i, start in enumerate(starts, 1):
        packer.add_piece(_listed(start, f"piece {i}", "(row, column, direction)", MAX_SIZE))
    return packer.packed()


class Game:
    """A board and its pieces. Immutable; `str(game)` is the judge's input format.

    `board` is N rows of N colours: 0 white, 1 red, 2 blue. `pieces` is (row, column, direction)
    for each piece, counted from 1, with directions 1 right, 2 left, 3 up and 4 down.
    """

    __module__ = "hexstack.stacks"
    __slots__ = ("_packed",)
    _packed: bytes

    def __new__(
        cls, board: Iterable[Iterable[SupportsIndex]], pieces: Iterable[Iterable[SupportsIndex]]
    ) -> Game:
        packed = _kernels.intake.pack_lists(board, pieces) if _kernels.intake else None
        return cls._from_packed(packed or pack(board, pieces))

    @classmethod
    def _from_packed(cls, packed: bytes) -> Game:
        game = object.__new__(cls)
        object.__setattr__(game, "_packed", packed)
        return game

    @property
    def size(self) -> int:
        """N, the number of rows and of columns."""
        return self._packed[0]

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, record.rows_of(self._packed)))

    @property
    def pieces(self) -> tuple[tuple[int, int, int], ...]:
        return tuple(record.pieces_of(self._packed))

    def __str__(self) -> str:
        pieces = self.pieces
        lines = [(self.size, len(pieces)), *self.board, *pieces]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def __repr__(self) -> str:
        return f"Game({list(map(list, self.board))}, {list(self.pieces)})"

    def _repr_svg_(self) -> str | None:
        """Jupyter shows this picture, or the repr where the board is too large for one."""
        from .._show import replay, svg

        fits = self.size <= svg.LARGEST_BOARD
        return svg.board_svg(self, replay.start_of(self)) if fits else None

    def __eq__(self, other: object) -> bool:
        return self._packed == other._packed if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[type[Game], tuple[object, object]]:
        # Through the public constructor, so that a pickle outlives the packed layout.
        return type(self), (self.board, self.pieces)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Game is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Game is immutable")


def packed_form(game: object, name: str = "game") -> bytes:
    if not isinstance(game, Game):
        raise InputError(f"{name}: found {describe(game)}, expected a Game")
    return game._packed
