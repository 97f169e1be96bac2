"""Threads that work through a few items at a time, and give the results in order.

`concurrent.futures` would not do here. It takes no work once the main script has ended, and it
fails where the system lets no thread start.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextvars import copy_context
from itertools import chain, islice
from threading import Event, Semaphore, Thread
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Poll = Callable[[], None] | None


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[Item, Poll], Result],
    items: Iterable[Item],
    threads: int,
    caller_works: bool = False,
) -> Generator[Result, None, None]:
    """Call `work(item, poll)` for each item. Once the iterator is closed, `poll` raises.

    With `caller_works`, the calling thread is one of the workers. A short job then ends sooner,
    but a result may wait while the caller is busy with a later item.
    """
    items = iter(items)
    first = list(islice(items, 2 if threads > 1 else 0))
    if len(first) < 2:
        yield from (work(item, None) for item in chain(first, items))
    else:
        yield from _map_in_threads(work, chain(first, items), threads, caller_works)


class _Abandoned(Exception):
    """Stops a worker whose result nobody waits for any more."""


class _Job(Generic[Item, Result]):
    def __init__(self, work: Callable[[Item, Poll], Result], item: Item) -> None:
        self._work, self._item = work, item
        self._error: BaseException | None = None
        self.done = Event()

    def run(self, poll: Poll) -> None:
        try:
            self._result = self._work(self._item, poll)
        except BaseException as error:
            if not poll:  # only the caller's thread has no poll, and there it may be Ctrl-C
                raise
            self._error = error
        self.done.set()

    def result(self) -> Result:
        while not self.done.wait(0.1):  # on Windows an endless wait ignores Ctrl-C
            pass
        if self._error:
            raise self._error
        return self._result


def _map_in_threads(
    work: Callable[[Item, Poll], Result], items: Iterable[Item], most: int, caller_works: bool
) -> Generator[Result, None, None]:
    unstarted: deque[_Job[Item, Result]] = deque()
    undelivered: deque[_Job[Item, Result]] = deque()
    workers: list[Thread] = []
    ready, abandoned = Semaphore(0), Event()

    def poll() -> None:
        if abandoned.is_set():
            raise _Abandoned

    def serve() -> None:
        while ready.acquire() and not abandoned.is_set():
            unstarted.popleft().run(poll)

    def next_result() -> Result:
        while (caller_works or not workers) and not undelivered[0].done.is_set():
            if not ready.acquire(blocking=False):
                break
            unstarted.popleft().run(None)
        return undelivered.popleft().result()

    try:
        for item in items:
            if len(workers) < most - int(caller_works):
                try:
                    # A copy of the caller's context gives the worker the caller's backend.
                    run = copy_context().run
                    worker = Thread(target=run, args=[serve], name="hexstack", daemon=True)
                    worker.start()
                    workers.append(worker)
                except RuntimeError:  # the system allows no more
                    most = len(workers)
            undelivered.append(_Job(work, item))
            unstarted.append(undelivered[-1])
            ready.release()
            # Waiting here keeps a long iterable from being read far ahead of the work.
            while undelivered and (len(undelivered) > 2 * most or undelivered[0].done.is_set()):
                yield next_result()
        while undelivered:
            yield next_result()
    finally:
        abandoned.set()
        ready.release(len(workers) + 1)  # Ctrl-C may have come before a worker was listed
        for worker in workers:
            worker.join()
