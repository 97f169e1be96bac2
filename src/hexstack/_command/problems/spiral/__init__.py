"""The spiral's entry. Each part is imported on use, since rich and psutil are slow to import."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexstack._command.judge.problem import Problem
    from hexstack._command.problems.parts import InputMaker, Solver, Viewer

# The statement's limits, which are narrower than the solver's.
QUERIES = (1, 200)
TILE = (1, 10_000)


class SpiralEntry:
    def __init__(self, name: str, number: str) -> None:
        self.name, self.number = name, number

    def version_details(self) -> list[str]:
        return []

    def solver(self) -> Solver:
        from .solving import SpiralSolver

        return SpiralSolver()

    def input_maker(self) -> InputMaker:
        from .generating import SpiralInputMaker

        return SpiralInputMaker()

    def viewer(self) -> Viewer:
        from .showing import SpiralViewer

        return SpiralViewer()

    def problem(self) -> Problem[Any]:
        from .judging import SpiralProblem

        return SpiralProblem(self.name)
