"""A lack of room while a solution is built or started is the temporary folder's fault."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def in_the_temporary_folder() -> Iterator[None]:
    """For code that writes nowhere else. A failed write does not say which file it was for."""
    try:
        yield
    except OSError as error:
        place = f"the temporary folder {tempfile.gettempdir()}"
        if error.errno not in NO_ROOM or error.filename == place:
            raise
        cause = f"{error.strerror}; make room, or set the environment variable TMPDIR to another"
        raise OSError(error.errno, cause, place) from None
