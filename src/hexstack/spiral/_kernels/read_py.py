"""Reads legal queries in plain ASCII. read_c.pyx is its twin, and _parse.py reads the rest."""

_MOST_DIGITS = 15


def plain_queries(text: object, highest: int) -> list[int] | None:
    """The queries, if the text is just a count and that many numbers up to `highest`; or None."""
    data = text.encode(errors="replace") if type(text) is str else text
    if type(data) is not bytes or data.translate(None, b"0123456789 \r\n"):
        return None
    words = data.split()
    if len(words) < 2 or max(map(len, words)) > _MOST_DIGITS:
        return None
    count, *numbers = map(int, words)
    is_right = count == len(numbers) and min(numbers) >= 1 and max(numbers) <= highest
    return numbers if is_right else None
