"""Failures in which the answer is there: extra output, a count of tests, or a bad exit status."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from hexstack._command.run.process import Run

from .trials import Tester
from .verdict import Case, Trial, tokens_of

_NUMBER = r"-?[0-9]+(?:\.0+)?"
_TEST_LABEL = re.compile(r"(?im)^\W*?(?:#\s*\d+|(?:case|test|tc)\s*#?\s*\d+)[\s:.)]+")
_COUNT_NOTE = (
    "The solution expects a count of tests on the first line, and this problem has no such line. "
    "Given one, its answer is right."
)
_TO_STDERR = "Print debugging text and prompts on standard error, which is not judged."

Reading = Callable[[Run, int], list[str]]  # the words taken for so many answers


def _lines(run: Run) -> list[str]:
    return [line for line in run.stdout.split("\n") if tokens_of(line)]


def _numbers(text: str) -> list[str]:
    return [number.partition(".")[0] for number in re.findall(_NUMBER, text)]


# The first that finds the right answers on every case tried says what is wrong with the output.
_READINGS: list[tuple[Reading, str]] = [
    (lambda run, _: tokens_of(run.stdout), ""),
    (
        lambda run, _: tokens_of(_TEST_LABEL.sub("", run.stdout)),
        'The answer is right, but it has a label, as in "#1 5". Print the number alone.',
    ),
    (
        lambda run, count: tokens_of("\n".join(_lines(run)[-count:])),
        f"The last line of the output is right, but more is printed before it. {_TO_STDERR}",
    ),
    (
        lambda run, count: tokens_of("\n".join(_lines(run)[:count])),
        "The first line of the output is right, but more is printed after the answer. "
        f"Stop once it is printed. {_TO_STDERR}",
    ),
    (
        lambda run, _: [
            line.strip() for line in _lines(run) if re.fullmatch(_NUMBER, line.strip())
        ],
        f"The answer is right, but other lines are printed around it. {_TO_STDERR}",
    ),
    (
        lambda run, _: _numbers(run.stdout),
        "The answer is right, but other characters are printed with it, such as a prompt or a "
        "label. Print the number alone.",
    ),
    (
        lambda run, count: [n for line in _lines(run)[-count:] for n in _numbers(line)[-1:]],
        f"The last number printed is the right answer, but text comes before it. {_TO_STDERR}",
    ),
    (
        lambda run, _: tokens_of(" ".join(run.written.values())),
        "The answer is right, but it is written to a file. Print it on standard output.",
    ),
]


def _finds(reading: Reading, trial: Trial[Case]) -> bool:
    return reading(trial.run, len(trial.expected)) == list(map(str, trial.expected))


def _notes(tester: Tester[Case], failure: Trial[Case], others: Sequence[Case]) -> list[str] | None:
    """None unless one way of reading the output finds the answer, here and on other cases."""
    readings = [(reading, note) for reading, note in _READINGS if _finds(reading, failure)]
    if not readings:
        return None
    # A wrong solution may print the right number by luck, but not on several cases.
    trials = [] if failure.run.stopped else list(tester.trials(others))
    fitting = (note for reading, note in readings if all(_finds(reading, t) for t in trials))
    if (note := next(fitting, None)) is None:
        return None
    notes = [note] if note else []
    if failure.run.status or failure.run.stopped:
        advice = "" if failure.run.stopped else " It must exit with status 0."
        notes.append(f"The answer was right, but then the solution {failure.cause}.{advice}")
    return notes


def habit_notes(tester: Tester[Case], failure: Trial[Case], others: Sequence[Case]) -> list[str]:
    """Sentences that explain the whole failure, or none."""
    if notes := _notes(tester, failure, others):
        return notes
    if any(trial.passed for trial in tester.trials(others)):
        return []
    counted = replace(tester, text=lambda case: f"1\n{tester.text(case)}", tried={})
    notes = _notes(counted, counted.afresh(failure.case), others)
    return [] if notes is None else [_COUNT_NOTE, *notes]
