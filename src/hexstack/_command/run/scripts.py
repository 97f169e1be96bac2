"""How Python and JavaScript solutions are checked and started."""

import os
import re
import sys

from .process import raise_stack_limit
from .recipe import Recipe

# In a process of its own, since deep nesting can exhaust the compiler's stack or memory.
PYTHON_SYNTAX_CHECK = """
import sys, warnings
warnings.simplefilter("ignore")
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (MemoryError, RecursionError):
    sys.exit("SyntaxError: the code is nested too deeply to compile")
except Exception as error:
    import traceback
    sys.exit("".join(traceback.format_exception_only(error)).rstrip())
"""
# Windows has no /dev/stdin, which is how most solutions read their input.
_NODE_PRELOAD = """
const fs = require("fs"), read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => read(path === "/dev/stdin" ? 0 : path, ...rest);
"""


def adapt_python(recipe: Recipe) -> None:
    recipe.environment |= {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
    # The solution's folder goes on the path only if a module there is imported. Otherwise another
    # student's queue.py could replace the standard library's.
    home = recipe.original.absolute().parent
    imports = re.findall(r"^\s*(?:from\s+(\w+)|import\s+(.+))", recipe.code, re.MULTILINE)
    names = set(re.findall(r"\w+", str(imports))) - sys.stdlib_module_names
    if any((home / f"{name}.py").is_file() or (home / name).is_dir() for name in names):
        paths = [str(home), os.environ.get("PYTHONPATH")]
        recipe.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def adapt_javascript(recipe: Recipe) -> None:
    is_module = re.search(r"^\s*import\s[^(]", recipe.code, re.MULTILINE)
    recipe.file = "solution.mjs" if is_module else "solution.cjs"
    (recipe.folder / "preload.cjs").write_text(_NODE_PRELOAD)
    recipe.flags += ["--require", "../preload.cjs"]
    recipe.flags.append(f"--stack-size={raise_stack_limit() * 9 // 10 // 1024}")
