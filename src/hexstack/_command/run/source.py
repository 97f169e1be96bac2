"""A source file as its author saved it: any encoding, and code told from comments and strings."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from tokenize import detect_encoding
from typing import NamedTuple

from hexstack._command.files import readable
from hexstack._common.encoding import encoding_of, is_plain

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


def _declared(data: bytes) -> str | None:
    """The encoding in a `coding` line, as Python reads it, if the file really is saved so."""
    with suppress(SyntaxError, LookupError, UnicodeError):
        encoding, _ = detect_encoding(BytesIO(data).readline)
        return encoding if _COOKIE.match(data.decode(encoding)) else None
    return None


def read_source(path: Path) -> Source:
    data = path.read_bytes()
    language = BY_ENDING[path.suffix.lower()]
    declared = _declared(data) if path.suffix.lower() == ".py" else None
    found = declared or ("utf_8" if is_plain(data) else encoding_of(data))
    text = data.decode(found, errors="replace").removeprefix("\ufeff").rstrip("\x1a")
    text = re.sub(r"\r\n?", "\n", text)
    name = None if declared or found == "utf_8" else found.upper().replace("_", "-")[:6]
    return Source(path, language, _COOKIE.sub(r"\1utf-8", text), name)
