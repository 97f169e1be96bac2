"""The command line's grammar."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from functools import partial
from types import ModuleType

from hexstack import BACKEND, __version__
from hexstack._command.problems import ENTRIES, PROBLEMS
from hexstack._common.checks import listed

from . import solve

COMMANDS = {
    "solve": "print the answers to an input, as a correct solution would",
    "judge": "test a solution and explain a failure, or grade a class",
    "show": "explain a game or a tile: in the terminal, as a picture or as a page",
    "gen": "print a random input, or write the judge's test cases as files",
    "validate": "check files against the statement's exact format and limits",
}
_PROBLEM_HELP = listed([f"{entry.name} ({entry.number})" for entry in ENTRIES], "or")
_FORMATTER = partial(RawDescriptionHelpFormatter, width=80)


def run(arguments: list[str]) -> int:
    listing = "".join(f"  {name:10}{summary}\n" for name, summary in COMMANDS.items())
    top = ArgumentParser(
        prog="hexstack",
        usage="hexstack COMMAND PROBLEM ...",
        description=f"commands:\n{listing}\nPROBLEM is {_PROBLEM_HELP}.",
        formatter_class=_FORMATTER,
    )
    details = dict.fromkeys(detail for entry in ENTRIES for detail in entry.version_details())
    version = ", ".join([f"hexstack {__version__} ({BACKEND})", *details])
    top.add_argument("--version", action="version", version=version)
    top.add_argument("command", metavar="COMMAND", choices=COMMANDS, help="see COMMAND --help")
    name = top.parse_args(arguments[:1]).command

    command = _module_of(name)
    parser = ArgumentParser(
        prog=f"hexstack {name}", description=COMMANDS[name], formatter_class=_FORMATTER
    )
    parser.add_argument("problem", metavar="PROBLEM", choices=PROBLEMS, help=_PROBLEM_HELP)
    command.configure(parser)
    # Intermixed, so that options may stand between PROBLEM and an optional FILE.
    options = parser.parse_intermixed_args(arguments[1:])
    options.entry = PROBLEMS[options.problem]
    return int(command.run(options))


def _module_of(command: str) -> ModuleType:
    if command == "solve":
        return solve
    from . import gen, judge, show, validate  # these need rich and psutil, which `solve` does not

    return {"gen": gen, "judge": judge, "show": show, "validate": validate}[command]
