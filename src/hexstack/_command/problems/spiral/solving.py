"""hexstack solve spiral"""

from __future__ import annotations

from collections.abc import Generator

from hexstack._command.arguments import Option
from hexstack._command.show.progress import ProgressBar
from hexstack._common.lines import Lines
from hexstack.spiral._parse import read_queries
from hexstack.spiral._queries import bounds, look_up

_JSON_LINE = '{{"tile": {}, "resource": {}}}\n'
_LINES_AT_ONCE = 10_000
_TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class SpiralSolver:
    def options(self) -> list[Option]:
        return []

    def answers(self, lines: Lines, jobs: int | None, as_json: bool) -> Generator[str, None, None]:
        queries = memoryview(read_queries(lines))
        least, greatest = bounds(queries)
        with ProgressBar(f"Laying {greatest:,} tiles") as progress:
            resources = look_up(queries, least, greatest, progress)
        for start in range(0, len(queries), _LINES_AT_ONCE):
            part = slice(start, start + _LINES_AT_ONCE)
            if as_json:
                yield "".join(map(_JSON_LINE.format, queries[part], resources[part]))
            else:
                text = bytearray(b"?\n") * len(resources[part])
                text[::2] = resources[part].translate(_TO_DIGITS)
                yield text.decode()
