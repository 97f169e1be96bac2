"""Reads lines of plain numbers. read_c.pyx is its twin, and _parse.py reads all other lines."""

import re
from array import array
from io import BytesIO

from hexstack._common.lines import GAPS, GAPS_TO_SPACES, MOST_DIGITS

_WHOLE_LINES = re.compile(rb"(?:[0-9\r\n%s]*(?:\n|\Z))?" % GAPS)


def plain_numbers(text: object, start: int, most: int, highest: int) -> tuple[bytes, int]:
    """The numbers of whole lines from `start` on, as native int64, and where those lines end.

    It stops at a line that has anything but numbers from 1 to `highest`, or too many for `most`.
    """
    data = text.encode() if type(text) is str and text.isascii() else text
    if type(data) is not bytes or not (match := _WHOLE_LINES.match(data, start)):
        return b"", start
    found = array("q")
    if _add_numbers(found, match[0], most, highest):
        return found.tobytes(), match.end()
    for line in BytesIO(match[0]):
        if not _add_numbers(found, line, most, highest):
            break
        start += len(line)
    return found.tobytes(), start


def clean_queries(text: object, highest: int) -> list[int] | None:
    """The queries, if the text is just a count and that many numbers up to `highest`; or None."""
    if not isinstance(text, (str, bytes)):
        return None
    packed, end = plain_numbers(text, 0, len(text), highest)
    numbers = memoryview(packed).cast("q")
    is_whole = packed and end == len(text) and numbers[0] == len(numbers) - 1
    return numbers[1:].tolist() if is_whole else None


def _add_numbers(found: "array[int]", lines: bytes, most: int, highest: int) -> bool:
    """Add all the numbers of these lines, or none. Returns whether they were added."""
    words = lines.translate(GAPS_TO_SPACES).split()
    if len(found) + len(words) > most or max(map(len, words), default=0) > MOST_DIGITS:
        return False
    numbers = list(map(int, words))
    if 0 in numbers or max(numbers, default=1) > highest:
        return False
    found.fromlist(numbers)
    return True
