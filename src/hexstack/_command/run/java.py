"""Prepares a Java source, whose file must be named after its public class."""

import re

from .recipe import CompileError, Recipe

_MAIN = b"\x00\x04main", b"([Ljava/lang/String;)V"  # as a class file spells them
_TYPE = r"(?:class|enum|record|interface)\s+([\w$]+)"


def _in_ascii(name: str) -> str:
    return "".join(char if char.isascii() else f"U{ord(char):04X}" for char in name)


def adapt(recipe: Recipe) -> None:
    code = recipe.code
    # Classes and packages become files and folders, which Java cannot name in every locale.
    packages = "".join(re.findall(r"\bpackage\s+([^;]+);", code))
    names = {*re.findall(rf"\b{_TYPE}", code), *re.findall(r"[\w$]+", packages)}
    for word in reversed(list(re.finditer(r"[\w$]+", code))):
        if word[0] in names and not word[0].isascii():
            recipe.renamed[_in_ascii(word[0])] = word[0]
            text = recipe.text
            recipe.text = text[: word.start()] + _in_ascii(word[0]) + text[word.end() :]
    if package := re.search(r"\bpackage\s", code):
        line = code.count("\n", 0, package.start()) + 1
        recipe.notes.append(
            f"line {line} names a package, which the original judge would refuse. "
            "Remove that line before you submit."
        )
    recipe.file = "Main.java"
    for found in re.finditer(rf"\bpublic\s+(?:\w+\s+)*?{_TYPE}", code):
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start()):
            recipe.file = f"{_in_ascii(found[1])}.java"
    (recipe.folder / "classes").mkdir()


def main_class(recipe: Recipe) -> str:
    classes = recipe.folder / "classes"
    mains = [
        path.relative_to(classes).with_suffix("")
        for path in sorted(classes.rglob("*.class"))
        if all(part in path.read_bytes() for part in _MAIN)
    ]
    if not mains:
        raise CompileError("no class has a main method")
    main = min(mains, key=lambda path: (path.name != "Main", f"{path.name}.java" != recipe.file))
    if main.name != "Main":
        recipe.notes.append(
            "The class with `main` is not called Main, which the original judge would refuse. "
            "Rename it before you submit."
        )
    return ".".join(main.parts)
