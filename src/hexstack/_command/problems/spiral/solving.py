"""hexstack solve spiral"""

from __future__ import annotations

from collections.abc import Generator, Sequence

from hexstack._command.arguments import Option
from hexstack._command.show.progress import ProgressBar
from hexstack._common.lines import Lines
from hexstack.spiral._geometry import MAX_TILE
from hexstack.spiral._kernels import kernels
from hexstack.spiral._parse import read_queries
from hexstack.spiral._solve import batches, look_up

_JSON_LINE = '{{"tile": {}, "resource": {}}}\n'
_JSON_LINES_AT_ONCE = 10_000
_TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class SpiralSolver:
    def options(self) -> list[Option]:
        return []

    def answers(self, lines: Lines, jobs: int | None, as_json: bool) -> Generator[str, None, None]:
        for queries in batches(read_queries(lines)):
            resources = _resources(queries)
            if as_json:
                for start in range(0, len(queries), _JSON_LINES_AT_ONCE):
                    part = slice(start, start + _JSON_LINES_AT_ONCE)
                    yield "".join(map(_JSON_LINE.format, queries[part], resources[part]))
            else:
                text = bytearray(b"?\n") * len(resources)
                text[::2] = resources.translate(_TO_DIGITS)
                yield text.decode()


def _resources(queries: Sequence[int]) -> bytes:
    greatest = kernels().pack(queries, "tile number", MAX_TILE)[2]  # far quicker than `max`
    with ProgressBar(f"Laying {greatest:,} tiles") as progress:
        return bytes(look_up(queries, progress))
