"""Pickles name a class by its public path, so that they still open if a private module moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


class _PublicClass:
    """Stands for a class, and comes out of a pickle as that class."""

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __call__(self, *arguments: object) -> object:
        return self._kind(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        from pkgutil import resolve_name  # slow to import, and few scripts pickle

        package = self._kind.__module__.rpartition(".")[0]
        return resolve_name, (f"{package}:{self._kind.__name__}",)


_STAND_INS: dict[type, _PublicClass] = {}  # one each, so that a pickle names a class once


def by_public_name(value: object, *arguments: object) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    """What `__reduce__` returns for a value that its class makes from `arguments`."""
    kind = type(value)
    is_ours = kind.__module__.startswith("hexstack.")
    return _STAND_INS.setdefault(kind, _PublicClass(kind)) if is_ours else kind, arguments
