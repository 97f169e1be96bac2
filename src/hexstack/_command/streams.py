"""Input files, standard output, and messages on standard error."""

from __future__ import annotations

import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, BinaryIO, TextIO, cast

from hexstack._common.checks import InputError
from hexstack._common.decode import stream_blocks
from hexstack._common.lines import Lines

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
_BY_LINES = 1  # as the `buffering` of `open`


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


def explained(error: OSError) -> str:
    """The place, if it is known, and the cause."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


@contextmanager
def errors_about(place: str) -> Iterator[None]:
    """The system's error for a failed read or write does not say which file it was for."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = place
        raise


class _ClosedPipe(OSError):
    """Whatever was reading our standard output has gone."""


class _Output:
    """Wraps standard output, so that its errors can be told from all others."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> _Output:
        return _Output(self._stream.buffer)

    def write(self, data: str | bytes) -> Any:
        return self._call(self._stream.write, data)

    def flush(self) -> None:
        self._call(self._stream.flush)

    def _call(self, method: Callable[..., Any], *arguments: object) -> Any:
        try:
            with errors_about("standard output"):
                return method(*arguments)
        except OSError as error:
            if error.errno in _CLOSED_PIPE:
                raise _ClosedPipe(error.errno, error.strerror, error.filename) from None
            raise


@contextmanager
def watched_output() -> Iterator[None]:
    """Every command runs inside this, and `closed_pipe_allowed` depends on it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.RawIOBase):
            # PYTHONUNBUFFERED gives a raw stream, which may write only a part and report no error.
            descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
            sys.stdout = open(descriptor, "w", _BY_LINES, encoding, closefd=False)  # noqa: SIM115
        sys.stdout.reconfigure(errors="backslashreplace")  # a file name may not fit the console
    with redirect_stdout(cast(TextIO, _Output(sys.stdout)) if sys.stdout else None):
        yield


@contextmanager
def closed_pipe_allowed() -> Iterator[None]:
    """A reader that has seen enough, such as `head`, is no error."""
    try:
        yield
    except _ClosedPipe:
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
    with errors_about("standard input" if path == "-" else path), open_input(path) as stream:
        lines = Lines(stream_blocks(stream))
        try:
            yield lines
        except InputError as error:
            note = f" ({lines.note()})" if lines.note() else ""
            raise InputError(f"{prefix}{error}{note}") from None
    if lines.note():
        tell(f"note: {prefix}{lines.note()}")
