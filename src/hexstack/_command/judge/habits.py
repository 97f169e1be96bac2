"""Habits: ways of reading and printing that fail a solution even if its logic is right.

Examples are debugging text in the output, reading a count of tests first, and an exit status other
than 0. Once a habit is known, a tester can overlook it and judge the answers alone.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic, NamedTuple

from hexstack._command.run.process import Run

from .problem import Problem, quick_cases
from .trials import Tester, Tried
from .verdict import PLAIN, Case, Reading, Trial, are_integers, tokens_of

_NUMBER = r"(-?[0-9]+)(?:\.0+)?"
_TEST_LABEL = r"(?im)^[^\w\n]*?(?:#\s*\d+|(?:case|test|tc)\s*#?\s*\d+)[\s:.)]+"
TO_STDERR = "Print debugging text and prompts on standard error, which is not judged."
_ALONE = "Print only the number."
_COUNT = "It expects a count of tests on the first line, but this problem has no such line."


def _numbers(pattern: str, text: str, count: int) -> list[str]:
    return [found[1] for found in islice(re.finditer(pattern, text), count + 1)]


def _first_nonblank(lines: Iterable[str], count: int) -> list[str]:
    return list(islice(filter(str.strip, lines), count))


def _last_lines(run: Run, count: int) -> list[str]:
    return _first_nonblank(reversed(run.stdout.split("\n")), count)[::-1]


class _Form(NamedTuple):
    """Where in its output a solution may have put the answer."""

    words: Callable[[Run, int], list[str]]
    part: str = ""  # for the note: where the answer is
    fault: str = ""  # for the note: what is wrong with this form; empty for the correct form
    advice: str = ""
    is_unmistakable: bool = False  # if every run has this form, these are the answers, right or not


_FORMS = [
    _Form(PLAIN.words),
    _Form(
        lambda run, count: tokens_of(re.sub(_TEST_LABEL, "", run.stdout), count + 1),
        "The answer",
        'it has a label, as in "#1 5"',
        _ALONE,
        is_unmistakable=True,
    ),
    _Form(
        lambda run, count: tokens_of("\n".join(_last_lines(run, count)), count + 1),
        "The last line of the output",
        "other lines are printed before it",
        TO_STDERR,
    ),
    _Form(
        lambda run, count: tokens_of(
            "\n".join(_first_nonblank(run.stdout.split("\n"), count)), count + 1
        ),
        "The first line of the output",
        "other lines are printed after it",
        f"Stop after printing the answer. {TO_STDERR}",
    ),
    _Form(
        lambda run, count: _numbers(r"(?m)^[ \t]*(-?[0-9]+)[ \t]*$", run.stdout, count),
        "The answer",
        "other lines are printed around it",
        TO_STDERR,
        is_unmistakable=True,
    ),
    _Form(
        lambda run, count: _numbers(_NUMBER, run.stdout, count),
        "The answer",
        "other characters are printed with it, such as a prompt or a label",
        _ALONE,
    ),
    _Form(
        lambda run, count: [
            n for line in _last_lines(run, count) for n in re.findall(_NUMBER, line)[-1:]
        ],
        "The last number printed",
        "text comes before it",
        TO_STDERR,
    ),
    _Form(
        lambda run, count: tokens_of(" ".join(run.written.values()), count + 1),
        "The answer",
        "it is written to a file",
        "Print it on standard output.",
        is_unmistakable=True,
    ),
]


@dataclass(frozen=True)
class Habits(Generic[Case]):
    tester: Tester[Case]  # which overlooks these habits
    form: _Form
    reads_a_count: bool
    bad_end: str  # what the solution did after printing the right answer, if that was wrong

    def notes(self, still_fails: bool) -> Iterator[str]:
        """`still_fails` says whether an answer is wrong with the habits overlooked."""
        _, part, fault, advice, _ = self.form
        if self.reads_a_count:
            result = "it still fails" if still_fails else "its answer is right"
            yield f"{_COUNT} When the judge adds that line, {result}. Do not read a count."
        if fault and still_fails:
            yield f"{part} is wrong on some cases. Also, {fault}. {advice}"
        elif fault:
            yield f"{part} is right, but {fault}. {advice}"
        if self.bad_end:
            start = "On some cases the" if still_fails else "The"
            yield f"{start} answer was right, but then the solution {self.bad_end}."


def _answers(form: _Form, trial: Trial[Case]) -> list[int] | None:
    words = form.words(trial.run, len(trial.expected))
    return (
        list(map(int, words)) if len(words) == len(trial.expected) and are_integers(words) else None
    )


def _is_right(form: _Form, trial: Trial[Case]) -> bool:
    return _answers(form, trial) == list(trial.expected)


def _form_of(trials: list[Trial[Case]], needs_right_answers: bool) -> _Form | None:
    """The form in which the answers are right most often, if the trials leave no doubt."""
    answers = {form: [_answers(form, trial) for trial in trials] for form in _FORMS}
    right = {form: [trial for trial in trials if _is_right(form, trial)] for form in _FORMS}
    most = max(map(len, right.values()))
    best = [form for form in _FORMS if len(right[form]) == most and any(answers[form])]
    for readings_of_a_trial in zip(*(answers[form] for form in best), strict=True):
        if len({tuple(reading) for reading in readings_of_a_trial if reading}) > 1:
            return None  # equally good forms disagree
    # One number may be right by luck, but not several different numbers.
    if best and len({tuple(trial.expected) for trial in right[best[0]]}) > 1:
        return best[0]
    in_every_run = [form for form in best if all(answers[form])]
    if not needs_right_answers and any(form.is_unmistakable for form in in_every_run):
        return in_every_run[0]
    return None


def _habits(
    tester: Tester[Case], failure: Trial[Case], others: Sequence[Case], reads_a_count: bool
) -> Habits[Case] | None:
    trials = [failure, *tester.trials(others)]
    ended_well = [trial for trial in trials if trial.ended_well]
    if ended_well:
        form = _form_of(ended_well, needs_right_answers=reads_a_count)
    else:
        alike = [t for t in trials if t.run.status == failure.run.status and not t.run.stopped]
        form = _form_of(alike, needs_right_answers=True)
    if form is None:
        return None

    # A bad exit status is a habit, and not a crash, if it always happens or follows a right answer.
    good_status, bad_end = 0, ""
    if not failure.ended_well and (not ended_well or _is_right(form, failure)):
        good_status = failure.run.status
        bad_end = f"{failure.how_it_failed}. It must exit with status 0"
    if not (form.fault or bad_end or reads_a_count):
        return None
    lenient = replace(tester, reading=Reading(form.words, good_status))
    return Habits(lenient, form, reads_a_count, bad_end)


def find_habits(
    problem: Problem[Case], tester: Tester[Case], failure: Trial[Case], tried: Tried[Case]
) -> Habits[Case] | None:
    """The solution is watched on a few quick cases. A habit must fit the earlier trials too."""
    samples = problem.samples()
    others = [*samples, *quick_cases(problem)]
    passed = [trial for trial in tried.values() if trial.passed]
    if failure.run.stopped:  # other cases would take as long, so this one must do
        is_right = _is_right(_FORMS[0], failure)
        return Habits(tester, _FORMS[0], False, failure.how_it_failed) if is_right else None
    is_odd = failure.is_noisy or failure.run.written or (failure.tokens and failure.run.status)
    if is_odd and (habits := _habits(tester, failure, others, reads_a_count=False)):
        return habits if all(_is_right(habits.form, trial) for trial in passed) else None
    if passed or any(trial.passed for trial in tester.trials(samples)):
        return None  # it reads the input as it is
    with_count = replace(tester, text=lambda case: f"1\n{tester.text(case)}")
    failure = with_count.run(failure.case)
    has_output = not failure.run.stopped and (failure.tokens or failure.run.written)
    return _habits(with_count, failure, others, reads_a_count=True) if has_output else None
