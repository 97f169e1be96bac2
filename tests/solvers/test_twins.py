"""Each compiled kernel has a Python twin with the same face."""

import inspect
from importlib import import_module
from pathlib import Path

import pytest
from backends import BACKENDS, twin

import hexstack

PACKAGE = Path(hexstack.__file__).parent
COMPILED = sorted(
    ".".join([*path.parent.relative_to(PACKAGE.parent).parts, path.name.partition(".")[0]])
    for path in PACKAGE.rglob("*_c.*")
    if path.suffix in (".so", ".pyd")
)
pytestmark = pytest.mark.skipif("cython" not in BACKENDS, reason="there is one backend")


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


def face(module):
    """The parameters of each function, constructor and method that is not private."""
    found = {}
    for name, value in vars(module).items():
        if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__:
            found[name] = parameters(value)
            for method, function in inspect.getmembers(value, inspect.isroutine):
                if inspect.isclass(value) and not method.startswith("_"):
                    found[f"{name}.{method}"] = parameters(function)
    return found


def test_all_kernels_come_in_pairs():
    twins = [path.name.removesuffix("_py.py") for path in PACKAGE.rglob("*_py.py")]
    assert sorted(name.rpartition(".")[2].removesuffix("_c") for name in COMPILED) == sorted(twins)
    assert twins


@pytest.mark.parametrize("name", COMPILED)
def test_twins_have_the_same_signatures(name):
    compiled = import_module(name)
    assert face(compiled) == face(twin(compiled, "python")) != {}
