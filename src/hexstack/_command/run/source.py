"""A source file as its author saved it: any encoding, and code told from comments and strings."""

import codecs
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hexstack._command.files import readable
from hexstack._common.encoding import encoding_of, wide_encoding

from .languages import BY_ENDING, Language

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
    def name(self) -> str:
        return readable(self.path.name)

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
    language = BY_ENDING[path.suffix.lower()]
    found = "utf_8" if data.isascii() and b"\0" not in data else wide_encoding(data)
    if not found:
        found = encoding_of(data := data.removeprefix(codecs.BOM_UTF8)) or "cp1252"
    text = data.decode(found, errors="replace").removeprefix("\ufeff").rstrip("\x1a")
    text = re.sub(r"\r\n?", "\n", text)
    is_noted = found != "utf_8" and not _COOKIE.match(text)
    name = found.upper().replace("_", "-")[:6] if is_noted else None
    return Source(path, language, _COOKIE.sub(r"\1utf-8", text), name)
