"""The spiral's parts. Those that `solve` does not need are imported on use."""

from typing import TYPE_CHECKING, Any, NamedTuple

from hexstack._command.problems.parts import InputMaker, Viewer

from .solving import SpiralSolver

if TYPE_CHECKING:
    from hexstack._command.judge.problem import Problem


class SpiralEntry(NamedTuple):
    name: str
    number: str

    def solver(self) -> SpiralSolver:
        return SpiralSolver()

    def input_maker(self) -> InputMaker:
        from .generating import SpiralInputMaker

        return SpiralInputMaker()

    def viewer(self) -> Viewer:
        from .showing import SpiralViewer

        return SpiralViewer()

    def problem(self) -> "Problem[Any]":
        from .judging import SpiralProblem

        return SpiralProblem(self.name)
