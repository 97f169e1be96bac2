"""Solutions that run in this process, for tests of the judge's logic."""

import io

from hexstack import stacks
from hexstack._run.process import Run


class FunctionRunner:
    """A function from a game to its answer."""

    def __init__(self, answer):
        self._answer = answer

    def printing(self, text):
        return Run(text, "", 0, 0.0)

    def run(self, text, time_limit, poll=None):
        return self.printing(f"{self._answer(stacks.parse(text)[0])}\n")


class ScriptRunner:
    """Python source that uses `input` and `print`. `print(..., file=2)` is standard error."""

    def __init__(self, source):
        self._code = compile(source, "solution.py", "exec")

    def run(self, text, time_limit, poll=None):
        streams, status = {1: io.StringIO(), 2: io.StringIO()}, 0
        lines = iter(text.splitlines())
        names = {
            "input": lambda prompt="": (streams[1].write(prompt), next(lines))[1],
            "print": lambda *values, file=1, **more: print(*values, file=streams[file], **more),
        }
        try:
            exec(self._code, names)
        except SystemExit as stop:
            status = stop.code or 0
        except Exception as error:
            print(repr(error), file=streams[2])
            status = 1
        return Run(streams[1].getvalue(), streams[2].getvalue(), status, 0.0)
