"""hexstack validate: check files against the statement's exact format and limits."""

from argparse import ArgumentParser, Namespace

from hexstack._command.judge.strict import first_fault
from hexstack._command.shell import expanded
from hexstack._command.streams import closed_pipe_allowed, open_input, tell

from .options import BAD_INPUT

_ICPC_VALID, _ICPC_INVALID = 42, 43


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="*", help="default: stdin")
    parser.add_argument("--icpc", action="store_true", help="exit with 42 if valid and 43 if not")


def run(options: Namespace) -> int:
    invalid = unreadable = False
    check = options.entry.problem().check_format
    for path in expanded(options.files) or ["-"]:
        try:
            with open_input(path) as stream:
                fault = first_fault(check, stream)
        except OSError as error:
            tell(f"{path}: {error.strerror}")
            unreadable = True
            continue
        invalid |= fault is not None
        with closed_pipe_allowed():  # the exit status must still give the result
            print(f"{'stdin' if path == '-' else path}: {fault or 'valid'}")
    if unreadable:
        return BAD_INPUT
    if options.icpc:
        return _ICPC_INVALID if invalid else _ICPC_VALID
    return int(invalid)
