"""What may stand around the queries: labels above them, and labels and expected answers below.

The spiral's input is bare numbers, so any number in a label may be data. Headings such as "Input 2"
and dates are always skipped, and so are comments below the queries. Any other label is skipped only
if the input cannot also be read with that label's numbers in it.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable

from hexstack._common.checks import InputError, counted, describe
from hexstack._common.labels import is_comment, names_answers, names_input, numbers_in
from hexstack._common.lines import Line, Lines

from ._kernels import RESOURCES, kernels
from ._queries import bounds, look_up

_QUICK_TO_CHECK = 10**7


def plain_numbers(
    lines: Lines, most: int, highest: int, go_to: Callable[[int], None]
) -> array[int]:
    """The numbers of the next lines that a kernel can read. `go_to` moves `lines` past them."""
    lines.fill()
    most = min(most, len(lines.block))  # a count may be too large for C
    block = bytes(lines.block)  # a part of a long line is of a subclass, which no kernel takes
    packed, end = kernels().plain_numbers(block, lines.offset, most, highest)
    if packed:
        go_to(end)
    return array("q", packed)


def too_many_numbers(line: Line, value: object, count: int) -> InputError:
    return line.error(
        f"found {describe(value)}, expected the end after {counted(count, 'tile number')}"
    )


def refuse_data_in_labels(labels: list[tuple[Line, str]], below: int, answers: int) -> None:
    """Refuse a label whose number would also do as the count.

    Under "n = 3", the lines 2, 7, 9 are two queries after a label, or three after a count. `below`
    is how many numbers the input had, and `answers` how many more were skipped after it.
    """
    after_in_labels = 0  # how many numbers follow this one, in its own label and in later ones
    for line, label in reversed(labels):
        for after_on_line, number in enumerate(reversed(numbers_in(label))):
            # As in "input: 2 7 9", where the whole input is on the label's line.
            could_count_this_line = (
                number == after_on_line > 0 and f"{number} " in label and not is_comment(label)
            )
            # A count equals how many numbers follow it. Later labels and answers may be among them.
            could_count_the_rest = any(
                after + below <= number <= after + below + answers
                for after in (after_on_line, after_in_labels)
            )
            if could_count_this_line or could_count_the_rest:
                raise line.error(
                    f"found {describe(label)}, which may be a label or the count; "
                    "expected the count alone on its line, or a label with no number"
                )
            after_in_labels += 1


def _are_resources(numbers: list[int]) -> bool:
    return all(1 <= number <= 5 for number in numbers)


def _are_right(answers: bytearray, queries: array[int]) -> bool:
    least, greatest = bounds(memoryview(queries))
    return greatest <= _QUICK_TO_CHECK and answers == look_up(memoryview(queries), least, greatest)


def _are_inputs(numbers: bytearray) -> bool:
    """Whether they also read as counts, each with that many queries."""
    at = 0
    while at < len(numbers):
        at += 1 + numbers[at]
    return at == len(numbers)


def skip_the_rest(lines: Lines, queries: array[int], usual_blanks: int) -> int:
    """Skip what follows the last query, and say how many expected answers that was.

    Numbers there may also be queries that the count missed, or a second input. They are taken for
    answers only if there is one from 1 to 5 for each query, and they are set apart by a label or a
    blank line, or else are the right answers.
    """
    first = None  # the first line of numbers
    section = None  # "answers" or "input", if the latest label named one
    has_label = has_answers_label = False  # above the first line of numbers
    answers = bytearray()
    while line := lines.next():
        if (label := line.label()) is None:
            values = line.numbers("the end of the input")
            first = first or line
            are_too_many = len(answers) + len(values) > len(queries)
            if are_too_many or not _are_resources(values) or section == "input":
                raise too_many_numbers(first, first.values[0], len(queries))
            answers.extend(values)
            lines.skip(line)
            highest = max(RESOURCES)
            while more := plain_numbers(lines, len(queries) - len(answers), highest, lines.skip_to):
                answers.extend(more.tolist())
            continue
        numbers = [] if is_comment(label) else numbers_in(label)
        if numbers and not (names_answers(label) and _are_resources(numbers)):
            raise too_many_numbers(line, label, len(queries))
        lines.skip(line)
        if names_answers(label):
            section = "answers"
        elif names_input(label):
            section = "input"
        if first is None:
            has_label, has_answers_label = True, section == "answers"
    if first is None:
        return 0
    set_apart = has_label or first.blanks_before > usual_blanks
    if len(answers) < len(queries) or not (set_apart or _are_right(answers, queries)):
        raise too_many_numbers(first, answers[0], len(queries))
    if not has_answers_label and _are_inputs(answers):
        raise first.error(
            'found numbers that may be answers or a second input, expected "Output" above answers, '
            "and one input a file"
        )
    return len(answers)
