"""The spiral's text format: a count, then that many tile numbers."""

from __future__ import annotations

import re
from array import array

from hexstack._common.checks import InputError, checked_int
from hexstack._common.decode import advise_if_file_name, text_blocks
from hexstack._common.lines import Lines

from ._around import plain_numbers, refuse_data_in_labels, skip_the_rest, too_many_numbers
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
    # For a clean input of the statement's size, `Lines` would cost several times the reading.
    if queries := kernels().clean_queries(text, MAX_TILE):
        return queries
    try:
        return read_queries(Lines(text_blocks(text))).tolist()
    except InputError as error:
        advise_if_file_name(text, error)
        raise


def read_queries(lines: Lines) -> array[int]:
    """The tile numbers, in an array, which takes a fifth of the memory of a list."""
    lines.fill()
    start = lines.block
    try:
        return _read_case(lines)
    except InputError as error:
        if grouped := re.search(rb"\b\d{1,3}(,\d{3})+\b", start):
            hint = f"commas separate numbers, also in {grouped[0].decode()}"
            raise InputError(f"{error}; {hint}") from None
        raise


def _read_case(lines: Lines) -> array[int]:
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
    queries = array("q")
    while True:
        if len(queries) + len(values) > count:
            raise too_many_numbers(line, values[count - len(queries)], count)
        try:
            queries.extend(map(checked_tile, values))
        except InputError as error:
            raise line.error(error) from None
        if len(queries) == count:
            answers = skip_the_rest(lines, queries, line.blanks_before)
            refuse_data_in_labels(labels, 1 + count, answers)
            return queries
        # The last query is left for `lines.need`, which also counts the blank lines above it.
        while more := plain_numbers(lines, count - 1 - len(queries), MAX_TILE, lines.pass_to):
            queries += more
        expected = f"tile number {len(queries) + 1} of {count}"
        line = lines.need(expected)
        values = line.numbers(expected)
