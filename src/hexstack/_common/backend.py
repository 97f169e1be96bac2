"""Chooses between the compiled kernels and their Python twins."""

import os
from typing import TYPE_CHECKING

from . import integers_py as integers

__all__ = ["BACKEND", "integers"]

BACKEND = os.environ.get("HEXSTACK_BACKEND", "").strip().lower()
if BACKEND not in ("", "cython", "python"):
    raise ImportError(f"HEXSTACK_BACKEND: found {BACKEND!r}, expected 'cython' or 'python'")
if BACKEND != "python" and not TYPE_CHECKING:
    try:
        from . import integers_c as integers  # the kernels are built all or none

        BACKEND = "cython"
    except ImportError as error:
        if BACKEND == "cython":
            raise ImportError(
                "HEXSTACK_BACKEND=cython, but the compiled extension is missing; "
                "install hexstack again with a C compiler, or unset the variable"
            ) from error
        BACKEND = "python"
