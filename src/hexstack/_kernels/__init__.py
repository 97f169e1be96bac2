"""Chooses the backend. Kernels trust their arguments: the packages above check them."""

import os

__all__ = ["BACKEND", "intake", "spiral", "stacks"]

BACKEND = os.environ.get("HEXSTACK_BACKEND", "").strip().lower()
if BACKEND not in ("", "cython", "python"):
    raise ImportError(f"HEXSTACK_BACKEND: found {BACKEND!r}, expected 'cython' or 'python'")

if BACKEND != "python":
    try:
        from . import intake_c as intake
        from . import spiral_c as spiral
        from . import stacks_c as stacks
    except ImportError as error:
        if BACKEND == "cython":
            raise ImportError(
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
