"""Reads queries that are plainly right. read_c.pyx is its twin, and _parse.py reads the rest."""

_MOST_DIGITS = 15


def plain_queries(text: object, highest: int) -> list[int] | None:
    """The numbers after a count, if they are as many, from 1 to `highest`, and all; or None."""
    data = text.encode(errors="replace") if type(text) is str else text
    if type(data) is not bytes or data.translate(None, b"0123456789 \r\n"):
        return None
    words = data.split()
    if len(words) < 2 or max(map(len, words)) > _MOST_DIGITS:
        return None
    count, *numbers = map(int, words)
    is_right = count == len(numbers) and min(numbers) >= 1 and max(numbers) <= highest
    return numbers if is_right else None
