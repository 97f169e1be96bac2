"""Reads a source file in any encoding, and tells its code from its comments and strings."""

import codecs
import re
import tokenize
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hexstack._command.files import readable
from hexstack._common.encoding import decoded, encoding_of, is_plain

from .languages import BY_ENDING, Language
from .recipe import CompileError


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


def _coding_line(data: bytes) -> tuple[str | None, int]:
    """The encoding that a Python file names, and the number of that line.

    The encoding is "utf-8" if the file names none, and None if Python does not know the name.
    """
    # `detect_encoding` refuses lines that are not UTF-8, and those are for `encoding_of` to read.
    lines = re.sub(rb"[^\t-~]", b"?", data.removeprefix(codecs.BOM_UTF8)).splitlines()[:2]
    unread = iter(lines)
    try:
        encoding, _ = tokenize.detect_encoding(unread.__next__)
    except (SyntaxError, LookupError, ValueError):
        encoding = None
    return encoding, len(lines) - len(list(unread))


def _declared_encoding(data: bytes, name: str) -> str | None:
    """The encoding in a Python file's `coding` line, if the file really is saved in it."""
    encoding, line = _coding_line(data)
    if not (encoding and _keeps_ascii(encoding)):
        raise CompileError(
            f'File "{name}", line {line}\nSyntaxError: a source file cannot have the encoding '
            "that this line names. Remove the line, and save the file as UTF-8.",
            "\n".join(map(decoded, data.splitlines()[:line])),
            name,
        )
    if encoding == "utf-8" or data.startswith(codecs.BOM_UTF8):
        return None
    try:
        data.decode(encoding)
    except ValueError:
        return None
    return encoding


def _keeps_ascii(encoding: str) -> bool:
    """Python's codecs include some that do not, such as "hex", "idna" and "utf-16"."""
    try:
        return b"# coding: a\n".decode(encoding, errors="replace") == "# coding: a\n"
    except (LookupError, ValueError):
        return False


def _declaring_utf8(text: str) -> str:
    """The copy that runs is saved as UTF-8, so its `coding` line must name no other encoding."""
    encoding, line = _coding_line(text.encode())
    lines = text.split("\n")
    if encoding != "utf-8":
        lines[line - 1] = "# coding: utf-8"
    return "\n".join(lines)


def read_source(path: Path) -> Source:
    data, name = path.read_bytes(), readable(path.name)
    language = BY_ENDING.get(path.suffix) or BY_ENDING[path.suffix.lower()]
    is_python = language is BY_ENDING[".py"]
    declared = _declared_encoding(data, name) if is_python else None
    found = declared or ("utf_8" if is_plain(data) else encoding_of(data))
    text = data.decode(found, errors="replace").removeprefix("\ufeff").rstrip("\x1a")
    if re.search("[\ud800-\udfff]", text):  # "utf-7" and "unicode_escape" can give these
        raise CompileError(f"SyntaxError: read as {found}, {name} has an invalid character")
    text = re.sub(r"\r\n?", "\n", text)
    guessed = None if declared or found == "utf_8" else found.upper().replace("_", "-")[:6]
    return Source(path, language, _declaring_utf8(text) if is_python else text, guessed)
