"""A generator that Ctrl-C has stopped seems complete ever after. These say that they are not."""

from collections.abc import Generator, Iterator
from itertools import chain
from typing import Any, TypeVar

Item = TypeVar("Item")


class _Items(chain):  # type: ignore[type-arg]
    """A chain adds no call of Python to an item's cost."""

    close: Any


def unbroken(items: Iterator[Item], name: str) -> Iterator[Item]:
    """The items. If an exception stopped them, asking for more raises RuntimeError."""
    is_complete: list[bool] = []

    def to_the_end() -> Generator[Item, None, None]:
        yield from items
        is_complete.append(True)

    def refuse() -> None:
        if not is_complete:
            raise RuntimeError(f"this {name} was interrupted, and cannot go on; make a new one")

    def close() -> None:
        is_complete.append(True)
        whole.close()

    whole = to_the_end()
    result = _Items(whole, iter(refuse, None))
    result.close = close
    return result
