"""Where the pieces stand, and how a move changes that."""

from typing import Any, Literal, NamedTuple

from hexstack._common.cells import Cell
from hexstack._common.pickling import by_public_name

Rule = Literal["white", "red", "turned", "blocked", "not at the bottom"]


class Piece(NamedTuple):
    """Where a piece is, and which way it faces. Level 0 is the bottom of a stack.

    >>> next(trace(Game([[0, 0], [0, 0]], [(1, 1, 4)]))).position
    (Piece(row=2, column=1, direction=4, level=0),)
    """

    row: int
    column: int
    direction: int
    level: int

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)


Position = tuple[Piece, ...]


class Move(NamedTuple):
    """One piece's move. `load` is the piece and all above it, bottom first, before the move.

    `reversed` says that the load landed on red, `ends` that the game ended with this move, and
    `position[i]` is piece i + 1 after it.

    >>> move = next(trace(Game([[0, 1], [0, 0]], [(1, 1, 2)])))
    >>> move.rule, move.target, move.reversed
    ('turned', (1, 2), True)
    """

    turn: int
    piece: int
    load: tuple[int, ...]
    source: Cell
    target: Cell
    rule: Rule
    reversed: bool
    ends: bool
    position: tuple[Piece, ...]

    def __repr__(self) -> str:
        shown = {name: repr(value) for name, value in zip(self._fields[:-1], self, strict=False)}
        count = len(self.position)  # the statement allows 10
        shown["position"] = repr(self.position) if count <= 10 else f"<{count:,} pieces>"
        return f"Move({', '.join(f'{name}={value}' for name, value in shown.items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return by_public_name(self, *self)
