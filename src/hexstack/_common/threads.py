"""Work on a few items at a time, in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Poll = Callable[[], None] | None


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[Item, Poll], Result], items: Iterable[Item], threads: int
) -> Generator[Result, None, None]:
    """`work` on each item. Close the iterator to stop the threads: `poll` then raises in them."""
    items = iter(items)
    first = list(islice(items, 2 if threads > 1 else 0))
    if len(first) < 2:
        yield from (work(item, None) for item in chain(first, items))
    else:
        from .pool import map_in_threads  # one answer needs no `threading`

        yield from map_in_threads(work, chain(first, items), threads)
