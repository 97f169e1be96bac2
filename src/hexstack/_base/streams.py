"""Input files, messages on standard error, and pipes that close early."""

from __future__ import annotations

import errno
import io
import os
import sys

from .checks import InputError
from .decode import stream_blocks
from .lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, TextIO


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


def is_closed_pipe(error: BaseException | None, windows: bool = os.name == "nt") -> bool:
    if windows and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


class closed_pipe_allowed:
    """A reader that has seen enough, such as `head`, is no error."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if is_closed := is_closed_pipe(error):
            discard(sys.stdout)
        return is_closed


def need_output() -> None:
    """For commands whose result is what they print."""
    if not sys.stdout:
        raise InputError("found standard output closed, expected somewhere to print")


def expanded(paths: list[str]) -> list[str]:
    """Windows shells leave `*.in` to the program. A name that matches nothing stays as it is."""
    from glob import escape, glob

    def matches(path: str) -> list[str]:
        pattern = escape(path).replace("[*]", "*").replace("[?]", "?")
        return [] if os.path.lexists(path) else sorted(glob(pattern))

    return [match for path in paths for match in matches(path) or [path]]


class _Waiting(io.RawIOBase):
    """Waits for data, also on a pipe that its writer left non-blocking, where a pause is no end."""

    def __init__(self, descriptor: int) -> None:
        self._file = io.FileIO(descriptor, closefd=False)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while (count := self._file.readinto(buffer)) is None:
            import time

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
