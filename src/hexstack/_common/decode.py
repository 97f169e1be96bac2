"""From bytes as people save them to blocks of whole lines, in UTF-8, ended by line feeds."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from os import PathLike
from typing import BinaryIO

from .checks import InputError, describe
from .encoding import encoding_of, is_plain

BLOCK_BYTES = 1 << 19
_LONGEST_PART = 1 << 20  # a longer line is passed on in parts, so that memory stays bounded

# The longest prefix that does not end inside a character, whatever the encoding: a multiple of
# four bytes, the last of which is no higher than the digit 9.
_WHOLE_CHARACTERS = re.compile(rb"(?s)(?:....)*...[\x00-\x39]")

# One line that ends in an extension, or one word that starts with a letter, a dot or a slash.
_FILE_NAME = r".{1,999}\.[A-Za-z]\w*|(?:[^\W\d]|[./\\~])\S{,999}"

_ODD_SPACES = (
    "\xa0\u1680\u180e\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u200b\u200c\u200d\u200e\u200f\u202f\u205f\u2060\u3000\ufeff"
)
_PLAIN = {
    **dict.fromkeys(_ODD_SPACES, " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **{chr(0xFF10 + digit): str(digit) for digit in range(10)},  # as Korean keyboards can type
    **{"\uff0c": ",", "\uff1b": ";", "\u2212": "-"},
}


class Unfinished(bytes):
    """A part of a long line, cut between two words. Its line feed was added, and ends no line."""


def text_blocks(text: str | bytes) -> Iterator[bytes]:
    """The text in blocks, as if from a file, so that Ctrl-C is noticed between blocks."""
    if isinstance(text, str):
        parts = (text[at : at + BLOCK_BYTES] for at in range(0, len(text), BLOCK_BYTES))
        return _blocks(map(_plain, parts))
    if isinstance(text, (bytes, bytearray)):
        return stream_blocks(BytesIO(text))
    raise InputError(f"text: found {describe(text)}, expected a str or bytes")


def advise_if_file_name(text: object, error: InputError) -> None:
    """Raise `parse`'s error with advice, if the text that it refused looks like a file's name."""
    name = text[:2000].decode(errors="replace") if isinstance(text, bytes) else text
    if isinstance(name, PathLike) or (isinstance(name, str) and re.fullmatch(_FILE_NAME, name)):
        advice = 'parse takes a file\'s contents, not its name: parse(open(name, "rb").read())'
        raise InputError(f"{error}; {advice}") from None


def stream_blocks(stream: BinaryIO) -> Iterator[bytes]:
    return _blocks(_in_utf8(_reads(stream)))


def _reads(stream: BinaryIO) -> Iterator[bytes]:
    while data := stream.read(BLOCK_BYTES):
        yield data
        if len(data) < BLOCK_BYTES:  # asking again would make a terminal wait for a second Ctrl-D
            return


def _in_utf8(reads: Iterator[bytes]) -> Iterator[bytes]:
    """The encoding is decided once, where the bytes stop being plain ASCII."""
    for start in reads:
        if not is_plain(start):
            break
        yield start
    else:
        return
    sample = start = start + next(reads, b"")
    if len(start) == 2 * BLOCK_BYTES and (whole := _WHOLE_CHARACTERS.match(start)):
        sample = whole[0]  # the file may go on
    yield from map(_plain, codecs.iterdecode(chain([start], reads), encoding_of(sample), "replace"))


def _plain(text: str) -> bytes:
    if not text.isascii():
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
    return text.encode(errors="replace")


def _blocks(reads: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    for data in reads:
        if sum(map(len, held)) >= _LONGEST_PART:
            part = b"".join(held)
            cut = max(map(part.rfind, b" \t,;")) + 1 or len(part)
            *whole, last = part[:cut].split(b"\r")  # a line may have ended with the last read
            yield from (line + b"\n" for line in whole)
            if last:
                yield Unfinished(last + b"\n")
            held = [part[cut:]]
        # A last CR may be half of a CRLF.
        cut = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        if cut:
            yield _with_line_feeds(b"".join([*held, memoryview(data)[:cut]]))
            held.clear()
        held.append(data[cut:])
    if rest := b"".join(held).rstrip(b"\x1a"):  # the end mark of DOS tools
        yield _with_line_feeds(rest + b"\n")


def _with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
