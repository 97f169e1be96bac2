"""Errors and checks, reading text, threads and files. It knows no problem."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def lazy_attributes(
    package: dict[str, Any], **modules: str
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """`__getattr__` and `__dir__` for a package that finds each name in the module given for it.

    Imports are put off because `typing` alone costs as much as starting Python.
    """

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        path = f"{package['__name__']}.{modules[name]}"
        __import__(path)
        module = sys.modules[path]
        package[name] = module if name == modules[name] else getattr(module, name)
        return package[name]

    return load, lambda: sorted({*package, *modules})
