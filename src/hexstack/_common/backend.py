"""Chooses between the compiled kernels and their Python twins."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from .checks import InputError, describe

_NAMES = ("cython", "python")


def _require_extension() -> None:
    try:
        from . import integers_c  # type: ignore[attr-defined]  # noqa: F401
    except ImportError as error:  # the kernels are built all or none
        raise ImportError(
            "the compiled extension is missing; with a C compiler, install hexstack again by "
            "`pip install --force-reinstall --no-cache-dir` or `uv pip install --reinstall "
            "--no-cache`, so that the build without it is not used again"
        ) from error


@contextmanager
def loading_compiled_kernels() -> Iterator[None]:
    """A virus scanner, for example, may block or remove one module and leave the others."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"the compiled module {error.name} cannot be loaded ({error}); install hexstack again, "
            "or set HEXSTACK_BACKEND=python to use the slower fallback",
            name=error.name,
        ) from error


def _default(wanted: str) -> str:
    if wanted not in ("", *_NAMES):
        raise ImportError(f"HEXSTACK_BACKEND: found {wanted!r}, expected 'cython' or 'python'")
    if wanted != "python":
        try:
            _require_extension()
        except ImportError as error:
            if not wanted:
                return "python"
            raise ImportError(f"HEXSTACK_BACKEND=cython, but {error}") from error.__cause__
    return wanted or "cython"


BACKEND = _default(os.environ.get("HEXSTACK_BACKEND", "").strip().lower())
_chosen = ContextVar("hexstack backend", default=BACKEND)
backend_in_use = _chosen.get


def current_backend() -> str:
    """The backend that a call made here would use: `BACKEND`, unless `use_backend` chose one.

    >>> with use_backend("python"):
    ...     current_backend()
    'python'
    """
    return backend_in_use()


@contextmanager
def use_backend(name: Literal["cython", "python"]) -> Iterator[None]:
    """Inside the `with` block, this thread or task uses that backend in place of `BACKEND`.

    A Simulation, trace or stream keeps the backend that it was made with. Do not `yield` inside
    the block: the choice would then hold for the generator's caller too.

    Args:
        name: "cython", or "python" for the fallback.

    Raises:
        InputError: `name` is neither.
        ImportError: it is "cython", and the compiled extension is missing.

    >>> with use_backend("python"):
    ...     spiral.tile(100)
    5
    """
    if not isinstance(name, str) or name not in _NAMES:
        raise InputError(f"backend: found {describe(name)}, expected 'cython' or 'python'")
    if name == "cython":
        _require_extension()
    token = _chosen.set(name)
    try:
        yield
    finally:
        _chosen.reset(token)
