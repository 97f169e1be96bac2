"""Reads lines of numbers in exactly a statement's format, for `hexstack validate`."""

import codecs
from collections.abc import Callable
from typing import BinaryIO

from hexstack._common.checks import InputError, counted, describe

_LONGEST_LINE = 200


class StrictLines:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.number = 0

    def _next(self) -> bytes:
        self.number += 1
        return self._stream.readline(_LONGEST_LINE)

    def numbers(self, count: int, what: str) -> list[int]:
        line = self._next()
        words = line.removesuffix(b"\n").split(b" ")
        if not line.strip():
            found = "a blank line" if line else "the end of the file"
            raise InputError(f"found {found}, expected {what}")
        if line.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError("found a byte-order mark, expected plain ASCII")
        if b"\r" in line:
            raise InputError("found a carriage return, expected a line feed alone")
        if b"" in words:
            raise InputError("found a stray space, expected one space between numbers and no other")
        for word in words:
            if not word.isdigit() or (word.startswith(b"0") and word != b"0"):
                found = describe(word.decode(errors="replace"))
                raise InputError(f"found {found}, expected digits with no sign or leading zero")
        if len(words) != count:
            raise InputError(f"found {counted(len(words), 'number')}, expected {count} ({what})")
        if not line.endswith(b"\n") and len(line) < _LONGEST_LINE:
            raise InputError("found the end of the file, expected a line feed to end the line")
        return list(map(int, words))

    def end(self) -> None:
        if line := self._next():
            found = (
                describe(line.strip().decode(errors="replace")) if line.strip() else "a blank line"
            )
            raise InputError(f"found {found}, expected the end of the file")


def first_fault(check: Callable[[StrictLines], None], stream: BinaryIO) -> str | None:
    lines = StrictLines(stream)
    try:
        check(lines)
        lines.end()
    except InputError as error:
        return f"line {lines.number}: {error}"
    return None
