"""A pytest plug-in that stops the tests and benchmarks if the installed code is out of date.

pyproject.toml loads it, so that it runs before anything imports hexstack.
"""

import hashlib
import json
import os
import re
import shlex
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

PACKAGE = Path("src", "hexstack")
# setup.py writes this file beside the binaries. It has a digest of each of their sources.
BUILD_RECORD = f"built_from{sysconfig.get_config_var('EXT_SUFFIX')}.json"
NOT_BUILT = (
    "the Cython kernels are not built, or their last build failed; add -v to the command below to "
    "see why. They need a C compiler. With none, set HEXSTACK_BACKEND=python to test or time the "
    "fallback alone"
)


def python_fault(checkout, installed):
    """An install that is not editable is a copy, which a later edit does not reach."""
    for path in sorted((checkout / PACKAGE).rglob("*")):
        if path.is_file() and (path.suffix in (".py", ".txt") or path.parent.name == "assets"):
            copy = installed / path.relative_to(checkout / PACKAGE)
            if not copy.exists() or copy.read_bytes() != path.read_bytes():
                return f"{path.relative_to(checkout).as_posix()} differs from the installed copy"
    return None


def kernel_fault(checkout, installed):
    """Contents are compared, since an edit that is undone can leave a file with an old time."""
    if not (installed / BUILD_RECORD).exists():
        return NOT_BUILT
    for name, digest in json.loads((installed / BUILD_RECORD).read_text()).items():
        path = checkout / name
        if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != digest:
            return f"{name} has changed since the kernels were built"
    return None


def pytest_load_initial_conftests(early_config):
    checkout, spec = early_config.rootpath, find_spec("hexstack")
    if not (checkout / PACKAGE).exists():  # a wheel is tested without its sources
        return
    if spec and spec.origin:
        installed = Path(spec.origin).parent
        fault = python_fault(checkout, installed)
        if os.environ.get("HEXSTACK_BACKEND") != "python":
            fault = fault or kernel_fault(checkout, installed)
    else:
        fault = "hexstack is not installed"
    if fault:
        raise pytest.UsageError(f"{fault}.\nTo install this checkout: {install_command(checkout)}")


def install_command(checkout):
    if find_spec("pip"):
        return f"{typed(sys.executable)} -m pip install -e {typed(checkout)}"
    # An environment with no pip is uv's, which would otherwise use a build that it has cached.
    options = f"--python {typed(sys.executable)} --reinstall-package hexstack"
    return f"uv pip install {options} -e {typed(checkout)}"


def typed(path):
    """The path as it can be typed in the current folder."""
    path = Path(path)
    text = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    if os.name == "nt":
        return text if re.fullmatch(r"[\w.:\\-]+", text) else f'"{text}"'
    return shlex.quote(text)
