"""hexstack solve spiral"""

from __future__ import annotations

from collections.abc import Generator

from hexstack._command.arguments import Option
from hexstack._common.lines import Lines
from hexstack.spiral._parse import read_queries
from hexstack.spiral._solve import look_up
from hexstack.spiral._walk import NEAR


class SpiralSolver:
    def options(self) -> list[Option]:
        return []

    def answers(self, lines: Lines, jobs: int | None, as_json: bool) -> Generator[str, None, None]:
        queries = read_queries(lines)
        resources = look_up(queries) if max(queries) <= NEAR else _with_progress(queries)
        form = '{{"tile": {}, "resource": {}}}\n' if as_json else "{1}\n"
        yield "".join(map(form.format, queries, resources))


def _with_progress(queries: list[int]) -> list[int]:
    from hexstack._command.show.progress import ProgressBar

    with ProgressBar(f"Laying {max(queries):,} tiles") as progress:
        return look_up(queries, progress)
