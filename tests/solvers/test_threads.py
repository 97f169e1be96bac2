import threading
from itertools import count, islice

import pytest

from hexstack import current_backend, use_backend
from hexstack._common import threads


@pytest.mark.parametrize("caller_works", [False, True])
def test_items_are_read_only_a_few_ahead_of_the_results(caller_works):
    """The first item is held up until reading has gone too far, or plainly will not."""
    read, too_far = [], threading.Event()

    def items():
        for item in range(100):
            read.append(item)
            if item == 20:
                too_far.set()
            yield item

    def work(item, poll):
        return item or too_far.wait(0.3)

    results = threads.map_in_order(work, items(), 3, caller_works)
    assert (next(results), len(read)) == (False, 7)
    assert list(results) == list(range(1, 100))


def test_workers_use_the_callers_backend():
    with use_backend("python"):
        assert set(threads.map_in_order(lambda *_: current_backend(), range(9), 3)) == {"python"}


def test_the_caller_does_the_work_where_no_thread_can_start(monkeypatch):
    def refuse(_):
        raise RuntimeError

    monkeypatch.setattr(threads.Thread, "start", refuse)
    assert list(islice(threads.map_in_order(lambda n, _: -n, count(), 3), 4)) == [0, -1, -2, -3]
