"""hexstack show: explain a game or a tile, in the terminal or in a file."""

import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hexstack._command.files import conflicts, write_whole
from hexstack._command.problems import ENTRIES
from hexstack._command.problems.parts import Viewer
from hexstack._command.show import terminal
from hexstack._command.streams import need_output, tell
from hexstack._common.checks import InputError

from .options import add_problem_options, problem_options, refuse_options


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    subjects = (f"{entry.name}: {entry.viewer().subject}" for entry in ENTRIES)
    add("subject", metavar="FILE|N", nargs="?", help="; ".join(subjects))
    add("--json", action="store_true", help="print a JSON line for each move or tile")
    add("-o", "--output", metavar="FILE", type=Path, help="write FILE.svg or FILE.html")
    add("--force", action="store_true", help="replace FILE if it exists")
    add("--open", action="store_true", help="open FILE in the browser")
    add_problem_options(parser, lambda entry: entry.viewer().options())


def run(options: Namespace) -> int:
    output = options.output
    if output:
        refuse_options(options, "prints lines, and does not go with -o", "json")
        if output.suffix.lower() not in (".svg", ".html", ".htm"):
            raise InputError(
                f"{output}: found the ending {output.suffix!r}, expected .svg or .html"
            )
    else:
        refuse_options(options, "needs -o FILE", "force", "open")
        need_output()
    showing: Viewer = options.entry.viewer()
    view = showing.view(options.subject, **problem_options(options))
    if output:
        _write(
            output, view.svg() if output.suffix.lower() == ".svg" else view.page(), options.force
        )
        if options.open and not webbrowser.open(output.absolute().as_uri()):
            tell(f"found no browser; open {output} yourself")
    elif options.json:
        for line in view.json():
            print(line)
    else:
        terminal.show(view.text())
    return 0


def _write(path: Path, document: str, force: bool) -> None:
    contents = {path: document.encode(errors="replace")}
    if not force and conflicts(contents):
        raise InputError(f"{path}: a different file is there; --force replaces it")
    write_whole(contents, replace=force)
    print(f"Wrote {path}")
