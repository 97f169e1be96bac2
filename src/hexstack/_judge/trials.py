"""Tries a solution on cases, several at a time, and gives each a verdict."""

from __future__ import annotations

import math
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import takewhile
from threading import Event
from typing import TYPE_CHECKING, Generic

from .._base.threads import _wait_for as wait_for
from .mistakes import Case
from .runner import TOO_LOUD, TOO_SLOW, Command, Run, run_once

if TYPE_CHECKING:
    from .problems import Problem


@dataclass(frozen=True)
class Trial(Generic[Case]):
    case: Case
    expected: Sequence[int]
    run: Run

    @property
    def tokens(self) -> list[str]:
        return self.run.stdout.removeprefix("\ufeff").split()

    def printed(self, answers: Sequence[int]) -> bool:
        clean_end = not (self.run.stopped or self.run.status)
        return clean_end and self.tokens == list(map(str, answers))

    @property
    def verdict(self) -> str:
        if self.run.stopped:
            return {TOO_SLOW: "TLE", TOO_LOUD: "WA"}.get(self.run.stopped, "RE")
        return "RE" if self.run.status else "AC" if self.printed(self.expected) else "WA"

    @property
    def cause(self) -> str:
        """What went wrong, to follow "The solution"."""
        status = self.run.status
        if self.run.stopped:
            return self.run.stopped
        if status < 0:
            return f"was killed by signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}" if status else "gave a wrong answer"


class Tester(Generic[Case]):
    def __init__(
        self, problem: Problem[Case], command: Command, time_limit: float, jobs: int
    ) -> None:
        self._problem, self._command, self._jobs = problem, command, jobs
        self.time_limit = time_limit
        self._tried: dict[Case, Trial[Case]] = {}

    def afresh(self, case: Case, cancelled: Event | None = None) -> Trial[Case]:
        run = run_once(self._command, self.time_limit, self._problem.text(case), cancelled)
        return Trial(case, self._problem.answers(case), run)

    def trials(self, cases: Iterable[Case]) -> Generator[Trial[Case], None, None]:
        """In order, and no case twice. Closing the generator stops what still runs."""
        cancelled = Event()
        pending: deque[Future[Trial[Case]]] = deque()

        def attempt(case: Case) -> Trial[Case]:
            return self._tried.get(case) or self.afresh(case, cancelled)

        def oldest() -> Trial[Case]:
            trial = wait_for(pending.popleft())
            self._tried[trial.case] = trial
            return trial

        pool = ThreadPoolExecutor(self._jobs)
        try:
            for case in cases:
                pending.append(pool.submit(attempt, case))
                while pending and (len(pending) > self._jobs or pending[0].done()):
                    yield oldest()
            while pending:
                yield oldest()
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


class Search(Generic[Case]):
    """A shrinker's view: the smallest failure so far, and a way to look for a smaller one."""

    def __init__(
        self,
        tester: Tester[Case],
        failure: Trial[Case],
        seconds: float,
        suspect: Callable[[Case], bool],
        progress: Callable[[float], None],
    ) -> None:
        self.best = failure
        self._tester, self._suspect, self._progress = tester, suspect, progress
        self._seconds, self._deadline = seconds, time.monotonic() + seconds

    def has_time(self) -> bool:
        left = self._deadline - time.monotonic()
        self._progress(1 - max(left, 0) / self._seconds)
        return left > 0

    def find(self, cases: Iterable[Case], most_runs: float = math.inf) -> Trial[Case] | None:
        """The first of `cases` that fails in the same way."""
        in_time = takewhile(lambda _: self.has_time(), cases)
        with closing(self._tester.trials(filter(self._suspect, in_time))) as trials:
            for runs, trial in enumerate(trials, 1):
                if trial.verdict == self.best.verdict:
                    return trial
                if runs >= most_runs:
                    break
        return None

    def improve(self, smaller: Iterable[Case], most_runs: float = math.inf) -> bool:
        found = self.find(smaller, most_runs)
        self.best = found or self.best
        return found is not None
