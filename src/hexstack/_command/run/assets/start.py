"""Runs a Python solution without the packages that are installed beside hexstack.

    python -S start.py SOLUTION FOLDER...

-S leaves only the standard library, as on the original judge. The folders may add modules to it.
"""

import builtins
import os
import site
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType, TracebackType

solution, *folders = sys.argv[1:]
# Standard modules try to import those of other platforms, such as `msvcrt` and Jython's `org`.
RESERVED = {*sys.stdlib_module_names, "org", "hexstack"}


class InTheFolders:
    """Python asks this finder last, for a module that it has found nowhere else."""

    @staticmethod
    def find_spec(name: str, package_path: object, target: object = None) -> ModuleSpec | None:
        if "." in name or name in RESERVED:
            return None
        return PathFinder.find_spec(name, folders)


def print_without_this_file(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    trace = trace.tb_next if trace else None
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


del sys.path[0]  # this file's folder
sys.meta_path.append(InTheFolders)
sys.excepthook = print_without_this_file
sys.argv = [solution]
site.setquit()  # defines exit() and quit()

path = os.path.abspath(solution)
with open(path, "rb") as file:
    code = compile(file.read(), path, "exec")
main = sys.modules["__main__"] = ModuleType("__main__")
vars(main).update(__file__=path, __builtins__=builtins)
exec(code, vars(main))
