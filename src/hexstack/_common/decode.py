"""From bytes as people save them to blocks of whole lines, in UTF-8, ended by line feeds."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import BinaryIO

from .checks import InputError, describe
from .encoding import decoded, encoding_of, wide_encoding

BLOCK_BYTES = 1 << 19
_LONGEST_PART = 1 << 20  # of a line; no more is held, so that an endless line is refused early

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
    """A block that is the first part of a line, cut between two words."""


def text_blocks(text: str | bytes) -> Iterator[bytes]:
    """In parts, as from a file, so that no one step is too long for Ctrl-C."""
    if isinstance(text, str):
        parts = (text[at : at + BLOCK_BYTES] for at in range(0, len(text), BLOCK_BYTES))
        return _blocks((part.encode(errors="replace") for part in parts), wide=None)
    if isinstance(text, (bytes, bytearray)):
        return stream_blocks(BytesIO(text))
    raise InputError(f"text: found {describe(text)}, expected a str or bytes")


def stream_blocks(stream: BinaryIO) -> Iterator[bytes]:
    def reads(data: bytes) -> Iterator[bytes]:
        while data:
            yield data
            # A short read is the end. Asking again would make a terminal wait for a second Ctrl-D.
            data = stream.read(BLOCK_BYTES) if len(data) == BLOCK_BYTES else b""

    first = stream.read(BLOCK_BYTES)
    return _blocks(reads(first), wide_encoding(first))


def _transcoded(reads: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    for data in reads:
        yield decoder.decode(data).encode()
    yield decoder.decode(b"", final=True).encode()


def _blocks(reads: Iterable[bytes], wide: str | None) -> Iterator[bytes]:
    held: list[bytes] = []
    for data in _transcoded(reads, wide) if wide else reads:
        if sum(map(len, held)) >= _LONGEST_PART:
            part = b"".join(held)
            cut = max(map(part.rfind, b" \t,;")) + 1 or len(part)
            yield from _parts(_plain(part[:cut] + b"\n"))
            held = [part[cut:]]
        # A last CR may be half of a CRLF.
        cut = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        if cut:
            yield _plain(b"".join([*held, memoryview(data)[:cut]]))
            held.clear()
        held.append(data[cut:])
    if rest := b"".join(held).rstrip(b"\x1a"):  # the end mark of DOS tools
        yield _plain(rest + b"\n")


def _parts(block: bytes) -> list[bytes]:
    """Lines that end in U+2028 and the like are only now seen to be several."""
    last = block.rfind(b"\n", 0, -1) + 1
    if last == 0:
        return [Unfinished(block)]
    return [block[:last], Unfinished(block[last:])] if block[last:].strip() else [block[:last]]


def _plain(block: bytes) -> bytes:
    if b"\r" in block:
        block = b"\n".join(block.splitlines()) + b"\n"
    if not block.isascii():
        # A file that was pasted together may have lines in different encodings.
        parts = [block] if encoding_of(block) == "utf_8" else block.splitlines(keepends=True)
        text = "".join(map(decoded, parts))
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
        block = text.encode()
    return block
