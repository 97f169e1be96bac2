"""Chooses the backend. Kernels trust their arguments: the packages above check them."""

import os
import sys

__all__ = ["BACKEND", "intake", "spiral", "stacks"]


def _refusal(message: str) -> BaseException:
    """An ImportError, but for the command, which is imported before it could catch one."""
    started = sys.orig_argv[-len(sys.argv)] if sys.argv[:1] == ["-m"] else "".join(sys.argv[:1])
    if os.path.basename(started) not in ("hexstack", "hexstack.exe"):
        return ImportError(message)
    print(f"hexstack: {message}", file=sys.stderr)
    return SystemExit(2)


BACKEND = os.environ.get("HEXSTACK_BACKEND", "").strip().lower()
if BACKEND not in ("", "cython", "python"):
    raise _refusal(f"HEXSTACK_BACKEND: found {BACKEND!r}, expected 'cython' or 'python'")

if BACKEND != "python":
    try:
        from . import intake_c as intake
        from . import spiral_c as spiral
        from . import stacks_c as stacks
    except ImportError as error:
        if BACKEND == "cython":
            raise _refusal(
                "HEXSTACK_BACKEND=cython, but the compiled extension is missing; "
                "install hexstack again with a C compiler, or unset the variable"
            ) from error
        BACKEND = "python"
    else:
        BACKEND = "cython"

if BACKEND == "python":
    from . import spiral_py as spiral  # type: ignore[no-redef]
    from . import stacks_py as stacks  # type: ignore[no-redef]

    # Only a shortcut past the Python checks, which then take every game.
    intake = None  # type: ignore[assignment]
