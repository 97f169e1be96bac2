"""Runs a solution on test cases, several at a time."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import tee
from typing import Generic

from hexstack._command.run.program import Runner
from hexstack._common.threads import Poll, available_cores, map_in_order

from .verdict import PLAIN, Case, Reading, Trial, Verdict

Progress = Callable[[float, str], None]  # takes the share that is done, and words for the activity
Tried = Mapping[Case, Trial[Case]]  # how each case went, in the order of the runs


@dataclass(frozen=True)
class Tester(Generic[Case]):
    runner: Runner
    text: Callable[[Case], str]
    answers: Callable[[Case], Sequence[int]]
    time_limit: float
    jobs: int
    reading: Reading = PLAIN

    def within(self, seconds: float) -> "Tester[Case]":
        return replace(self, time_limit=min(self.time_limit, seconds))

    def run(self, case: Case, poll: Poll = None) -> Trial[Case]:
        run = self.runner.run(self.text(case), self.time_limit, poll)
        return Trial(case, self.answers(case), run, self.reading)

    def trials(
        self, cases: Iterable[Case], known: Tried[Case] | None = None
    ) -> Generator[Trial[Case], None, None]:
        """In order. A `known` case is not run again. Closing this stops the runs under way."""

        def attempt(case: Case, poll: Poll) -> Trial[Case]:
            return known[case] if known and case in known else self.run(case, poll)

        return map_in_order(attempt, cases, self.jobs)

    def sure_trials(self, cases: Iterable[Case]) -> Generator[Trial[Case], None, None]:
        """As `trials`, but a timeout is run again alone. After a confirmed one, none is."""
        tester, is_confirmed = self, False
        while not is_confirmed:
            ahead, cases = tee(cases)  # `cases` stays at the first that has not been yielded
            with closing(tester.trials(ahead)) as trials:
                for trial, _ in zip(trials, cases, strict=False):
                    if trial.verdict is Verdict.TLE:
                        break
                    yield trial
                else:
                    return
            yield (trial := tester.run(trial.case))
            is_confirmed = trial.verdict is Verdict.TLE
            # Runs that crowd each other turn slow cases into timeouts.
            jobs = tester.jobs if is_confirmed else max(1, tester.jobs // 2)
            tester = replace(tester, jobs=min(jobs, available_cores()))
        yield from tester.trials(cases)


def ample_seconds(tried: Tried[Case]) -> float:
    """Far more than any finished run has taken. A run that takes longer probably hangs."""
    ended = (trial.run.seconds for trial in tried.values() if not trial.run.stopped)
    return 1 + 4 * max(ended, default=0)
