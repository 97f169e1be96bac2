"""A Python solution runs in an empty virtual environment, which has only the standard library."""

import glob
import os
import sys
from pathlib import Path

from hexstack._common.checks import InputError

from .imports import imports
from .recipe import Recipe

# In a process of its own, since deep nesting can exhaust the compiler's stack or memory.
SYNTAX_CHECK = """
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
# No file beside a solution may supply these, even if this Python lacks them. Python imports
# `sitecustomize` unasked, and standard modules try other platforms' `msvcrt` and `org`. And a
# copy of hexstack, as on PYTHONPATH, would give the solution the answers.
_RESERVED = {*sys.stdlib_module_names, "sitecustomize", "org", "hexstack"}


def adapt(recipe: Recipe) -> None:
    recipe.file = "your-solution.py"  # no module has this name, so the copy hides none
    recipe.environment |= {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
    first_lines: dict[str, int] = {}
    for name, line in imports(recipe.code):
        first_lines.setdefault(name.partition(".")[0], line)
    recipe.notes += [
        f"line {line} imports {module}. The original judge has no such module: "
        "it has only Python's standard library."
        for module, line in first_lines.items()
        if module not in (*sys.stdlib_module_names, "__main__", "")
    ]


def empty_environment(recipe: Recipe) -> str:
    """Makes the environment in the build's folder, and returns its Python."""
    run = recipe.run(recipe.tool, "-I", "-S", "-Xutf8", "-m", "venv", "--without-pip", "python")
    home = recipe.folder / "python"
    packages = next(home.rglob("site-packages"), None)
    if run.status or not packages:
        raise InputError(f"{recipe.tool} cannot make a virtual environment: {run.summary}")
    on_path = filter(None, os.getenv("PYTHONPATH", "").split(os.pathsep))
    _add_folders(packages, [recipe.original.parent, *map(Path, on_path)])
    return str(home / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def _add_folders(packages: Path, folders: list[Path]) -> None:
    """Python will look in its standard library, then in `packages`, and last in the folders."""
    # A .pth file is read in the locale's encoding, so the paths are spelt in ASCII, as bytes.
    paths = [os.fsencode(folder.absolute()) for folder in folders]
    (packages / "folders.pth").write_text(f"import os, sys; sys.path += map(os.fsdecode, {paths})")
    names = {name.partition(".")[0] for path in folders for name in glob.glob("*", root_dir=path)}
    for name in names & _RESERVED:
        refusal = f'raise ModuleNotFoundError("No module named {name!r}", name={name!r})'
        (packages / f"{name}.py").write_text(refusal)
