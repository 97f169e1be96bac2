"""The flags that make GCC, MinGW and clang build C and C++ alike."""

import re
import shutil
from pathlib import Path

from .process import STACK_BYTES
from .recipe import Recipe

_HEADERS = Path(__file__).with_name("assets")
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
OLD_CPP = "-std=gnu++14"  # later standards have names such as `size` and `data` in namespace std


def adapt(recipe: Recipe) -> None:
    shutil.copytree(_HEADERS, recipe.folder / "include", copy_function=shutil.copyfile)
    home = str(recipe.original.absolute().parent)
    # -idirafter, so that a compiler's own bits/stdc++.h comes first.
    recipe.flags += ["-iquote", home, "-idirafter", "include", *_WARNINGS]
    recipe.flags += linking_flags(recipe.run(recipe.tool, "-dumpmachine").stdout)
    used = re.search(_MICROSOFT_ONLY, recipe.code)
    if used and not re.search(rf"#\s*define\s+{used[0]}\b", recipe.code):
        recipe.flags += ["-include", "include/microsoft.h"]
        line = recipe.code.count("\n", 0, used.start()) + 1
        recipe.notes.append(
            f"line {line} calls {used[0]}, which only Visual Studio has. It works in this judge, "
            f"but change it to {used[0].removesuffix('_s')} before you submit."
        )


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
