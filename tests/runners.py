"""Solutions that run in this process, for tests of the judge's logic."""

import builtins
import io

from hexstack import InputError, stacks
from hexstack._command.judge.judging import Judge, JudgeOptions
from hexstack._command.judge.strict import first_fault
from hexstack._command.problems import PROBLEMS
from hexstack._command.problems.stacks.lessons import TOPIC_OF
from hexstack._command.run.process import Run


class FunctionRunner:
    """A function from a game to its answer."""

    def __init__(self, answer):
        self._answer = answer

    def printing(self, text):
        return Run(text, "", 0, 0.0)

    def run(self, text, time_limit, poll=None):
        try:
            return self.printing(f"{self._answer(stacks.parse(text)[0])}\n")
        except (InputError, IndexError) as error:
            return Run("", str(error), 1, 0.0)


class ScriptRunner:
    """Python source that uses `input` and `print`. `print(..., file=2)` is standard error.

    With a folder, `import a` runs that folder's `a.py` once, as if its text stood there.
    """

    def __init__(self, source, folder=None):
        self._code, self._folder = compile(source, "solution.py", "exec"), folder

    def run(self, text, time_limit, poll=None):
        streams, status = {1: io.StringIO(), 2: io.StringIO()}, 0
        lines = iter(text.splitlines())
        names = {
            "input": lambda prompt="": (streams[1].write(prompt), next(lines))[1],
            "print": lambda *values, file=1, **more: print(*values, file=streams[file], **more),
        }
        imported = set()

        def run_module(name, *_):
            if not (path := self._folder / f"{name}.py").exists():
                raise ModuleNotFoundError(f"No module named {name!r}")
            if name not in imported:
                imported.add(name)
                exec(path.read_text(encoding="utf-8"), names)

        if self._folder:
            names["__builtins__"] = vars(builtins) | {"__import__": run_module}
        try:
            exec(self._code, names)
        except SystemExit as stop:
            status = stop.code or 0
        except Exception as error:
            print(repr(error), file=streams[2])
            status = 1
        return Run(streams[1].getvalue(), streams[2].getvalue(), status, 0.0)


class CountingRunner:
    """Keeps the input and the time limit of each of another runner's runs."""

    def __init__(self, runner):
        self._runner, self.limits = runner, []

    def run(self, text, time_limit, poll=None):
        self.limits.append((text, time_limit))
        return self._runner.run(text, time_limit)


def judging(name, runner, shrink_seconds=600, announce=lambda *_: None):
    """The shrinker and the clues stop by themselves, long before their budgets."""
    settings = JudgeOptions(
        10, 1, 1, fresh_seconds=0, shrink_seconds=shrink_seconds, clue_seconds=600
    )
    return Judge(problem_named(name), runner, settings, lambda *_: None, announce)


def problem_named(name):
    return PROBLEMS[name].problem()


def lesson_games(name):
    """Each game of the lessons, in order, with its answer and its topic."""
    problem = problem_named(name)
    return [
        (game, problem.answers(game)[0], TOPIC_OF[stored.lesson_game.key])
        for game, stored in problem._stored.items()
        if stored.lesson_game
    ]


def large_games(name="stacks"):
    """As a user's own cases, so that the first failure is far from the smallest."""
    return {
        game: "large"
        for game in problem_named(name)._stored  # whole, even where a test shortens the suite
        if game.size >= 11 and len(game.pieces) >= 8
    }


def fault_in(name, data):
    return first_fault(problem_named(name).check_format, io.BytesIO(data))
