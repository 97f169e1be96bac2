"""Prepares a JavaScript source for Node."""

import re

from .process import raise_stack_limit
from .recipe import Recipe

# Windows has no /dev/stdin, which is how most solutions read their input.
_NODE_PRELOAD = """
const fs = require("fs"), read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => read(path === "/dev/stdin" ? 0 : path, ...rest);
"""


def adapt(recipe: Recipe) -> None:
    is_module = re.search(r"^\s*import\s[^(]", recipe.code, re.MULTILINE)
    recipe.file = "solution.mjs" if is_module else "solution.cjs"
    (recipe.folder / "preload.cjs").write_text(_NODE_PRELOAD)
    recipe.flags += ["--require", "../preload.cjs"]
    recipe.flags.append(f"--stack-size={raise_stack_limit() * 9 // 10 // 1024}")
