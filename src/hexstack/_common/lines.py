"""Reads decoded text line by line, and tells numbers from the labels around a case."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count, islice

from .checks import InputError, describe
from .decode import Unfinished
from .labels import is_label

GAPS = b' ,;"\t\v\f'  # what may stand between the numbers of a line
GAPS_TO_SPACES = bytes.maketrans(GAPS, b" " * len(GAPS))
MOST_DIGITS = 40
_LONGEST_LABEL = 1 << 16
_NOTED_LINES = 5


def _is_integer(word: bytes) -> bool:
    digits = word[1:] if word[:1] in b"+-" else word
    return digits.isdigit() and len(digits) <= MOST_DIGITS


class Line:
    """A line that is not blank. `values` is empty unless it holds integers and nothing else."""

    __slots__ = ("blanks_before", "number", "text", "values", "words")

    def __init__(self, number: int, text: bytes, words: list[bytes], blanks_before: int) -> None:
        self.number, self.text, self.words, self.blanks_before = number, text, words, blanks_before
        is_short = len(text) <= MOST_DIGITS or max(map(len, words)) <= MOST_DIGITS
        digits_only = is_short and b"".join(words).isdigit()
        self.values = list(map(int, words)) if digits_only or all(map(_is_integer, words)) else []

    def error(self, cause: object) -> InputError:
        advice = "" if self.text.isascii() else "; if the line looks wrong, save the file as UTF-8"
        return InputError(f"line {self.number}: {cause}{advice}")

    def numbers(self, expected: str) -> list[int]:
        if self.values:
            return self.values
        word = next((word for word in self.words if not _is_integer(word)), self.text.strip())
        raise self.error(f"found {describe(word.decode())}, expected {expected}")

    def label(self) -> str | None:
        """The line's text, if it is a heading, a code fence or a remark, and not mistyped data."""
        if self.values or len(self.text) > _LONGEST_LABEL:
            return None
        text = self.text.decode().strip(" \t\v\f,;")
        return text if is_label(text) else None


class Lines:
    """A cursor over blocks of text, which remembers what was skipped."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self.block = b""
        self.offset = 0
        self.passed = 0
        self._last_filled = 0  # the number of the last line that was not blank
        self._skipped = 0
        self._first_skipped: list[int] = []

    def fill(self) -> bool:
        """Make `block` hold the next line. False at the end of the input."""
        if self.offset == len(self.block):
            self.block, self.offset = next(self._blocks, b""), 0
        return bool(self.block)

    def is_mid_line(self) -> bool:
        """Whether this block is a part of a very long line, and more of that line follows."""
        return isinstance(self.block, Unfinished)

    def next(self) -> Line | None:
        while self.fill():
            end = self.block.index(b"\n", self.offset)
            text = self.block[self.offset : end]
            self.offset = end + 1
            number = self.passed + 1
            self.passed += not self.is_mid_line()
            spaced = text.translate(GAPS_TO_SPACES).strip()
            if self.is_mid_line() and not spaced:
                raise InputError(f"line {number}: found a megabyte of spaces, expected numbers")
            if spaced:
                blanks, self._last_filled = max(number - 1 - self._last_filled, 0), number
                # A code fence may be glued to the first or last numbers of a case.
                return Line(number, text, (spaced.strip(b"` ") or spaced).split(), blanks)
        return None

    def pass_to(self, end: int) -> None:
        """Go past whole lines of the block that a kernel has read. They are not all blank."""
        text = self.block[self.offset : end]
        last_line = self.passed + text.count(b"\n")
        blanks_after = text.count(b"\n", len(text.rstrip(GAPS + b"\n"))) - 1
        self._last_filled = last_line - blanks_after
        self.offset, self.passed = end, last_line - self.is_mid_line()

    def skip_to(self, end: int) -> None:
        """As `pass_to`, and remember those lines as skipped."""
        texts = self.block[self.offset : end].translate(None, GAPS).split(b"\n")
        numbers = compress(count(self.passed + 1), texts)
        self._first_skipped += islice(numbers, _NOTED_LINES - len(self._first_skipped))
        self._skipped += len(texts) - texts.count(b"")
        self.pass_to(end)

    def need(self, expected: str) -> Line:
        line = self.next()
        if line is None:
            raise self.ended(expected)
        return line

    def ended(self, expected: str) -> InputError:
        number = max(self._last_filled, 1)
        return InputError(f"line {number}: found the end of the input, expected {expected}")

    def values_from(self, line: Line, expected: str) -> Iterator[int]:
        """The numbers of the line that was read last, and of its further parts if it is long."""
        yield from line.numbers(expected)
        while self.is_mid_line() and self.fill():
            if self.block[: self.block.index(b"\n")].translate(GAPS_TO_SPACES).strip():
                yield from self.need(expected).numbers(expected)
            elif self.is_mid_line():
                self.next()  # refuses it

    def skip(self, line: Line) -> None:
        self._skipped += 1
        if self._skipped <= _NOTED_LINES:
            self._first_skipped.append(line.number)

    def note(self) -> str | None:
        """One sentence about all the lines that were skipped."""
        if not self._skipped:
            return None
        listed = ", ".join(map(str, self._first_skipped))
        if self._skipped > _NOTED_LINES:
            listed += f" and {self._skipped - _NOTED_LINES:,} more"
        if self._skipped == 1:
            return f"skipped line {listed}: a label or an expected answer"
        return f"skipped lines {listed}: labels or expected answers"
