"""Prepares a Java source, whose file must be named after its public class."""

import re

from hexstack._common.checks import InputError

from .recipe import ASSETS, CompileError, Recipe

PROBE = "usual-main.java"  # compiled with the solution; no class can have this name
_PROBE_CLASS = "hexstack_probe.UsualMain"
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
    public = _outside_classes(rf"\bpublic\s+(?:\w+\s+)*?{_TYPE}", code)
    # If `main` is in no class, Java 25 puts all in a class that it names after the file.
    if public and not _outside_classes(r"\bvoid\s+main\b", code):
        recipe.file = f"{_in_ascii(public[-1][1])}.java"
    (recipe.folder / "classes").mkdir()
    (recipe.folder / PROBE).write_bytes((ASSETS / PROBE).read_bytes())


def _outside_classes(pattern: str, code: str) -> list[re.Match[str]]:
    return [
        found
        for found in re.finditer(pattern, code)
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    ]


def main_class(recipe: Recipe) -> str:
    classes = recipe.folder / "classes"
    paths = sorted(classes.rglob("*.class"))
    paths.sort(key=lambda path: (path.stem != "Main", f"{path.stem}.java" != recipe.file))
    names = [".".join(path.relative_to(classes).with_suffix("").parts) for path in paths]
    names.remove(_PROBE_CLASS)
    usual = recipe.run(recipe.tool, "-cp", "classes", _PROBE_CLASS, *names)
    if usual.status:
        raise InputError(f"Java does not run properly on this machine: {usual.summary}")
    for name in names:
        if has_usual_main := name in usual.stdout.split():
            break
        # Only Java knows which other forms it runs. Java 8 runs none, and has no such option.
        if not recipe.run(recipe.tool, "--dry-run", "-cp", "classes", name).status:
            break
    else:
        raise CompileError("no class has the method `public static void main(String[] args)`")
    if not has_usual_main:
        recipe.notes.append(
            "The original judge would refuse this form of `main`. Before you submit, "
            "make it `public static void main(String[] args)`, in a class called Main."
        )
    elif name.rpartition(".")[2] != "Main":
        recipe.notes.append(
            "The class with `main` is not called Main, which the original judge would refuse. "
            "Rename it before you submit."
        )
    return name
