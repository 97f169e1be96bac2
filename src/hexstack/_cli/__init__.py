"""The `hexstack` command: starts a subcommand, and turns failures into messages and exit codes."""

from __future__ import annotations

import os
import sys

from .._base.checks import InputError
from .._problems import PROBLEMS
from .streams import tell

BAD_INPUT = 2
INTERRUPTED = 130


def is_starting() -> bool:
    """Whether this process is the command, which Python starts by importing the package."""
    started = sys.orig_argv[-len(sys.argv)] if sys.argv[:1] == ["-m"] else "".join(sys.argv[:1])
    return os.path.basename(started).removeprefix("-m") in ("hexstack", "hexstack.exe")


def main() -> int:
    try:
        from .. import _kernels  # noqa: F401
    except ImportError as error:
        tell(str(error))
        return BAD_INPUT
    status = 0
    try:
        status = _dispatch(sys.argv[1:])
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        tell(str(error))
        return BAD_INPUT
    except BrokenPipeError:
        _discard_output()
    except OSError as error:
        tell(
            f"{error.filename}: {error.strerror}"
            if error.filename
            else error.strerror or str(error)
        )
        _discard_output()
        return BAD_INPUT
    except MemoryError:
        tell("out of memory")
        return BAD_INPUT
    except KeyboardInterrupt:
        tell("interrupted")
        return INTERRUPTED
    return status


def _dispatch(arguments: list[str]) -> int:
    # A plain `solve` skips argparse, whose import takes about as long as starting Python.
    match arguments:
        case ["solve", problem, *files] if (
            problem in PROBLEMS and len(files) <= 1 and not any(f.startswith("-") for f in files)
        ):
            from .solve import solve

            return solve(PROBLEMS[problem], files[0] if files else "-")

    from .parser import run

    return run(arguments)


def _discard_output() -> None:
    """Python flushes once more at exit, and would complain again."""
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
