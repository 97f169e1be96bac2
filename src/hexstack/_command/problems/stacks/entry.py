"""The game's parts. Those that `solve` does not need are imported on use."""

from typing import TYPE_CHECKING, Any, NamedTuple

from hexstack._command.problems.parts import InputMaker, Viewer

from .solving import StacksSolver

if TYPE_CHECKING:
    from hexstack._command.judge.problem import Problem


class StacksEntry(NamedTuple):
    name: str
    number: str
    bottom_only: bool

    def solver(self) -> StacksSolver:
        return StacksSolver(self.bottom_only)

    def input_maker(self) -> InputMaker:
        from .generating import StacksInputMaker

        return StacksInputMaker(self.bottom_only)

    def viewer(self) -> Viewer:
        from .showing import StacksViewer

        return StacksViewer(self.name, self.bottom_only)

    def problem(self) -> "Problem[Any]":
        from .judging import StacksProblem

        return StacksProblem(self.name, self.bottom_only)
