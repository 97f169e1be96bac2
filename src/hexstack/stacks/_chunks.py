"""Cuts a stream of packed games into chunks, and works on a few of them at a time."""

from __future__ import annotations

import os
from itertools import chain, islice

from .. import _kernels
from .._checks import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from concurrent.futures import Future
    from typing import TypeVar

    Result = TypeVar("Result")
    Poll = Callable[[], None] | None

# About 1,500 of the statement's largest games: enough to keep the vector lanes full.
CHUNK_BYTES = 1 << 18
_MOST_THREADS = 256


class _Abandoned(Exception):
    """Stops a worker whose result nobody waits for any more."""


def chunked(packed_games: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    length = 0
    for packed in packed_games:
        held.append(packed)
        length += len(packed)
        if length >= CHUNK_BYTES:
            yield b"".join(held)
            held, length = [], 0
    if held:
        yield b"".join(held)


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(workers: object) -> int:
    wanted = available_cores() if workers is None else whole(workers, "workers", 1)
    # The fallback holds the GIL, so more threads would only slow it.
    return min(wanted, _MOST_THREADS) if _kernels.BACKEND == "cython" else 1


def map_chunks(
    work: Callable[[bytes, Poll], Result], chunks: Iterator[bytes], threads: int
) -> Generator[Result, None, None]:
    """`work` on each chunk, in order. Close the iterator to stop the threads."""
    first = list(islice(chunks, 2 if threads > 1 else 0))
    if len(first) < 2:
        yield from (work(chunk, None) for chunk in chain(first, chunks))
        return

    from concurrent.futures import ThreadPoolExecutor

    def poll() -> None:
        if abandoned:
            raise _Abandoned

    abandoned = False
    pending: list[Future[Result]] = []
    pool = ThreadPoolExecutor(threads, "hexstack")
    try:
        for chunk in chain(first, chunks):
            pending.append(pool.submit(work, chunk, poll))
            if len(pending) > 2 * threads:
                yield wait_for(pending.pop(0))
        yield from map(wait_for, pending)
    finally:
        abandoned = True
        pool.shutdown(cancel_futures=True)


def wait_for(future: Future[Result]) -> Result:
    from concurrent.futures import wait

    while not future.done():
        wait([future], timeout=0.1)  # on Windows an endless wait ignores Ctrl-C
    return future.result()
