"""The spiral's text format: a count, then that many tile numbers."""

from __future__ import annotations

from .. import _kernels
from .._base.checks import InputError, whole
from .._base.decode import text_blocks
from .._base.lines import Lines
from ._geometry import MAX_TILE, checked_tile
from ._solve import are_plain_tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


_LABELS_WEIGHED = 1000


def parse(text: str | bytes) -> list[int]:
    """The tile numbers that a text in the judge's format asks for.

    Args:
        text: a count, then that many tile numbers. Bytes may be in any usual encoding. Labels
            around the numbers, and expected answers below them, are skipped.

    Raises:
        InputError: the text is anything else. The message names the line.

    >>> parse("3  7 20 331")
    [7, 20, 331]
    """
    if _kernels.text and (queries := _kernels.text.queries(text, MAX_TILE)):
        return queries
    return read_queries(Lines(text_blocks(text)))


def as_text(queries: Sequence[int]) -> str:
    return "".join(f"{n}\n" for n in (len(queries), *queries))


def read_queries(lines: Lines) -> list[int]:
    plain, start = lines.plain_block(), lines.block
    if plain and plain[0] == len(plain) - 1 and are_plain_tiles(plain):
        lines.pass_block()
        if lines.fill():
            from ._around import skip_the_rest

            skip_the_rest(lines, plain[1:], usual_blanks=0)
        return plain[1:]
    try:
        return _read_line_by_line(lines)
    except InputError as error:
        import re

        if grouped := re.search(rb"\b\d{1,3}(,\d{3})+\b", start):
            hint = f"commas separate numbers, also in {grouped[0].decode()}"
            raise InputError(f"{error}; {hint}") from None
        raise


def _read_line_by_line(lines: Lines) -> list[int]:
    from ._around import refuse_data_in_labels, skip_the_rest, surplus

    labels, expected = [], "the count of queries"
    while (label := (line := lines.need(expected)).label()) is not None:
        lines.skip(line)
        labels.append((line, label))
        del labels[:-_LABELS_WEIGHED]
    count, *values = line.numbers(expected)
    try:
        whole(count, "count of queries", 1)
    except InputError as error:
        raise line.error(error) from None
    queries: list[int] = []
    while True:
        if len(queries) + len(values) > count:
            raise surplus(line, values[count - len(queries)], count)
        try:
            queries += map(checked_tile, values)
        except InputError as error:
            raise line.error(error) from None
        if len(queries) == count:
            answers = skip_the_rest(lines, queries, line.blanks_before)
            refuse_data_in_labels(labels, 1 + count, answers)
            return queries
        expected = f"tile number {len(queries) + 1} of {count}"
        line = lines.need(expected)
        values = line.numbers(expected)
