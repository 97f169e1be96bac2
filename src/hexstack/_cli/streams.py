"""Input files, and messages on standard error."""

from __future__ import annotations

import sys

from .._base.checks import InputError
from .._base.decode import stream_blocks
from .._base.lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def tell(message: str) -> None:
    if sys.stderr:
        print(f"hexstack: {message}", file=sys.stderr)


def open_input(path: str) -> BinaryIO:
    if path != "-":
        return open(path, "rb")
    if not sys.stdin:
        raise InputError("found standard input closed, expected input or a FILE")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        tell(f"type or paste the input, then press {end}")
    return open(sys.stdin.fileno(), "rb", closefd=False)


class Reading:
    """A file's lines, or standard input's for "-". Errors and the note get the file's name."""

    def __init__(self, path: str) -> None:
        self._prefix = "" if path == "-" else f"{path}: "
        self._stream = open_input(path)

    def __enter__(self) -> Lines:
        self._lines = Lines(stream_blocks(self._stream))
        return self._lines

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._stream.close()
        if error is None or isinstance(error, InputError):
            note = self._lines.note()
            if error:
                raise InputError(f"{self._prefix}{error}" + (f" ({note})" if note else ""))
            if note:
                tell(f"note: {self._prefix}{note}")
