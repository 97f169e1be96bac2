"""Argument types, and the options that several commands share."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from .._base.checks import InputError, describe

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


def _turns(text: str) -> int | None:
    try:
        return None if text.lower() == "none" else integer(0)(text)
    except ArgumentTypeError as error:
        raise ArgumentTypeError(f"{error}, or none") from None


def add_max_turns(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-turns",
        metavar="N|none",
        type=_turns,
        default=SUPPRESS,
        help="stacks: the last turn played (default: 1000); none plays to the end or to a repeat",
    )


def add_jobs(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "-j", "--jobs", metavar="N", type=integer(1), help=f"{meaning} (default: one a core)"
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="N", type=int, help="default: a new one, which is shown")


def chosen_seed(options: Namespace) -> int:
    from random import randrange  # `solve` shares this module, and needs no seed

    return randrange(10**6) if options.seed is None else int(options.seed)


def refuse_options(options: Namespace, reason: str, *names: str) -> None:
    """An option that would have no effect is an error, not ignored."""
    for name in names:
        value = getattr(options, name, False)
        # Only --max-turns can be given as None.
        if value is not False and (value is not None or name == "max_turns"):
            raise InputError(f"--{name.replace('_', '-')} {reason}")
