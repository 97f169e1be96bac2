"""hexstack solve spiral"""

from __future__ import annotations

from ..._show.progress import ProgressBar
from ...spiral._parse import read_queries
from ...spiral._solve import look_up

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
        with ProgressBar(f"Laying {max(queries):,} tiles") as progress:
            resources = look_up(queries, progress)
        form = '{{"tile": {}, "resource": {}}}\n' if as_json else "{1}\n"
        yield "".join(map(form.format, queries, resources))
