"""Reads a source file in any encoding, and tells its code from its comments and strings."""

import codecs
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hexstack._command.files import readable
from hexstack._common.encoding import encoding_of, is_plain

from .languages import BY_ENDING, Language
from .recipe import CompileError

# Python's own way to name an encoding, on line 1, or on line 2 after a comment or a blank line.
_COOKIE = re.compile(r"\A((?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)", re.ASCII)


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
        found = self.language.comments_and_strings.finditer(self.text)
        return [
            Literal(*match.span(), _value(match["string"])) for match in found if match["string"]
        ]

    @cached_property
    def code(self) -> str:
        """The text with comments and strings blanked, so that every offset and line stays."""
        return self.language.comments_and_strings.sub(
            lambda match: re.sub(".", " ", match[0]), self.text
        )

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def code_line(self, line: int) -> str:
        return "".join(self.code.split("\n")[line - 1 : line])


def _value(literal: str) -> str:
    prefix, inner = re.split("[\"'`]", literal[:-1], maxsplit=1)
    return inner if "r" in prefix.lower() else inner.replace("\\\\", "\\")


def _declared_encoding(data: bytes, name: str) -> str | None:
    """The encoding in a Python file's `coding` line, if the file really is saved in it."""
    start = re.sub(r"\r\n?", "\n", data.removeprefix(codecs.BOM_UTF8).decode("latin-1"))
    if not (cookie := _COOKIE.match(start)):
        return None
    # Python takes Emacs's names too, such as "utf-8-unix".
    encoding = re.sub(r"(?i)^(utf[-_]8|latin[-_]1|iso[-_]8859[-_]1)[-_].*", r"\1", cookie[2])
    try:  # "hex", "idna" and "utf-16" are among the codecs that fail this
        is_usable = b"# coding: a\n".decode(encoding, errors="replace") == "# coding: a\n"
    except (LookupError, ValueError):
        is_usable = False
    if not is_usable:
        line = cookie[0].count("\n") + 1
        raise CompileError(
            f'File "{name}", line {line}\nSyntaxError: a source file cannot have the encoding '
            f"{cookie[2]!a}. Remove the coding line, and save the file as UTF-8.",
            start,
            name,
        )
    try:
        data.decode(encoding)
    except ValueError:
        return None
    has_utf8_mark = data.startswith(codecs.BOM_UTF8)
    return "utf_8" if has_utf8_mark else encoding


def read_source(path: Path) -> Source:
    data, name = path.read_bytes(), readable(path.name)
    language = BY_ENDING[path.suffix.lower()]
    declared = _declared_encoding(data, name) if path.suffix.lower() == ".py" else None
    found = declared or ("utf_8" if is_plain(data) else encoding_of(data))
    text = data.decode(found, errors="replace").removeprefix("\ufeff").rstrip("\x1a")
    if re.search("[\ud800-\udfff]", text):  # "utf-7" and "unicode_escape" can give these
        raise CompileError(f"SyntaxError: read as {found}, {name} has an invalid character")
    text = re.sub(r"\r\n?", "\n", text)
    guessed = None if declared or found == "utf_8" else found.upper().replace("_", "-")[:6]
    return Source(path, language, _COOKIE.sub(r"\1utf-8", text), guessed)
