"""Chooses the backend. Kernels trust their values: the packages above check them."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import dice_py as dice
    from . import ladder_py as ladder
    from . import lanes_c as lanes
    from . import runs_py as runs
    from . import stacks_py as stacks
    from . import text_c as text
    from . import values_c as values

__all__ = ["BACKEND", "dice", "ladder", "lanes", "runs", "stacks", "text", "values"]
TWINS = ("dice", "ladder", "runs", "stacks")
SHORTCUTS = ("lanes", "text", "values")  # None on the fallback: Python then does all their work

BACKEND = os.environ.get("HEXSTACK_BACKEND", "").strip().lower()
if BACKEND not in ("", "cython", "python"):
    raise ImportError(f"HEXSTACK_BACKEND: found {BACKEND!r}, expected 'cython' or 'python'")
if BACKEND != "python":
    try:
        from . import text_c  # noqa: F401 - they are built all or none

        BACKEND = "cython"
    except ImportError as error:
        if BACKEND == "cython":
            raise ImportError(
                "HEXSTACK_BACKEND=cython, but the compiled extension is missing; "
                "install hexstack again with a C compiler, or unset the variable"
            ) from error
        BACKEND = "python"


def __getattr__(name: str) -> object:
    """A kernel is loaded on first use, so that a run pays only for its own."""
    if name not in TWINS + SHORTCUTS:
        raise AttributeError(name)
    globals()[name] = kernel = load(name, BACKEND)
    return kernel


def load(name: str, backend: str) -> object:
    if backend == "python" and name in SHORTCUTS:
        return None
    path = f"{__name__}.{name}_{'c' if backend == 'cython' else 'py'}"
    __import__(path)
    return sys.modules[path]
