"""Work on a few items at a time, in order."""

from __future__ import annotations

import os
from itertools import chain, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from concurrent.futures import Future
    from typing import TypeVar

    Item = TypeVar("Item")
    Result = TypeVar("Result")
    Poll = Callable[[], None] | None


class _Abandoned(Exception):
    """Stops a worker whose result nobody waits for any more."""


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
        return

    from concurrent.futures import ThreadPoolExecutor

    def poll() -> None:
        if abandoned:
            raise _Abandoned

    abandoned = False
    pending: list[Future[Result]] = []
    pool = ThreadPoolExecutor(threads, "hexstack")
    try:
        for item in chain(first, items):
            pending.append(pool.submit(work, item, poll))
            while pending and (len(pending) > 2 * threads or pending[0].done()):
                yield _wait_for(pending.pop(0))
        yield from map(_wait_for, pending)
    finally:
        abandoned = True
        pool.shutdown(cancel_futures=True)


def _wait_for(future: Future[Result]) -> Result:
    from concurrent.futures import wait

    while not future.done():
        wait([future], timeout=0.1)  # on Windows an endless wait ignores Ctrl-C
    return future.result()
