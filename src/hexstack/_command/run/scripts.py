"""How Python and JavaScript solutions are checked and started."""

import os
import re
import sys

from .process import raise_stack_limit
from .recipe import ASSETS, Recipe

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
_GAP = r"(?:[ \t]|\\\n)+"  # a backslash continues a line
_IMPORT = re.compile(
    rf"\bfrom{_GAP}(?P<package>[\w.]+){_GAP}import\b|\bimport{_GAP}(?P<modules>(?:\\\n|[^;\n])+)"
)
# Windows has no /dev/stdin, which is how most solutions read their input.
_NODE_PRELOAD = """
const fs = require("fs"), read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => read(path === "/dev/stdin" ? 0 : path, ...rest);
"""


def adapt_python(recipe: Recipe) -> None:
    recipe.environment |= {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
    folders = [str(recipe.original.absolute().parent)]
    folders += map(os.path.abspath, filter(None, os.getenv("PYTHONPATH", "").split(os.pathsep)))
    recipe.flags += [str(ASSETS / "start.py"), recipe.file, *folders]
    recipe.notes += [
        f"line {line} imports {module}. The original judge has no such module: "
        "it has only Python's standard library."
        for module, line in _imports(recipe.code).items()
        if module not in (*sys.stdlib_module_names, "__main__")
    ]


def _imports(code: str) -> dict[str, int]:
    """The top-level modules that import statements name, each with its first line."""
    lines: dict[str, int] = {}
    for statement in _IMPORT.finditer(code):
        for part in (statement["package"] or statement["modules"]).split(","):
            if module := re.match(r"[\s\\]*(\w+)", part):  # without ".path" or "as name"
                lines.setdefault(module[1], code.count("\n", 0, statement.start()) + 1)
    return lines


def adapt_javascript(recipe: Recipe) -> None:
    is_module = re.search(r"^\s*import\s[^(]", recipe.code, re.MULTILINE)
    recipe.file = "solution.mjs" if is_module else "solution.cjs"
    (recipe.folder / "preload.cjs").write_text(_NODE_PRELOAD)
    recipe.flags += ["--require", "../preload.cjs"]
    recipe.flags.append(f"--stack-size={raise_stack_limit() * 9 // 10 // 1024}")
