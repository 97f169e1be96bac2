"""The game's entry. Each part is imported on use, since rich and psutil are slow to import."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hexstack.stacks._vectors import vector_path

if TYPE_CHECKING:
    from hexstack._command.judge.problem import Problem
    from hexstack._command.problems.parts import InputMaker, Solver, Viewer

# The statement's limits, which are narrower than the solver's.
SIZE = (4, 12)
PIECES = (4, 10)


class StacksEntry:
    def __init__(self, name: str, number: str, bottom_only: bool) -> None:
        self.name, self.number, self.bottom_only = name, number, bottom_only

    def version_details(self) -> list[str]:
        return [f"vectors: {vector_path()}"]

    def solver(self) -> Solver:
        from .solving import StacksSolver

        return StacksSolver(self.bottom_only)

    def input_maker(self) -> InputMaker:
        from .generating import StacksInputMaker

        return StacksInputMaker(self.bottom_only)

    def viewer(self) -> Viewer:
        from .showing import StacksViewer

        return StacksViewer(self.name, self.bottom_only)

    def problem(self) -> Problem[Any]:
        from .judging import StacksProblem

        return StacksProblem(self.name, self.bottom_only)
