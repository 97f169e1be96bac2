"""Which encoding people saved some bytes in."""

from __future__ import annotations

_NARROW = ["utf_8", "cp949", "cp1252"]  # all that a file's name or a program's output can be in
_SAVED = [*_NARROW, "utf_16", "utf_32", "utf_16_le", "utf_16_be"]


def is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def encoding_of(data: bytes, choices: list[str] = _SAVED) -> str:
    from charset_normalizer import from_bytes  # slow to import, and plain ASCII never needs it

    match = from_bytes(
        data,
        cp_isolation=choices,
        # A digit in UTF-16 has a zero byte. A short CP949 file would often pass for UTF-16.
        cp_exclusion=[] if b"\0" in data else ["utf_16_le", "utf_16_be"],
        # Rows of numbers are no prose, so its tests for noise and for languages are turned off.
        threshold=100,
        language_threshold=100,
    ).best()
    return match.encoding if match else "utf_8"


def decoded(data: bytes) -> str:
    """A file's name, or what a program wrote."""
    return data.decode("ascii" if data.isascii() else encoding_of(data, _NARROW), errors="replace")
