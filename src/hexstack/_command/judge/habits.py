"""Habits that fail a solution whatever its logic: extra output, a count of tests, an exit status.

Once a habit is known, a tester can overlook it, and so judge the answers that lie behind it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic, NamedTuple

from hexstack._command.run.process import Run

from .trials import Tester
from .verdict import PLAIN, Case, Reading, Trial, are_integers, tokens_of

_NUMBER = r"(-?[0-9]+)(?:\.0+)?"
_TEST_LABEL = r"(?im)^[^\w\n]*?(?:#\s*\d+|(?:case|test|tc)\s*#?\s*\d+)[\s:.)]+"
_TO_STDERR = "Print debugging text and prompts on standard error, which is not judged."
_ALONE = "Print the number alone."
_COUNT = (
    "The solution expects a count of tests on the first line, and this problem has no such line."
)
UNREADABLE = f"The output has other text, and no answer could be told from it. {_TO_STDERR}"


def _numbers(pattern: str, text: str, count: int) -> list[str]:
    return [found[1] for found in islice(re.finditer(pattern, text), count + 1)]


def _filled(lines: Iterable[str], count: int) -> list[str]:
    return list(islice(filter(str.strip, lines), count))


def _last_lines(run: Run, count: int) -> list[str]:
    return _filled(reversed(run.stdout.split("\n")), count)[::-1]


class _Form(NamedTuple):
    """Where in its output a solution may have put the answer."""

    words: Callable[[Run, int], list[str]]
    part: str = ""
    fault: str = ""
    advice: str = ""
    is_telling: bool = False  # whatever has this form in every run is the answer, right or not


_FORMS = [
    _Form(PLAIN.words),
    _Form(
        lambda run, count: tokens_of(re.sub(_TEST_LABEL, "", run.stdout), count + 1),
        "The answer",
        'it has a label, as in "#1 5"',
        _ALONE,
        is_telling=True,
    ),
    _Form(
        lambda run, count: tokens_of("\n".join(_last_lines(run, count)), count + 1),
        "The last line of the output",
        "more is printed before it",
        _TO_STDERR,
    ),
    _Form(
        lambda run, count: tokens_of("\n".join(_filled(run.stdout.split("\n"), count)), count + 1),
        "The first line of the output",
        "more is printed after the answer",
        f"Stop once it is printed. {_TO_STDERR}",
    ),
    _Form(
        lambda run, count: _numbers(r"(?m)^[ \t]*(-?[0-9]+)[ \t]*$", run.stdout, count),
        "The answer",
        "other lines are printed around it",
        _TO_STDERR,
        is_telling=True,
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
        _TO_STDERR,
    ),
    _Form(
        lambda run, count: tokens_of(" ".join(run.written.values()), count + 1),
        "The answer",
        "it is written to a file",
        "Print it on standard output.",
        is_telling=True,
    ),
]


@dataclass
class Habits(Generic[Case]):
    tester: Tester[Case]  # which overlooks them
    form: _Form
    is_counted: bool
    bad_end: str  # what the solution did after it had printed the right answer

    def notes(self, still_fails: bool) -> Iterator[str]:
        _, part, fault, advice, _ = self.form
        if self.is_counted:
            result = "it still fails" if still_fails else "its answer is right"
            yield f"{_COUNT} Given one, {result}."
        if fault and still_fails:
            yield f"{part} is not right on every case. Besides that, {fault}. {advice}"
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


def _form_of(trials: list[Trial[Case]], needs_proof: bool) -> _Form | None:
    """The form that is right most often, unless another is right as often and reads otherwise."""
    read = {form: [_answers(form, trial) for trial in trials] for form in _FORMS}
    right = {
        form: [
            t for t, answers in zip(trials, read[form], strict=True) if answers == list(t.expected)
        ]
        for form in _FORMS
    }
    most = max(map(len, right.values()))
    best = [form for form in _FORMS if len(right[form]) == most and any(read[form])]
    for readings in zip(*(read[form] for form in best), strict=True):
        if len({tuple(answers) for answers in readings if answers}) > 1:
            return None
    # Any number may be right by luck, but not several different ones.
    if best and len({tuple(trial.expected) for trial in right[best[0]]}) > 1:
        return best[0]
    is_told = not needs_proof and any(form.is_telling and all(read[form]) for form in best)
    return next(form for form in best if all(read[form])) if is_told else None


def _habits(
    tester: Tester[Case], failure: Trial[Case], others: Sequence[Case], is_counted: bool
) -> Habits[Case] | None:
    status = failure.run.status
    trials = [failure, *replace(tester, tried={}).trials(others)]
    ended = [t for t in trials if t.ended_well]
    form = _form_of(
        ended or [t for t in trials if t.run.status == status and not t.run.stopped],
        needs_proof=is_counted or not ended,
    )
    if form is None:
        return None
    ends_badly = not failure.ended_well and (not ended or _is_right(form, failure))
    if not (form.fault or ends_badly or is_counted):
        return None
    advice = ". It must exit with status 0" * (not failure.run.stopped)
    lenient = replace(tester, tried={}, reading=Reading(form.words, status * ends_badly))
    return Habits(lenient, form, is_counted, (failure.cause + advice) * ends_badly)


def find_habits(
    tester: Tester[Case], failure: Trial[Case], samples: Sequence[Case], more: Sequence[Case]
) -> Habits[Case] | None:
    if failure.run.stopped:  # other cases would take as long, so this one must do
        is_right = _is_right(_FORMS[0], failure)
        return Habits(tester, _FORMS[0], False, failure.cause) if is_right else None
    others = [*samples, *more]
    is_odd = failure.is_noisy or failure.run.written or (failure.tokens and failure.run.status)
    if is_odd and (habits := _habits(tester, failure, others, is_counted=False)):
        return habits
    if any(trial.passed for trial in tester.trials(samples)):
        return None
    counted = replace(tester, text=lambda case: f"1\n{tester.text(case)}", tried={})
    failure = counted.afresh(failure.case)
    has_output = not failure.run.stopped and (failure.tokens or failure.run.written)
    return _habits(counted, failure, others, is_counted=True) if has_output else None
