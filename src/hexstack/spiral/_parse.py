"""The spiral's text format: a count, then that many tile numbers."""

from __future__ import annotations

import re

from hexstack._common.checks import InputError, checked_int
from hexstack._common.decode import text_blocks
from hexstack._common.lines import Lines

from ._around import refuse_data_in_labels, skip_the_rest, too_many_numbers
from ._geometry import MAX_TILE, checked_tile
from ._kernels import kernels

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
    return kernels().plain_queries(text, MAX_TILE) or read_queries(Lines(text_blocks(text)))


def read_queries(lines: Lines) -> list[int]:
    lines.fill()
    start = lines.block
    if not lines.is_mid_line() and (queries := kernels().plain_queries(start, MAX_TILE)):
        lines.pass_block()
        skip_the_rest(lines, queries, usual_blanks=0)
        return queries
    try:
        return _read_line_by_line(lines)
    except InputError as error:
        if grouped := re.search(rb"\b\d{1,3}(,\d{3})+\b", start):
            hint = f"commas separate numbers, also in {grouped[0].decode()}"
            raise InputError(f"{error}; {hint}") from None
        raise


def _read_line_by_line(lines: Lines) -> list[int]:
    labels, expected = [], "the count of queries"
    while (label := (line := lines.need(expected)).label()) is not None:
        lines.skip(line)
        labels.append((line, label))
        del labels[:-_LABELS_WEIGHED]
    count, *values = line.numbers(expected)
    try:
        checked_int(count, "count of queries", 1)
    except InputError as error:
        raise line.error(error) from None
    queries: list[int] = []
    while True:
        if len(queries) + len(values) > count:
            raise too_many_numbers(line, values[count - len(queries)], count)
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
