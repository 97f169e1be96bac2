"""The `hexstack` command: starts a subcommand, and turns failures into messages and exit codes."""

from __future__ import annotations

import os
import sys

from hexstack._command.streams import closed_pipe_allowed, discard, explained, tell, watched_output
from hexstack._common.checks import InputError

from .options import BAD_INPUT
from .parser import run

INTERRUPTED = 130
_GIVE_VERDICTS = ("judge", "validate")


def main() -> int:
    if not sys.stderr:  # closed, which argparse in Python 3.10 does not survive
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    # The status if a closed pipe ends the command early. It must not pass for a verdict.
    status = BAD_INPUT if sys.argv[1:] and sys.argv[1] in _GIVE_VERDICTS else 0
    try:
        with watched_output(), closed_pipe_allowed():
            try:
                status = run(sys.argv[1:])
            except SystemExit as stop:  # from argparse
                status = int(stop.code or 0)
            print(end="", flush=True)
    except (InputError, ImportError) as error:
        tell(str(error))
        return BAD_INPUT
    except OSError as error:
        tell(explained(error))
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


def _flush_or_discard() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            discard(stream)
