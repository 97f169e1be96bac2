"""A checked, packed starting position."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NoReturn, SupportsIndex

from hexstack._common.checks import InputError, counted
from hexstack._common.pickling import by_public_name

from ._checks import not_a_game
from ._kernels import kernels, record


class Game:
    """A board and its pieces. Immutable; `str(game)` is the judge's input format.

    Args:
        board: N rows of N colours (N 1 to 200): 0 white, 1 red, 2 blue. Lists or an array.
        pieces: (row, column, direction) for each of 1 to 10,000 pieces, on different cells.
            Rows and columns count from 1; directions are 1 right, 2 left, 3 up and 4 down.

    Raises:
        InputError: a shape or a value is wrong. The message says where.

    >>> Game([[0, 1], [2, 0]], [(1, 1, 4)]).size
    2
    """

    __slots__ = ("_packed",)
    _packed: bytes

    def __new__(
        cls, board: Iterable[Iterable[SupportsIndex]], pieces: Iterable[Iterable[SupportsIndex]]
    ) -> Game:
        return cls._from_packed(kernels().pack_game(board, pieces))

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
        size, count = self.size, record.piece_count(self._packed)
        if size > 12 or record.record_length(size, count) > record.record_length(12, 10):
            return f"<Game, {size} x {size} with {counted(count, 'piece')}>"  # past the statement
        return f"Game({list(map(list, self.board))}, {list(self.pieces)})"

    def _repr_svg_(self) -> str | None:
        """Jupyter shows this picture, or the repr where the board is too large for one."""
        from hexstack._pictures.board import notebook_svg  # only Jupyter needs it

        return notebook_svg(self.board, [(*piece, 0) for piece in self.pieces])

    def __eq__(self, other: object) -> bool:
        return self._packed == other._packed if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the public constructor, so that a pickle outlives the packed layout.
        return by_public_name(self, self.board, self.pieces)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Game is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Game is immutable")


def packed_form(game: object) -> bytes:
    if not isinstance(game, Game):
        raise InputError(f"game: {not_a_game(game)}")
    return game._packed
