"""Reads the import statements of a source."""

import re
from collections.abc import Iterator

_GAP = r"(?:[ \t]|\\\n)+"  # a backslash continues a line
_IMPORT = re.compile(
    rf"(?:\bfrom{_GAP}(?P<package>[\w.]+){_GAP})?\bimport\b"
    rf"(?P<names> *\([^)]*|(?:\\\n|[^;\n])+)"
)


def imports(code: str) -> Iterator[tuple[str, int]]:
    """Each imported name, with its line. `from a import b as c` gives "a.b"."""
    for statement in _IMPORT.finditer(code):
        package = statement["package"] or ""
        if package.strip("."):
            package += "."
        for name in re.findall(r"(?:^|,)[\s\\(]*([\w.*]+)", statement["names"]):
            yield package + name, code.count("\n", 0, statement.start()) + 1
