"""Chooses the encoding in which to read some bytes."""

from __future__ import annotations

# Where the bytes are valid in several of these, the first is taken. charset-normalizer's own
# ranking goes by how much a reading looks like prose, which numbers and file names never do.
_NARROW = ["utf_8", "cp949", "cp1252"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]


def is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def encoding_of(data: bytes, may_be_wide: bool = True) -> str:
    # It is slow to import, and plain ASCII never needs it.
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import identify_sig_or_bom

    has_zeros = may_be_wide and b"\0" in data  # as every digit in UTF-16 or UTF-32 has
    choices = _NARROW + _WIDE if has_zeros else _NARROW
    marked, _ = identify_sig_or_bom(data)  # a byte-order mark holds, even if a byte is damaged
    if marked and marked in choices:
        return marked
    # The thresholds keep every reading that is valid, however little it looks like prose.
    readings = from_bytes(
        data,
        cp_isolation=choices,
        threshold=100,
        language_threshold=100,
        preemptive_behaviour=False,
    )
    if has_zeros and readings:  # the ranking does tell the wide encodings apart
        return readings[0].encoding
    valid = {name for reading in readings for name in reading.could_be_from_charset}
    return next((name for name in _NARROW if name in valid), "utf_8")


def decoded(data: bytes) -> str:
    """Decode a file's name, or a program's output."""
    encoding = "ascii" if data.isascii() else encoding_of(data, may_be_wide=False)
    return data.decode(encoding, errors="replace")
