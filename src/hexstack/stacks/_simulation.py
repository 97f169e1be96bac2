"""The game, turn by turn."""

from __future__ import annotations

import copyreg
from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any, Generic, SupportsIndex, TypeVar

from hexstack._common.cells import Cell, stacks_of
from hexstack._common.checks import InputError, checked_int, describe
from hexstack._common.pickling import by_public_name

from ._checks import checked_position, checked_rule
from ._game import Game, packed_form
from ._kernels import kernels
from ._kernels.position import unpacked_position
from ._position import Piece

_Value = TypeVar("_Value")


class _Overridable(Generic[_Value]):
    """Like a read-only `property`, but a subclass may assign an attribute of the same name."""

    def __init__(self, read: Callable[[Simulation], _Value]) -> None:
        self._read, self.__doc__ = read, read.__doc__

    def __get__(self, simulation: Simulation | None, kind: type | None = None) -> _Value:
        return self if simulation is None else self._read(simulation)  # type: ignore[return-value]


class Simulation:
    """A game in progress: `advance` it, and read its `turn`, `ended`, `position` and `stacks`.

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
    >>> simulation.stacks
    {(2, 2): (2, 1)}
    """

    __slots__ = ("__stepper", "_bottom_only", "_game")

    def __init__(
        self,
        game: Game,
        bottom_only: bool = False,
        position: Iterable[Iterable[SupportsIndex]] | None = None,
    ) -> None:
        packed, backend = packed_form(game), kernels()
        self._game, self._bottom_only = game, checked_rule(bottom_only)
        start = None if position is None else backend.pack_position(packed, position)
        self.__stepper = backend.Stepper(packed, self._bottom_only, start, 0, False)

    def advance(self, turns: SupportsIndex = 1) -> bool:
        """Play up to that many turns, and say whether the game has ended.

        Once the game is proved to repeat, the remaining turns are skipped. It does nothing if the
        game has ended. After Ctrl-C it has played either all of the turns or none.

        Raises:
            InputError: `turns` is negative or no integer.
        """
        return self.__stepper.advance(turns)

    @property
    def turn(self) -> int:
        """The turns played, or the turn of the end."""
        return self.__stepper.turn

    @property
    def ended(self) -> bool:
        """Whether a cell has held four or more pieces."""
        return self.__stepper.ended

    @property
    def position(self) -> tuple[Piece, ...]:
        """Where each piece is now; piece 1 is at index 0."""
        return unpacked_position(self.__stepper.state()[0])

    @_Overridable
    def game(self) -> Game:
        """The Game that it was made from."""
        return self._game

    @_Overridable
    def stacks(self) -> dict[Cell, tuple[int, ...]]:
        """The numbers of the pieces on each (row, column) that has any, bottom first."""
        return stacks_of(self.position)

    def __copy__(self) -> Simulation:
        branch, stepper = type(self).__new__(type(self)), self.__stepper
        branch._game, branch._bottom_only = self._game, self._bottom_only
        branch.__stepper = type(stepper)(self._game._packed, self._bottom_only, *stepper.state())
        _set_all(branch, _added_by_subclass(self))
        return branch

    def __deepcopy__(self, memo: dict[int, Any]) -> Simulation:
        memo[id(self)] = branch = Simulation.__copy__(self)
        _set_all(branch, deepcopy(_added_by_subclass(self), memo))
        return branch

    def __reduce__(self) -> tuple[Any, ...]:
        position, turn, ended = self.__stepper.state()
        state = list(map(tuple, unpacked_position(position))), turn, ended
        if type(self) is Simulation:
            return *by_public_name(self, self._game, self._bottom_only), state
        # A subclass's __init__ may take other arguments, so it is not called.
        more = self._game, self._bottom_only, _added_by_subclass(self)
        return copyreg.__newobj__, (type(self),), state + more  # type: ignore[attr-defined]

    def __setstate__(self, state: Any) -> None:
        if not (isinstance(state, tuple) and len(state) in (3, 6) and type(state[2]) is bool):
            raise InputError(f"state: found {describe(state)}, expected (position, turn, ended)")
        position, turn, ended, *more = state
        game, bottom_only, added = more or (self._game, self._bottom_only, {})
        packed, turn = packed_form(game), checked_int(turn, "turn", 1 if ended else 0)
        self._game, self._bottom_only = game, checked_rule(bottom_only)
        start = checked_position(packed, position, ended)
        self.__stepper = kernels().Stepper(packed, self._bottom_only, start, turn, ended)
        _set_all(self, added)

    def __repr__(self) -> str:
        _, turn, ended = self.__stepper.state()
        return f"<Simulation, {'ended on' if ended else 'after'} turn {describe(turn)}>"

    def _repr_svg_(self) -> str | None:
        """Jupyter shows this picture, or the repr where the board is too large for one."""
        from hexstack._pictures.board import caption, notebook_svg  # only Jupyter needs them

        position, turn, ended = self.__stepper.state()
        return notebook_svg(self._game.board, unpacked_position(position), caption(turn, ended))


def _added_by_subclass(simulation: Simulation) -> dict[str, Any]:
    """What the standard protocol would save of it, less Simulation's own slots."""
    slots_of = copyreg._slotnames  # type: ignore[attr-defined]  # Python 3.10 has no __getstate__
    slots = set(slots_of(type(simulation))).difference(slots_of(Simulation))
    filled = {name: getattr(simulation, name) for name in slots if hasattr(simulation, name)}
    return {**getattr(simulation, "__dict__", {}), **filled}


def _set_all(simulation: Simulation, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        object.__setattr__(simulation, name, value)
