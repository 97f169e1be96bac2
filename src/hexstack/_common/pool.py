"""Threads that work through items, and give the results in order.

They are not those of `concurrent.futures`, which takes no work once the main script has ended, or
where a thread cannot start.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from threading import Event, Semaphore, Thread
from typing import Generic

from .threads import Item, Poll, Result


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


def map_in_threads(
    work: Callable[[Item, Poll], Result], items: Iterable[Item], most: int
) -> Generator[Result, None, None]:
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

    try:
        for item in items:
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
