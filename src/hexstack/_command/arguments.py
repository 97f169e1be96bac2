"""Converters that check the values of command-line options."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import NamedTuple

from hexstack._common.checks import describe

_LONGEST_WAIT = 86_400


def integer(low: int, high: int | None = None) -> Callable[[str], int]:
    allowed = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"

    def convert(text: str) -> int:
        try:
            value = int(text)
            if value >= low and (high is None or value <= high):
                return value
        except ValueError:
            pass
        raise ArgumentTypeError(f"found {describe(text)}, expected an integer, {allowed}")

    return convert


def real(low: float, high: float, expected: str) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if low <= float(text) <= high:
                return float(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"found {describe(text)}, expected {expected}")

    return convert


def seconds(least: float) -> Callable[[str], float]:
    return real(least, _LONGEST_WAIT, f"seconds, from {least} to {_LONGEST_WAIT:,}")


class Option(NamedTuple):
    """An option of one problem. `usage` is as in "-n --size N", with the long flag last."""

    usage: str
    convert: Callable[[str], object]
    help: str


def bounded(usage: str, meaning: str, low: int, high: int) -> Option:
    return Option(usage, integer(low, high), f"{meaning}, {low:,} to {high:,}")
