"""Work on a few items at a time, in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from threading import Event, Semaphore, Thread
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Poll = Callable[[], None] | None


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
            self._error = error
        self.done.set()

    def result(self) -> Result:
        while not self.done.wait(0.1):  # on Windows an endless wait ignores Ctrl-C
            pass
        if self._error:
            raise self._error
        return self._result


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[Item, Poll], Result], items: Iterable[Item], threads: int
) -> Generator[Result, None, None]:
    """`work` on each item. Close the iterator to stop the threads: `poll` then raises in them.

    The threads are its own, since `concurrent.futures` takes no work once the main script has
    ended, or where a thread cannot start.
    """
    waiting: deque[_Job[Item, Result]] = deque()
    pending: deque[_Job[Item, Result]] = deque()
    workers: list[Thread] = []
    ready, abandoned = Semaphore(0), Event()

    def poll() -> None:
        if abandoned.is_set():
            raise _Abandoned

    def serve() -> None:
        while ready.acquire() and not abandoned.is_set():
            waiting.popleft().run(poll)

    items = iter(items)
    first = list(islice(items, 2 if threads > 1 else 0))
    most = threads if len(first) == 2 else 0
    try:
        for item in chain(first, items):
            if len(workers) < most:
                try:
                    (worker := Thread(target=serve, name="hexstack", daemon=True)).start()
                    workers.append(worker)
                except RuntimeError:  # the system allows no more
                    most = len(workers)
            if not workers:
                yield work(item, None)
                continue
            pending.append(_Job(work, item))
            waiting.append(pending[-1])
            ready.release()
            while pending and (len(pending) > 2 * most or pending[0].done.is_set()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        abandoned.set()
        ready.release(len(workers) + 1)  # Ctrl-C may have kept one off the list
        for worker in workers:
            worker.join()
