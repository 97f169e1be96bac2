"""hexstack solve spiral"""

from __future__ import annotations

from ...spiral._parse import read_queries
from ...spiral._solve import look_up
from ...spiral._walk import NEAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from ..._base.arguments import Option
    from ..._base.lines import Lines


class Solving:
    def __init__(self, name: str) -> None:
        self.name = name

    def options(self) -> list[Option]:
        return []

    def answers(self, lines: Lines, jobs: int | None, as_json: bool) -> Generator[str, None, None]:
        queries = read_queries(lines)
        resources = look_up(queries) if max(queries) <= NEAR else _with_progress(queries)
        form = '{{"tile": {}, "resource": {}}}\n' if as_json else "{1}\n"
        yield "".join(map(form.format, queries, resources))


def _with_progress(queries: list[int]) -> list[int]:
    from ..._show.progress import ProgressBar

    with ProgressBar(f"Laying {max(queries):,} tiles") as progress:
        return look_up(queries, progress)
