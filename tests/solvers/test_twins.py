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


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


def face(module):
    """The parameters of each function, constructor and method that is not private."""
    found = {}
    for name, value in vars(module).items():
        is_own = getattr(value, "__module__", None) == module.__name__
        if not name.startswith("_") and (is_own or name in getattr(module, "__all__", ())):
            found[name] = parameters(value)
            for method, function in inspect.getmembers(value, inspect.isroutine):
                if inspect.isclass(value) and not method.startswith("_"):
                    found[f"{name}.{method}"] = parameters(function)[1:]
    return found


def test_all_kernels_come_in_pairs():
    optional = {"hexstack.stacks._kernels.lanes"}  # not every compiler can build it
    assert set(kernels_ending("_c.*so", "_c.*pyd")) | optional == set(TWINS) != optional


# The fallback's kernels use these of each other. The compiled ones do that in C, unseen by Python.
USED_IN_C = {
    "generate": "lay counts_after_centre",
    "move": "Table.turns",
    "cycles": "Prover.answer Prover.prove Prover.skip_to Prover.turns_to Prover.watch_to "
    "Prover.wind Prover.period_of_each",
}
# The compiled reader hands what is not plain to these.
USED_BY_BOTH = {"hexstack.stacks._kernels.read": "as_games Reader Reader.read_next Reader.finish"}


@pytest.mark.parametrize("name", TWINS)
def test_twins_have_the_same_signatures(name):
    with use_backend("cython"):
        if name.endswith(".lanes") and vector_path() == "plain":
            pytest.skip("this CPU plays one game at a time")
    compiled, python = face(twin(name, "cython")), face(twin(name, "python"))
    for extra in (USED_IN_C.get(name.rpartition(".")[2]) or USED_BY_BOTH.get(name, "")).split():
        del python[extra]
    assert compiled == python != {}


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
    # Those of the public class Game, whose users must not see them.
    assert {name for name in taken if name[0] == "_" != name[1]} == {"_packed", "_from_packed"}
