"""The option that `solve` and `show` share."""

from argparse import ArgumentTypeError

from hexstack._command.arguments import Option, integer

from . import STATEMENT_TURNS


def _turns(text: str) -> int | None:
    try:
        return None if text.lower() == "none" else integer(0)(text)
    except ArgumentTypeError as error:
        raise ArgumentTypeError(f"{error}, or none") from None


MAX_TURNS = Option(
    "--max-turns N|none",
    _turns,
    f"the last turn played (default: {STATEMENT_TURNS}); none plays to the end or to a repeat",
)
