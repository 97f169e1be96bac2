"""What editors, `help` and pickles see of the public names."""

import copy
import doctest
import inspect
import pickle
import pydoc
import typing
from pathlib import Path

import pytest

import hexstack
from hexstack import arrays, spiral, stacks

ROOT = Path(__file__).parents[2]
PUBLIC = [(package, name) for package in (spiral, stacks, arrays) for name in package.__all__]
GAME = stacks.Game([[0, 1], [2, 0]], [(1, 2, 3)])
VALUES = [GAME, stacks.outcome(GAME), next(stacks.trace(GAME)), spiral.explain(7)]


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize(
    "page", ["README.md", "docs/library.md", "docs/package.md", "docs/quickstart.ko.md"]
)
def test_the_examples_in_the_docs(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(("package", "name"), PUBLIC, ids=lambda x: getattr(x, "__name__", x))
def test_each_name_has_source_and_a_working_example(package, name):
    value = getattr(package, name)
    assert name in inspect.getsource(value)
    names = {other: getattr(package, other) for other in package.__all__} | {"stacks": stacks}
    example = doctest.DocTestParser().get_doctest(value.__doc__, names, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 0) == (0, True)
    if not hasattr(value, "_fields"):
        arguments = value.__doc__.partition("Args:")[2].partition("Raises:")
        assert all(word in arguments[0] for word in inspect.signature(value).parameters)
        assert "InputError" in arguments[2]


@pytest.mark.parametrize(("package", "name"), PUBLIC, ids=lambda x: getattr(x, "__name__", x))
def test_the_type_hints_can_be_read(package, name):
    value = getattr(package, name)
    methods = [getattr(member, "fget", member) for member in vars(value).values()]
    hints = list(map(typing.get_type_hints, [value, *filter(inspect.isfunction, methods)]))
    assert any(hints)


@pytest.mark.parametrize("package", [spiral, stacks, arrays])
def test_help_starts_with_the_functions(package):
    start = "".join(pydoc.render_doc(package, renderer=pydoc.plaintext).splitlines()[:24])
    assert all(f"{name}(" in start for name in package.__all__ if name.islower())


@pytest.mark.parametrize("package", [hexstack, spiral, stacks])
def test_jedi_offers_the_public_names_and_no_others(package, tmp_path, monkeypatch):
    jedi = pytest.importorskip("jedi")
    monkeypatch.setattr(jedi.settings, "cache_directory", tmp_path)
    code = f"import {package.__name__} as package\npackage."
    script = jedi.Script(code, environment=jedi.InterpreterEnvironment())
    assert {c.name for c in script.complete() if c.name[0] != "_"} - {"arrays"} == set(
        package.__all__
    )


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_name_nothing_private(protocol):
    stored = pickle.dumps(VALUES, protocol)
    assert b"._" not in stored
    for twins in (pickle.loads(stored), copy.deepcopy(VALUES)):
        assert (twins, list(map(type, twins))) == (VALUES, list(map(type, VALUES)))


def test_the_pickles_of_format_1_open():
    stored = (ROOT / "tests" / "cases" / "format-1.pickle").read_bytes()
    assert list(map(repr, pickle.loads(stored))) == list(map(repr, VALUES))
