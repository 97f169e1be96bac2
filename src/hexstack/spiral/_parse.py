"""The spiral's text format: a count, then that many tile numbers."""

from __future__ import annotations

from .. import _kernels
from .._base.checks import InputError, counted, describe, whole
from .._base.decode import text_blocks
from .._base.lines import Lines
from ._geometry import MAX_TILE, checked_tile
from ._solve import are_plain_tiles, tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .._base.lines import Line

_QUICK_TO_CHECK = 10**7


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
        _skip_the_rest(lines, plain[1:], usual_blanks=0)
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
    label, expected = None, "the count of queries"
    while (line := lines.need(expected)).is_label():
        lines.skip(line)
        label = line
    count, *values = line.numbers(expected)
    try:
        whole(count, "count of queries", 1)
    except InputError as error:
        raise line.error(error) from None
    if label and label.doubtful_number() == count + 1:
        raise label.error(
            f"found {describe(label.text.decode().strip())}, which may be a label or the count; "
            "expected the count alone on its line, or a label with no number"
        )
    queries: list[int] = []
    while True:
        if len(queries) + len(values) > count:
            raise _surplus(line, values[count - len(queries)], count)
        try:
            queries += map(checked_tile, values)
        except InputError as error:
            raise line.error(error) from None
        if len(queries) == count:
            _skip_the_rest(lines, queries, line.blanks_before)
            return queries
        expected = f"tile number {len(queries) + 1} of {count}"
        line = lines.need(expected)
        values = line.numbers(expected)


def _surplus(line: Line, value: int, count: int) -> InputError:
    return line.error(
        f"found {describe(value)}, expected the end after {counted(count, 'tile number')}"
    )


def _skip_the_rest(lines: Lines, queries: list[int], usual_blanks: int) -> None:
    """Allow labels and one list of expected answers, which must not be mere surplus queries."""
    first, set_apart = None, False
    answers: list[int] = []
    while line := lines.next():
        lines.skip(line)
        if line.is_label():
            set_apart |= first is None
            continue
        answers += line.numbers("the end of the input")
        first = first or line
        if len(answers) > len(queries) or not all(1 <= answer <= 5 for answer in line.values):
            raise _surplus(first, answers[0], len(queries))
    if first is None:
        return
    set_apart |= first.blanks_before > usual_blanks
    if len(answers) < len(queries) or not (
        set_apart or (max(queries) <= _QUICK_TO_CHECK and answers == tiles(queries))
    ):
        raise _surplus(first, answers[0], len(queries))
