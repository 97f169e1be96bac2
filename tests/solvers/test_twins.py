"""Each compiled kernel has a Python twin with the same face."""

import ast
import inspect
from pathlib import Path

import pytest
from backends import BACKENDS
from helpers import twin

import hexstack
from hexstack import use_backend
from hexstack.stacks._vectors import vector_path

PACKAGE = Path(hexstack.__file__).parent
pytestmark = pytest.mark.skipif("cython" not in BACKENDS, reason="there is one backend")


def kernels_ending(*endings):
    return sorted(
        ".".join([*path.parent.relative_to(PACKAGE.parent).parts, path.name.rpartition("_c.")[0]])
        if "_c." in path.name
        else ".".join(path.relative_to(PACKAGE.parent).parts).removesuffix("_py.py")
        for ending in endings
        for path in PACKAGE.rglob(f"*{ending}")
    )


TWINS = kernels_ending("_py.py")
LANES = "hexstack.stacks._kernels.lanes"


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
                    found[f"{name}.{method}"] = parameters(function)[1:]
    return found


def test_all_kernels_come_in_pairs():
    assert set(kernels_ending("_c.*so", "_c.*pyd")) - {LANES} == set(TWINS) != set()


@pytest.mark.parametrize("name", TWINS)
def test_twins_have_the_same_signatures(name):
    compiled, python = face(twin(name, "cython")), face(twin(name, "python"))
    if name.endswith(".generate"):
        # far_py.py borrows these two. Their compiled forms take C pointers and structs.
        del python["lay"], python["counts_after_centre"]
    assert compiled == python != {}


def test_the_twin_of_the_lanes_is_the_bulk_fallback():
    with use_backend("cython"):
        if vector_path() == "plain":
            pytest.skip("this CPU plays one game at a time")
    python = face(twin("hexstack.stacks._kernels.bulk", "python"))
    del python["usable_vectors"]  # it is asked before the lanes may be imported
    assert face(twin(LANES, "cython")) == python


def test_both_languages_have_the_same_limits():
    name = "hexstack.stacks._kernels.pack"
    assert twin(name, "cython").LIMITS == twin(name, "python").LIMITS == (4, 200, 10_000)


def test_no_kernel_takes_a_private_name_from_another_module():
    taken = set()
    for path in PACKAGE.rglob("*_py.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        taken |= {x.name for node in nodes if isinstance(node, ast.ImportFrom) for x in node.names}
        taken |= {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self"
        }
    # That one belongs to the public class Game, whose users must not see it.
    assert {name for name in taken if name[0] == "_" != name[1]} == {"_packed"}
