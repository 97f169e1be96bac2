"""The options that several commands share, and those that belong to problems."""

from __future__ import annotations

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hexstack._command.arguments import Option, integer
from hexstack._command.problems import ENTRIES
from hexstack._common.checks import InputError

if TYPE_CHECKING:
    from hexstack._command.problems.parts import Entry

BAD_INPUT = 2  # the exit status


def add_jobs(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "-j", "--jobs", metavar="N", type=integer(1), help=f"{meaning} (default: one for each core)"
    )


def add_seed(parser: ArgumentParser) -> None:
    text = "the random seed (default: a new one, which is printed)"
    parser.add_argument("--seed", metavar="N", type=int, help=text)


def chosen_seed(options: Namespace, below: int = 10**6) -> int:
    """By default a new seed is short, so that it is easy to type again."""
    return (
        int.from_bytes(os.urandom(32), "big") % below if options.seed is None else int(options.seed)
    )


def refuse_options(options: Namespace, reason: str, *names: str) -> None:
    """An option that would have no effect is an error, not ignored."""
    for name in names:
        if (value := getattr(options, name)) is not False and value is not None:
            raise InputError(f"--{name.replace('_', '-')} {reason}")


def _owners(options_of: Callable[[Entry], list[Option]]) -> dict[Option, list[str]]:
    """The names of the problems that have each option."""
    owners: dict[Option, list[str]] = {}
    for entry in ENTRIES:
        for option in options_of(entry):
            owners.setdefault(option, []).append(entry.name)
    return owners


def add_problem_options(
    parser: ArgumentParser, options_of: Callable[[Entry], list[Option]]
) -> None:
    groups: dict[str, Any] = {}
    owners = _owners(options_of)
    for option, names in owners.items():
        title = " and ".join(names)
        group = groups[title] = groups.get(title) or parser.add_argument_group(title)
        *flags, metavar = option.usage.split()
        group.add_argument(
            *flags, metavar=metavar, type=option.convert, help=option.help, default=SUPPRESS
        )
    parser.set_defaults(owners=owners)


def problem_options(options: Namespace) -> dict[str, Any]:
    """The problem's options that were given, by keyword. Another problem's option is an error."""
    given = {}
    for option, names in options.owners.items():
        flag = option.usage.split()[-2]
        if hasattr(options, keyword := flag[2:].replace("-", "_")):
            if (name := options.entry.name) not in names:
                reason = f"is only for {names[0]}" if len(names) == 1 else f"is not for {name}"
                raise InputError(f"{flag} {reason}")
            given[keyword] = getattr(options, keyword)
    return given
