"""The temporary folder: it may be full, or have a path that a compiler cannot use."""

import errno
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexstack._command.streams import errors_about

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
USE_ANOTHER = "set the environment variable TMPDIR to another folder"
_SHARED_ON_WINDOWS = ("PUBLIC", "PROGRAMDATA")  # variables; every user may write in these folders


@contextmanager
def in_the_temporary_folder() -> Iterator[None]:
    """For code that writes nowhere else."""
    try:
        with errors_about(f"the temporary folder {tempfile.gettempdir()}"):
            yield
    except OSError as error:
        if error.errno in NO_ROOM:
            error.strerror = f"{os.strerror(error.errno)}; make room, or {USE_ANOTHER}"
        raise


def new_build_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        return tempfile.TemporaryDirectory(prefix="hexstack-", ignore_cleanup_errors=True)
    except OSError:
        raise OSError(f"no temporary folder can be written to; {USE_ANOTHER}") from None


@contextmanager
def for_a_compilers_files(build_folder: Path) -> Iterator[str]:
    """The TMP of a compiler that runs in `build_folder`. It is removed even after Ctrl-C.

    Windows expands "." to the full path, which has the user's name. MinGW needs that in ASCII.
    """
    elsewhere = None if str(build_folder).isascii() else _new_ascii_folder()
    try:
        yield elsewhere or "."
    finally:
        if elsewhere:
            shutil.rmtree(elsewhere, ignore_errors=True)


def _new_ascii_folder() -> str | None:
    for shared in filter(None, map(os.environ.get, _SHARED_ON_WINDOWS)):
        # Not `mkdtemp`, which on Windows tries without end in a folder that it may not write in.
        folder = os.path.join(shared, f"hexstack-{uuid.uuid4().hex}")
        if folder.isascii():
            with suppress(OSError):
                os.mkdir(folder, 0o700)
                return folder
    return None
