"""A checked, packed starting position."""

from __future__ import annotations

from itertools import islice

from .. import _kernels
from .._base.checks import InputError, counted, describe, iterate, plain_ints, whole
from .._kernels import record
from .._kernels.record import BLUE, MAX_PIECES, MAX_SIZE, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn, SupportsIndex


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


def _listed(values: object, name: str, expected: str, most: int) -> list[Any]:
    """Never takes much more than `most`, so that an endless iterable is refused too."""
    if isinstance(values, (set, frozenset, dict)):
        raise InputError(f"{name}: found a {type(values).__name__}, expected {expected} in order")
    listed = list(islice(iterate(plain_ints(values, most**2), name, expected), most + 1))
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

    Args:
        board: N rows of N colours (N 1 to 200): 0 white, 1 red, 2 blue. Lists or an array.
        pieces: (row, column, direction) for each of 1 to 10,000 pieces, on different cells.
            Rows and columns count from 1; directions are 1 right, 2 left, 3 up and 4 down.

    Raises:
        InputError: a shape or a value is wrong. The message names its place.

    >>> Game([[0, 1], [2, 0]], [(1, 1, 4)]).size
    2
    """

    __slots__ = ("_packed",)
    _packed: bytes

    def __new__(
        cls, board: Iterable[Iterable[SupportsIndex]], pieces: Iterable[Iterable[SupportsIndex]]
    ) -> Game:
        packed = _kernels.values and _kernels.values.pack_game(board, pieces)
        return cls._from_packed(packed or pack(board, pieces))

    @classmethod
    def _from_packed(cls, packed: bytes) -> Game:
        game = object.__new__(cls)
        PACKED_SLOT.__set__(game, packed)
        return game

    @property
    def size(self) -> int:
        """N, the number of rows and of columns."""
        return self._packed[0]

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        """The rows of colours."""
        return tuple(map(tuple, record.rows_of(self._packed)))

    @property
    def pieces(self) -> tuple[tuple[int, int, int], ...]:
        """Each piece's row, column and direction at the start."""
        return tuple(record.pieces_of(self._packed))

    def __str__(self) -> str:
        pieces = self.pieces
        lines = [(self.size, len(pieces)), *self.board, *pieces]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def __repr__(self) -> str:
        return f"Game({list(map(list, self.board))}, {list(self.pieces)})"

    def _repr_svg_(self) -> str | None:
        """Jupyter shows this picture, or the repr where the board is too large for one."""
        from .._problems.stacks.svg import start_svg  # the one import against the layers

        return start_svg(self)

    def __eq__(self, other: object) -> bool:
        return self._packed == other._packed if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[Any, ...]:
        from .._base.pickling import by_public_name

        # Through the public constructor, so that a pickle outlives the packed layout.
        return by_public_name(self, self.board, self.pieces)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Game is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Game is immutable")


PACKED_SLOT = vars(Game)["_packed"]  # sets what `__setattr__` refuses to


def packed_form(game: object, name: str = "game") -> bytes:
    if not isinstance(game, Game):
        raise InputError(f"{name}: found {describe(game)}, expected a Game")
    return game._packed
