"""An iterator that cannot be mistaken for complete once Ctrl-C has stopped it.

A generator that an exception has stopped looks exhausted ever after. A script that caught the
exception and read on would take a part of the items for all of them.
"""

from collections.abc import Generator, Iterator
from itertools import chain
from typing import NoReturn, TypeVar

Item = TypeVar("Item")


class _Ending:
    """What follows the items: the usual end if they all came, and otherwise an error."""

    def __init__(self, name: str) -> None:
        self.name, self.is_expected = name, False

    def after(self, items: Iterator[Item]) -> Generator[Item, None, None]:
        yield from items
        self.is_expected = True  # an exception skips this line

    def __iter__(self) -> "_Ending":
        return self

    def __next__(self) -> NoReturn:
        if self.is_expected:
            raise StopIteration
        raise RuntimeError(f"this {self.name} was interrupted, and cannot go on; make a new one")


class Guarded(chain):  # type: ignore[type-arg]
    """The items, and then their _Ending. It subclasses `chain`, so that `next` runs in C."""

    _items: Generator[object, None, None]
    _ending: _Ending

    def __new__(cls, items: Iterator[object], name: str) -> "Guarded":
        ending = _Ending(name)
        watched = ending.after(items)
        guarded = super().__new__(cls, watched, ending)
        guarded._items, guarded._ending = watched, ending
        return guarded

    def close(self) -> None:
        self._ending.is_expected = True
        self._items.close()

    def __reduce__(self) -> NoReturn:
        """A copy would share its progress with the original."""
        raise TypeError(f"cannot copy or pickle a {self._ending.name}")
