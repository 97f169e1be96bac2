"""The temporary folder: it may be full, or have a path that a compiler cannot use."""

import errno
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SHARED_ON_WINDOWS = ("PUBLIC", "PROGRAMDATA")  # variables; every user may write in these folders


@contextmanager
def in_the_temporary_folder() -> Iterator[None]:
    """For code that writes nowhere else. A failed write does not say which file it was for."""
    try:
        yield
    except OSError as error:
        place = f"the temporary folder {tempfile.gettempdir()}"
        if error.errno not in NO_ROOM or error.filename == place:
            raise
        cause = f"{error.strerror}; make room, or set the variable TMPDIR to another folder"
        raise OSError(error.errno, cause, place) from None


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
