"""hexstack solve spiral"""

from __future__ import annotations

from collections.abc import Generator

from hexstack._command.arguments import Option
from hexstack._command.show.progress import ProgressBar
from hexstack._common.lines import Lines
from hexstack.spiral._parse import read_queries
from hexstack.spiral._solve import look_up


class SpiralSolver:
    def options(self) -> list[Option]:
        return []

    def answers(self, lines: Lines, jobs: int | None, as_json: bool) -> Generator[str, None, None]:
        queries = read_queries(lines)
        with ProgressBar(f"Laying {max(queries):,} tiles") as progress:
            resources = look_up(queries, progress)
        form = '{{"tile": {}, "resource": {}}}\n' if as_json else "{1}\n"
        yield "".join(map(form.format, queries, resources))
