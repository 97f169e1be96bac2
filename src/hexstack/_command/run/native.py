"""The flags that make GCC, MinGW and clang build C and C++ alike."""

import re

from .process import STACK_BYTES
from .recipe import ASSETS, ERROR_LINE, Recipe

_WHOLE_LIBRARY = "bits/stdc++.h"
_MICROSOFT_ONLY = r"\b(?:[fs]?scanf|f?printf|fopen|freopen)_s\b"
_WARNINGS = ["-Wreturn-type", "-Wuninitialized", "-Warray-bounds", "-Wformat", "-Wsequence-point"]
# By a word in the name of the compiler's target. On Linux the stack is set when a program starts.
_LINKING = {
    "msvc": [f"-Wl,/STACK:{STACK_BYTES}"],
    # Without -static, Windows may load an older libstdc++ DLL that another program put on PATH.
    "mingw": [f"-Wl,--stack,{STACK_BYTES}", "-static", "-lm"],
    "windows-gnu": [f"-Wl,--stack,{STACK_BYTES}", "-static", "-lm"],
    "cygwin": [f"-Wl,--stack,{STACK_BYTES}", "-lm"],
    "apple": [f"-Wl,-stack_size,{STACK_BYTES:#x}", "-lm"],
}
_OLD_C = ("implicit-function-declaration", "implicit-int", "int-conversion", "return-type")
_STRICT_FROM_GCC = 14
USUAL_CPP = "-std=gnu++17"
OLD_CPP = "-std=gnu++14"  # later standards have names such as `size` and `data` in namespace std


def adapt(recipe: Recipe) -> None:
    (recipe.folder / "include" / "bits").mkdir(parents=True)
    for header in (_WHOLE_LIBRARY, "microsoft.h"):
        (recipe.folder / "include" / header).write_bytes((ASSETS / header).read_bytes())
    home = str(recipe.original.absolute().parent)
    # -idirafter, so that neither our headers nor a classmate's replace the compiler's own.
    recipe.flags += ["-idirafter", "include", "-idirafter", home, *_WARNINGS]
    recipe.flags += linking_flags(recipe.run(recipe.tool, "-dumpmachine").stdout)
    used = re.search(_MICROSOFT_ONLY, recipe.code)
    if used and not re.search(rf"#\s*define\s+{used[0]}\b", recipe.code):
        recipe.flags += ["-include", "include/microsoft.h"]
        line = recipe.code.count("\n", 0, used.start()) + 1
        recipe.notes.append(
            f"line {line} calls {used[0]}, which only Visual Studio has. It works in this judge, "
            f"but change it to {used[0].removesuffix('_s')} before you submit."
        )


def is_the_compilers_fault(recipe: Recipe, message: str) -> bool:
    """Whether C++17 also fails with none of the solution's code. `message` is from the solution."""
    if (error := ERROR_LINE.search(message)) and error[0].startswith(recipe.file):
        return False
    return not _compiles_an_empty_program(recipe)


def mend_with_our_header(recipe: Recipe) -> bool:
    """MinGW-w64 8.1 cannot compile its own <filesystem>, which our bits/stdc++.h leaves out."""
    ours_first = ["-isystem", "include"]
    if is_mended := _compiles_an_empty_program(recipe, *ours_first):
        recipe.flags += ours_first
    return is_mended


def _compiles_an_empty_program(recipe: Recipe, *flags: str) -> bool:
    header = f"#include <{_WHOLE_LIBRARY}>\n" if _WHOLE_LIBRARY in recipe.text else ""
    (recipe.folder / "empty.cpp").write_text(header + "int main() {}\n")
    return not recipe.run(recipe.tool, "-c", "empty.cpp", *recipe.flags, *flags, USUAL_CPP).status


def linking_flags(target: str) -> list[str]:
    return next((flags for word, flags in _LINKING.items() if word in target), ["-lm"])


def adapt_c(recipe: Recipe) -> None:
    adapt(recipe)
    version = recipe.run(recipe.tool, "--version").stdout
    recipe.flags += lenient_flags(version)


def lenient_flags(version: str) -> list[str]:
    """New compilers refuse what C99 compilers only warned of. On a Mac, `gcc` is clang."""
    if "clang" in version:
        names = (*_OLD_C, "incompatible-pointer-types", "return-mismatch")
        return ["-Wno-unknown-warning-option", *(f"-Wno-error={name}" for name in names)]
    major = re.search(r"\) (\d+)\.", version)
    return ["-fpermissive"] if major and int(major[1]) >= _STRICT_FROM_GCC else []
