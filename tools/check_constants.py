"""Stops a build whose kernels have a constant that they cannot honour. They would crash or hang."""

import re
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path

# A constant in a kernel, with a comment that ends in "must be 4", "... 3 to 4" or "... 1 or more".
BOUNDED = re.compile(r"(?m)^ +(\w+) = (.*?) +#.*must be ((\d+)(?: to (\d+)|( or more))?)$")


def cython_sources() -> list[Path]:
    return [path for kind in ("*.pyx", "*.pxd", "*.pxi") for path in Path("src").rglob(kind)]


def bad_constants() -> Iterator[str]:
    in_python = runpy.run_path("src/hexstack/_common/game_limits.py")
    for path in cython_sources():
        for name, text, allowed, low, high, or_more in BOUNDED.findall(path.read_text("utf-8")):
            found = f"{path.as_posix()}: {name} is {text}"
            value = int(text) if re.fullmatch(r"\d[\d_]*", text) else -1
            if value < int(low) or (not or_more and value > int(high or low)):
                yield f"{found}, but the kernels need it to be {allowed}, as a plain number"
            elif value != in_python.get(name, value):
                yield f"{found}, but game_limits.py has {in_python[name]}; they must be the same"


if __name__ == "__main__" and (faults := list(bad_constants())):
    sys.exit("\n".join(f"error: {fault}" for fault in faults))
