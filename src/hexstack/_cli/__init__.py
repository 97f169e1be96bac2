"""The `hexstack` command: starts a subcommand, and turns failures into messages and exit codes."""

from __future__ import annotations

import gc
import os
import sys

from .._base.checks import InputError
from .._base.streams import closed_pipe_allowed, discard, tell
from .._problems import PROBLEMS

BAD_INPUT = 2
INTERRUPTED = 130


def is_starting() -> bool:
    """Whether this process is the command, which Python starts by importing the package."""
    started = sys.orig_argv[-len(sys.argv)] if sys.argv[:1] == ["-m"] else "".join(sys.argv[:1])
    return os.path.basename(started).removeprefix("-m") in ("hexstack", "hexstack.exe")


def main() -> int:
    if not sys.stderr:  # closed, which argparse in Python 3.10 does not survive
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    try:
        from .. import _kernels  # noqa: F401
    except ImportError as error:
        tell(str(error))
        return BAD_INPUT
    status = 0
    try:
        with closed_pipe_allowed():
            try:
                status = _dispatch(sys.argv[1:])
            except SystemExit as stop:  # from argparse
                status = int(stop.code or 0)
            print(end="", flush=True)
    except InputError as error:
        tell(str(error))
        return BAD_INPUT
    except OSError as error:
        place = error.filename or "standard input or output"
        tell(f"{place}: {error.strerror}" if error.strerror else str(error))
        return BAD_INPUT
    except MemoryError:
        tell("out of memory")
        return BAD_INPUT
    except KeyboardInterrupt:
        tell("interrupted")
        return INTERRUPTED
    finally:
        _flush_or_discard()
    return status


def _dispatch(arguments: list[str]) -> int:
    # A plain `solve` skips argparse, whose import takes about as long as starting Python.
    match arguments:
        case ["solve", problem, *files] if (
            problem in PROBLEMS and len(files) <= 1 and not any(f.startswith("-") for f in files)
        ):
            from .solve import solve

            gc.freeze()  # or Python sweeps all that it has imported, several times, as it exits
            return solve(PROBLEMS[problem], files[0] if files else "-")

    from .parser import run

    return run(arguments)


def _flush_or_discard() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            discard(stream)
