"""A source file as its author saved it: any encoding, and code told from comments and strings."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .._base.decode import wide_encoding
from .languages import Language, language_of

# Python's own way to name an encoding, on the first or second line.
_COOKIE = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)")


class Literal(NamedTuple):
    start: int
    end: int
    value: str


@dataclass(frozen=True)
class Source:
    path: Path
    language: Language
    text: str
    encoding: str | None  # None for UTF-8, or for one that the file declares

    @cached_property
    def literals(self) -> list[Literal]:
        found = self.language.noise.finditer(self.text)
        return [
            Literal(*match.span(), _value(match["string"])) for match in found if match["string"]
        ]

    @cached_property
    def code(self) -> str:
        """The text with comments and strings blanked, so that every offset and line stays."""
        return self.language.noise.sub(lambda match: re.sub(".", " ", match[0]), self.text)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def code_line(self, line: int) -> str:
        return "".join(self.code.split("\n")[line - 1 : line])


def _value(literal: str) -> str:
    prefix, inner = re.split("[\"'`]", literal[:-1], maxsplit=1)
    return inner if "r" in prefix.lower() else inner.replace("\\\\", "\\")


def read_source(path: Path) -> Source:
    data = path.read_bytes()
    language = language_of(path)
    text, encoding = _decode(data)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff").rstrip("\x1a"))
    return Source(path, language, _COOKIE.sub(r"\1utf-8", text), encoding)


def _decode(data: bytes) -> tuple[str, str | None]:
    if wide := wide_encoding(data):
        return data.decode(wide, errors="replace"), wide[:6].upper()
    with suppress(UnicodeDecodeError):
        return data.decode(), None
    if cookie := _COOKIE.match(data.decode("latin-1")):
        with suppress(UnicodeError, LookupError):
            return data.decode(cookie[2]), None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode("cp949"), "CP949"
    return data.decode("cp1252", errors="replace"), "CP1252"
