import doctest
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/quickstart.ko.md"])
def test_the_python_examples(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
