"""The game, turn by turn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

from hexstack._common.pickling import by_public_name

from . import _kernels
from ._game import Game, packed_form
from ._packer import pack_position
from ._position import Piece, unpacked_position


class Simulation(_kernels.simulation.Stepper):
    """A game in progress: `advance` it, and read its `turn`, `ended` and `position`.

    `copy.copy` gives a branch that goes on by itself.

    Args:
        game: a Game.
        bottom_only: as for `solve`.
        position: where to start in place of the game's own start, with `turn` at 0. It is
            (row, column, direction, level) for each piece; level 0 is the bottom of a stack.

    Raises:
        InputError: `game` is no Game, or the position is illegal. The message names the piece.

    >>> simulation = Simulation(Game([[0, 0], [0, 0]], [(1, 1, 1), (1, 2, 4)]))
    >>> simulation.advance(), simulation.turn, simulation.position[0]
    (False, 1, Piece(row=2, column=2, direction=1, level=1))
    """

    __slots__ = ("_bottom_only", "_game")

    def __init__(
        self,
        game: Game,
        bottom_only: bool = False,
        position: Iterable[Iterable[SupportsIndex]] | None = None,
    ) -> None:
        start = pack_position(packed_form(game), position)
        self._game, self._bottom_only = game, bool(bottom_only)
        super().__init__(game._packed, self._bottom_only, start, 0, False)

    @property
    def position(self) -> tuple[Piece, ...]:
        """Where each piece is now; piece 1 is at index 0."""
        return unpacked_position(self._state()[0])

    def __copy__(self) -> Simulation:
        branch = type(self).__new__(type(self))
        branch._game, branch._bottom_only = self._game, self._bottom_only
        super(Simulation, branch).__init__(self._game._packed, self._bottom_only, *self._state())
        return branch

    def __reduce__(self) -> tuple[Any, ...]:
        position, turn, ended = self._state()
        state = list(map(tuple, unpacked_position(position))), turn, ended
        return *by_public_name(self, self._game, self._bottom_only), state

    def __setstate__(self, state: tuple[list[tuple[int, ...]], int, bool]) -> None:
        position, turn, ended = state
        start = pack_position(self._game._packed, position, ended)
        super().__init__(self._game._packed, self._bottom_only, start, turn, ended)

    def __repr__(self) -> str:
        _, turn, ended = self._state()
        return f"<Simulation, {'ended on' if ended else 'after'} turn {turn}>"

    def _repr_svg_(self) -> str | None:
        """Jupyter shows this picture, or the repr where the board is too large for one."""
        from hexstack._pictures.board import caption, notebook_svg  # only Jupyter needs them

        position, turn, ended = self._state()
        return notebook_svg(self._game.board, unpacked_position(position), caption(turn, ended))
