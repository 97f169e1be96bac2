"""Chooses whether many games are played in SIMD lanes, by the CPU and by HEXSTACK_VECTORS."""

import os
from functools import cache
from types import ModuleType

from hexstack._common.checks import InputError

from ._kernels import kernels


def vector_path() -> str:
    """The SIMD instructions that the current backend uses: "avx2", "neon" or "plain" for none."""
    wanted = os.environ.get("HEXSTACK_VECTORS", "").strip().lower()
    if wanted not in ("", "plain"):
        raise InputError(f"HEXSTACK_VECTORS: found {wanted!r}, expected 'plain' or nothing")
    path = wanted or kernels().usable_vectors()
    return path if path != "plain" and _lanes() else "plain"


def bulk_kernel() -> ModuleType:
    """The fastest module that has the `answers`, `outcomes` and `positions` of bulk_py.py."""
    return (vector_path() != "plain" and _lanes()) or kernels().bulk


@cache
def _lanes() -> ModuleType | None:
    """Call this only on a CPU that has the instructions for which the module was built."""
    try:
        from ._kernels import lanes_c  # type: ignore[attr-defined]
    except ImportError:  # the compiler could not build it
        return None
    return lanes_c  # type: ignore[no-any-return]
