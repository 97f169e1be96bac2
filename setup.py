"""Compiles the Cython kernels. If the C compiler fails, hexstack gets its Python fallback.

HEXSTACK_REQUIRE_EXTENSION=1  fail the install instead
HEXSTACK_CHECKED_BUILD=1      compile with ASan and UBSan (implies the switch above)
CFLAGS=-g                     let a profiler or debugger name the lines of the .pyx files

Cython's directives are in the first lines of each .pyx and .pxd file, where `cython -a` sees them.
"""

import copy
import hashlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Lock

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

SOURCES = Path("src")
HEADERS = SOURCES / "hexstack" / "_common"
CACHE = Path("build/kernels")
# An object's path is the build's folder and then its source's path, so the latter is kept short.
GENERATED = "build/c"
CHECKED = os.environ.get("HEXSTACK_CHECKED_BUILD", "0") not in ("", "0")
REQUIRED = CHECKED or os.environ.get("HEXSTACK_REQUIRE_EXTENSION", "0") not in ("", "0")
DEBUG_INFO = any(flag.startswith("-g") for flag in os.environ.get("CFLAGS", "").split())

# CFLAGS replaces Python's own flags, so the level is set here. Debug information slows the build.
SPEED = ["-O3", "-fno-wrapv"] if DEBUG_INFO else ["-O3", "-fno-wrapv", "-g0"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# Intel's Skylake family decodes a jump across a 32-byte line slowly. For GCC, and for clang.
ALIGNED_JUMPS = [["-Wa,-mbranches-within-32B-boundaries"], ["-mbranches-within-32B-boundaries"]]
# The loops are written as small functions, and are only fast if every `cdef inline` is inlined.
INLINE = ("CYTHON_INLINE", "inline __attribute__((always_inline, unused))")
MSVC_INLINE = ("CYTHON_INLINE", "__forceinline")

# The one module that uses SIMD. It is optional: if it cannot be built, the others are kept.
LANES = "hexstack.stacks._kernels.lanes_c"
VECTOR_FLAGS = [  # the first with which vector.h compiles is used
    [],  # ARM, whose NEON needs no flag
    ["-mavx2", "-Wa,-muse-unaligned-vector-move"],  # MinGW does not align the stack for AVX
    ["-mavx2"],
    ["-Xarch_x86_64", "-mavx2"],  # a Mac that builds for ARM and x86-64 at once
]
# Compilers and linkers read these themselves, so they change a binary but not the command line.
TOOL_VARIABLES = [
    *("ARCHFLAGS", "MACOSX_DEPLOYMENT_TARGET", "SDKROOT", "DEVELOPER_DIR"),  # on a Mac
    *("CL", "_CL_", "LINK", "_LINK_", "INCLUDE", "LIB"),  # MSVC
    *("CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH"),  # GCC and clang
]
# A constant in a kernel, with a comment that ends in "must be 4", "... 3 to 4" or "... 1 or more".
BOUNDED = re.compile(r"(?m)^ +(\w+) = (.*?) +#.*must be ((\d+)(?: to (\d+)|( or more))?)$")
ONE_TRANSLATION = Lock()  # Cython is not safe for threads


def first_accepted(compiler, choices, source):
    """The first choice of flags with which the C source compiles, or no flags."""
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text(source)
        for flags in choices:
            command = [*compiler, f"-I{HEADERS}", *flags, "-c", probe, "-o", f"{probe}.o"]
            with suppress(OSError):
                if subprocess.run(command, capture_output=True).returncode == 0:
                    return flags
    return []


def vector_flags(compiler, for_windows):
    # On Windows, -mavx2 alone would compile, but crash.
    choices = VECTOR_FLAGS[:2] if for_windows else VECTOR_FLAGS
    return first_accepted(compiler, choices, '#define CYTHON_INLINE inline\n#include "vector.h"\n')


def cython_sources():
    return [path for kind in ("*.pyx", "*.pxd", "*.pxi") for path in SOURCES.rglob(kind)]


def bad_constants():
    """A message for each constant that the kernels cannot honour. They would crash or hang."""
    in_python = runpy.run_path(str(HEADERS / "game_limits.py"))
    for path in cython_sources():
        for name, text, allowed, low, high, or_more in BOUNDED.findall(path.read_text("utf-8")):
            found = f"{path.as_posix()}: {name} is {text}"
            value = int(text) if re.fullmatch(r"\d[\d_]*", text) else -1
            if value < int(low) or (not or_more and value > int(high or low)):
                yield f"{found}, but the kernels need it to be {allowed}, as a plain number"
            elif value != in_python.get(name, value):
                yield f"{found}, but game_limits.py has {in_python[name]}; they must be the same"


def source_digests():
    """By path, a digest of every file that the kernels are built from."""
    paths = [Path("setup.py"), *cython_sources(), *HEADERS.glob("*.h")]
    return {p.as_posix(): hashlib.sha256(p.read_bytes()).hexdigest() for p in sorted(paths)}


class BuildKernels(build_ext):
    def run(self):
        self.parallel = self.parallel or True
        self.force = True
        self.digests = source_digests()
        # A binary left by an earlier build would hide a failed one.
        self.remove_binaries()
        if faults := list(bad_constants()):
            sys.exit("\n".join(f"error: {fault}" for fault in faults))
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if REQUIRED:
                raise
            self.remove_binaries()
            self.extensions = []
            print(f"warning: hexstack will use its Python fallback: {error}", file=sys.stderr)
        else:
            self.build_record().write_text(json.dumps(self.digests))

    def build_record(self):
        """The file that tells the tests and benchmarks which sources the binaries come from."""
        return Path(self.get_ext_fullpath("hexstack.built_from") + ".json")

    def remove_binaries(self):
        self.build_record().unlink(missing_ok=True)
        for folder in (self.build_record().parent, Path(self.build_lib)):
            for binary in list(folder.rglob(self.get_ext_filename("*_c"))):
                binary.unlink()

    def build_extensions(self):
        if self.compiler.compiler_type == "msvc":
            self.flags, self.inline = [], MSVC_INLINE
            self.vector_flags = ["/arch:AVX2"] if self.plat_name == "win-amd64" else []
        else:
            compiler = self.compiler.compiler_so
            aligned = first_accepted(compiler, ALIGNED_JUMPS, "int empty;\n")
            self.flags = ["-O1", "-g", "-fno-wrapv", *SANITIZERS] if CHECKED else SPEED + aligned
            self.inline = INLINE
            self.vector_flags = vector_flags(compiler, for_windows=os.name == "nt")
        super().build_extensions()

    def build_extension(self, extension):
        """Compile one kernel, unless the cache has a binary from the same sources and flags.

        Cython and setuptools go by file times. Under pip, which installs a fresh Cython for each
        build, they would rebuild every kernel, and they do not notice a change of CC or CFLAGS.
        """
        binary = Path(self.get_ext_fullpath(extension.name))
        cached = CACHE / f"{self.cache_key(extension)}-{binary.name}"
        binary.parent.mkdir(parents=True, exist_ok=True)
        if cached.exists():
            shutil.copy(cached, binary)
            return
        super().build_extension(self.translated(extension))
        CACHE.mkdir(parents=True, exist_ok=True)
        os.replace(shutil.copy(binary, f"{cached}.{os.getpid()}"), cached)

    def cache_key(self, extension):
        from Cython import __version__

        sources = [
            digest
            for path, digest in self.digests.items()
            if path in extension.sources or not path.endswith(".pyx")
        ]
        commands = [getattr(self.compiler, name, None) for name in ("compiler_so", "linker_so")]
        settings = [CHECKED, DEBUG_INFO, *map(os.environ.get, TOOL_VARIABLES)]
        inputs = [sources, commands, settings, __version__, sys.version, self.plat_name]
        return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]

    def translated(self, extension):
        """The C is generated here, not in setup(), so that the sdist ships the .pyx alone."""
        from Cython.Build import cythonize

        with ONE_TRANSLATION:
            (result,) = cythonize(
                extension, build_dir=GENERATED, force=True, emit_linenums=DEBUG_INFO
            )
        translated = copy.copy(extension)
        translated.sources = result.sources
        translated.define_macros = [self.inline]
        translated.extra_compile_args = self.flags + (
            self.vector_flags if extension.name == LANES else []
        )
        translated.extra_link_args = SANITIZERS if CHECKED else []
        return translated


def kernel(path):
    name = ".".join(path.with_suffix("").parts[1:])
    return Extension(name, [path.as_posix()], [str(HEADERS)], optional=name == LANES)


if __name__ == "__main__":  # .ci/cross_build.py reads the settings above
    setup(
        cmdclass={"build_ext": BuildKernels},
        ext_modules=list(map(kernel, sorted(SOURCES.rglob("*.pyx")))),
    )
