"""Input files, messages on standard error, and pipes that close early."""

from __future__ import annotations

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TextIO

from hexstack._common.checks import InputError
from hexstack._common.decode import stream_blocks
from hexstack._common.lines import Lines


def tell(message: str) -> None:
    """A message that cannot be written must not cost the answers or the exit status."""
    try:
        if sys.stderr:
            print(f"hexstack: {message}", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Python flushes once more at exit, and would complain and change the exit status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_closed_pipe(error: OSError, windows: bool = os.name == "nt") -> bool:
    if windows and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


@contextmanager
def closed_pipe_allowed() -> Iterator[None]:
    """A reader that has seen enough, such as `head`, is no error."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(sys.stdout)


def need_output() -> None:
    """For commands whose result is what they print."""
    if not sys.stdout:
        raise InputError("found standard output closed, expected somewhere to print")


class _Waiting(io.RawIOBase):
    """Waits for data, even on a non-blocking pipe, where a pause would look like the end."""

    def __init__(self, descriptor: int) -> None:
        self._file = io.FileIO(descriptor, closefd=False)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while (count := self._file.readinto(buffer)) is None:
            time.sleep(0.005)  # `select` takes no pipes on Windows
        return count


def open_input(path: str) -> BinaryIO:
    if path != "-":
        return open(path, "rb")
    if not sys.stdin:
        raise InputError("found standard input closed, expected input or a FILE")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        tell(f"type or paste the input, then press {end}")
    return io.BufferedReader(_Waiting(sys.stdin.fileno()))


@contextmanager
def reading(path: str) -> Iterator[Lines]:
    """A file's lines, or standard input's for "-". Messages get the file's name."""
    prefix = "" if path == "-" else f"{path}: "
    with open_input(path) as stream:
        lines = Lines(stream_blocks(stream))
        try:
            yield lines
        except InputError as error:
            note = f" ({lines.note()})" if lines.note() else ""
            raise InputError(f"{prefix}{error}{note}") from None
    if lines.note():
        tell(f"note: {prefix}{lines.note()}")
