"""A Python solution runs in an empty virtual environment, which has only the standard library."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from pkgutil import iter_modules

from hexstack._common.checks import InputError, listed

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
_MAKE_ENVIRONMENT = """
import os, venv
builder = venv.EnvBuilder(symlinks=os.name != "nt")
builder.create("python")
print(os.path.relpath(builder.ensure_directories("python").env_exe))
"""
# No file beside a solution may supply these, even if this Python lacks them. Standard modules try
# other platforms' `msvcrt` and `org`, and a copy of hexstack would give the solution the answers.
_RESERVED = {*sys.stdlib_module_names, "org", "hexstack"}


def adapt(recipe: Recipe) -> None:
    recipe.file = "your-solution.py"  # no module has this name, so the copy hides none
    recipe.environment |= {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
    foreign: dict[str, str] = {}
    for name, line in imports(recipe.code):
        if (module := name.partition(".")[0]) not in (*sys.stdlib_module_names, "__main__", ""):
            foreign.setdefault(module, f"line {line} imports {module}")
    if foreign:
        lines = listed(foreign.values())
        recipe.notes.append(f"{lines}. The original judge has only Python's standard library.")
    beside = {module.name for module in iter_modules([str(recipe.original.absolute().parent)])}
    recipe.shadowed_modules = sorted(beside & sys.stdlib_module_names - {recipe.original.stem})


def empty_environment(recipe: Recipe) -> str:
    """Makes the environment in the build's folder, and returns its Python."""
    run = recipe.run(recipe.tool, "-I", "-S", "-Xutf8", "-c", _MAKE_ENVIRONMENT)
    if run.status or not os.path.isfile(python := recipe.folder / run.stdout.strip()):
        cause = run.error or run.summary
        raise InputError(f"{recipe.tool} cannot make a virtual environment: {cause}")
    on_path = filter(None, os.getenv("PYTHONPATH", "").split(os.pathsep))
    _add_folders(recipe, [recipe.original.parent, *map(Path, on_path)])
    return str(python)


def _add_folders(recipe: Recipe, own: list[Path]) -> None:
    """Python will look in `start`, its standard library, `refused`, and last in `own`."""
    start, refused = recipe.folder / "start", recipe.folder / "start" / "refused"
    refused.mkdir(parents=True)
    folders = [str(folder.absolute()) for folder in (refused, *own)]
    for name in _RESERVED & {module.name for module in iter_modules(folders)}:
        refusal = f'raise ModuleNotFoundError("No module named {name!r}", name={name!r})'
        ((refused if name in sys.stdlib_module_names else start) / f"{name}.py").write_text(refusal)
    # Python runs the first `sitecustomize` that it finds. As bytes, the paths are spelt in ASCII.
    code = f"import os, sys; sys.path += map(os.fsdecode, {list(map(os.fsencode, folders))})"
    (start / "sitecustomize.py").write_text(code)
    recipe.environment["PYTHONPATH"] = str(start)


def with_own_modules_first(recipe: Recipe) -> Recipe:
    path = f"{recipe.environment['PYTHONPATH']}{os.pathsep}{recipe.original.absolute().parent}"
    return replace(recipe, environment=recipe.environment | {"PYTHONPATH": path})
