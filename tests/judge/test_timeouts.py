"""Which cases run after a timeout, how often, and with what limit."""

from collections import Counter

import pytest
from programs import edited
from runners import CountingRunner, ScriptRunner, judging, problem_named

from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.judge.verdict import Verdict
from hexstack._command.run.process import Run, Stop

CASES = {(n,): str(n) for n in range(1, 31)}


class Timed(ScriptRunner):
    """A spiral solution that says that it took `seconds(tile)`, without waiting."""

    def __init__(self, seconds, *edits):
        super().__init__(edited("spiral_dict.py", *edits))
        self._seconds = seconds

    def run(self, text, time_limit, poll=None):
        if (seconds := self._seconds(int(text.split()[1]))) > time_limit:
            return Run("", "", -9, time_limit, Stop.TOO_SLOW)
        return super().run(text, time_limit)._replace(seconds=seconds)


def graded(seconds):
    """The report, and how often each case ran under the whole limit."""
    runner = CountingRunner(Timed(seconds))
    report = judging("spiral", runner, 0).grade(CASES)
    return report, Counter(int(text.split()[1]) for text, limit in runner.limits if limit == 10)


@pytest.mark.parametrize("how", ["replay", "grade"])
def test_a_timeout_that_does_not_happen_alone_is_none(how):
    seen = set()

    class SlowAtFirst(ScriptRunner):
        def run(self, text, time_limit, poll=None):
            is_slow = text not in seen and int(text.split()[1]) % 4 == 1
            seen.add(text)
            return Run("", "", -9, 10, Stop.TOO_SLOW) if is_slow else super().run(text, 9)

    options = JudgeOptions(10, 3, 1, 0, 0)
    judge = Judge(
        problem_named("spiral"), SlowAtFirst(edited("spiral_dict.py")), options, lambda *_: None
    )
    report = getattr(judge, how)({(n,): str(n) for n in range(1, 12)})
    assert (report.verdict, report.score.passed, report.notes) == (Verdict.AC, 11, [])


def test_after_a_timeout_every_case_still_gets_the_whole_limit(capsys):
    hangs = range(2, 26)
    report, runs = graded(lambda n: 99 if n in hangs else 9 if n > 27 else 0)
    assert (report.verdict, report.score.passed, report.notes) == (Verdict.TLE, 6, [])
    assert runs == Counter([*range(1, 31), 2])  # only the first timeout runs twice
    assert capsys.readouterr().err.count("quicker with a lower -t") == 1


@pytest.mark.parametrize(("hangs", "passed"), [(3, 27), (4, 0)])
def test_grading_gives_up_only_if_the_first_four_cases_time_out(hangs, passed):
    report, runs = graded(lambda n: 99 if n <= hangs else 0)
    assert (report.score.passed, len(runs)) == (passed, 30 if passed else 4)
    assert ("first 4 cases all ran past the time limit" in report.in_brief) == (not passed)


def test_experiments_leave_a_slow_solution_the_time_that_it_needs():
    runner = Timed(lambda n: 1.5 if n == 500 else 4, ("laid[n]", "laid[n - (n >= 14)]"))
    report = judging("spiral", runner).judge({(500,): "mine"})
    assert report.failure.case == (14,)
