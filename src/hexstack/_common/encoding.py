"""Which encoding people saved some bytes in."""

from __future__ import annotations

from collections.abc import Sequence

# Where bytes can be read in several of these, the first is taken.
NARROW = ("utf_8", "cp949", "cp1252")
_MARKED = ("utf_32", "utf_16")
_UNMARKED = ("utf_16_le", "utf_16_be")
_SAMPLE = 2048


def encoding_of(data: bytes, choices: Sequence[str] = NARROW) -> str | None:
    from charset_normalizer import from_bytes  # slow to import, and plain ASCII never needs it

    # Rows of numbers look like noise to its test for prose, which the threshold turns off.
    matches = from_bytes(data, cp_isolation=list(choices), threshold=100)
    if _UNMARKED[0] in choices:  # either byte order can be read, and the wrong one looks Chinese
        ranks = {m.encoding: -len(str(m).encode("ascii", "ignore")) for m in matches}
    else:
        ranks = {m.encoding: choices.index(m.encoding) for m in matches}
    return min(ranks, key=ranks.__getitem__, default=None)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32. With no mark, it shows by the zero byte that comes with each digit."""
    start = data[: min(_SAMPLE, len(data) // 4 * 4)]
    if 8 * start.count(0) > len(start):
        return encoding_of(start, _MARKED + _UNMARKED)
    return None if start[:2].isascii() else encoding_of(start, _MARKED)


def decoded(data: bytes) -> str:
    encoding = "ascii" if data.isascii() else encoding_of(data)
    return data.decode(encoding or "utf_8", errors="replace")
