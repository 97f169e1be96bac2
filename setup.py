"""Build the compiled kernels: all of them, or none.

HEXSTACK_REQUIRE_EXTENSION=1  a failed compile fails the install
HEXSTACK_CHECKED_BUILD=1      ASan and UBSan (implies the switch above)
"""

import copy
import hashlib
import os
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
# Binaries are kept under a digest of all that went into them, so a stale one is never found.
BUILT = Path("build/kernels")
CHECKED = os.environ.get("HEXSTACK_CHECKED_BUILD", "0") not in ("", "0")
REQUIRED = CHECKED or os.environ.get("HEXSTACK_REQUIRE_EXTENSION", "0") not in ("", "0")
SPEED = ["-O3", "-g0", "-fno-wrapv"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# Intel's Skylake family decodes a jump across a 32-byte line slowly. For GCC, and for clang.
ALIGNED_JUMPS = [["-Wa,-mbranches-within-32B-boundaries"], ["-mbranches-within-32B-boundaries"]]
# The kernels are small steps that are only fast as one piece of code, so `cdef inline` must bind.
INLINE = ("CYTHON_INLINE", "inline __attribute__((always_inline, unused))")
MSVC_INLINE = ("CYTHON_INLINE", "__forceinline")
# The one module that is built for vectors. It is left out where no flags make vector.h compile.
LANES = "hexstack.stacks._kernels.lanes_c"
VECTOR_FLAGS = [
    [],  # ARM
    ["-mavx2", "-Wa,-muse-unaligned-vector-move"],  # MinGW does not align the stack for AVX
    ["-mavx2"],
    ["-Xarch_x86_64", "-mavx2"],  # a Mac that builds for ARM and x86-64 at once
]
MSVC_VECTOR_FLAGS = {"win-amd64": ["/arch:AVX2"], "win-arm64": []}
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    # A kernel shares nothing that changes after import, and locks a list while it reads it.
    "freethreading_compatible": True,
}
TRANSLATION = {"compiler_directives": DIRECTIVES, "include_path": [str(SOURCES)], "force": True}
ONE_TRANSLATION = Lock()  # Cython is not safe for threads


def first_accepted(compiler, choices, source):
    """The first flags that compile the source without a word, for every CPU that is built for."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text(source)
        for flags in choices:
            command = [*compiler, "-Werror", f"-I{HEADERS.resolve()}", *flags, "-c", "probe.c"]
            with suppress(OSError):
                if subprocess.run(command, cwd=folder, capture_output=True).returncode == 0:
                    return flags
    return None


def vector_flags(compiler, for_windows):
    choices = VECTOR_FLAGS[:2] if for_windows else VECTOR_FLAGS
    return first_accepted(compiler, choices, '#define CYTHON_INLINE inline\n#include "vector.h"\n')


class BuildKernels(build_ext):
    def run(self):
        self.parallel = self.parallel or True
        self.force = True
        # A binary left by an earlier build would hide a failed one.
        self.remove_binaries()
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if REQUIRED:
                raise
            self.remove_binaries()
            self.extensions = []
            print(f"warning: hexstack will use its Python fallback: {error}", file=sys.stderr)

    def build_extensions(self):
        if self.compiler.compiler_type == "msvc":
            self.flags, self.inline = [], MSVC_INLINE
            self.vector_flags = MSVC_VECTOR_FLAGS.get(self.plat_name)
        else:
            compiler = self.compiler.compiler_so
            aligned = first_accepted(compiler, ALIGNED_JUMPS, "int empty;\n") or []
            # CFLAGS replaces Python's own flags, so the level is set here.
            self.flags = ["-O1", "-g", "-fno-wrapv", *SANITIZERS] if CHECKED else SPEED + aligned
            self.inline = INLINE
            self.vector_flags = vector_flags(compiler, for_windows=os.name == "nt")
        if self.vector_flags is None:
            self.extensions = [x for x in self.extensions if x.name != LANES]
        super().build_extensions()

    def remove_binaries(self):
        for extension in self.extensions:
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)

    def digest(self, extension):
        from Cython import __version__

        shared = [path for kind in ("*.pxd", "*.pxi", "*.h") for path in SOURCES.rglob(kind)]
        files = [*extension.sources, "setup.py", *shared]
        commands = [getattr(self.compiler, name, None) for name in ("compiler_so", "linker_so")]
        inputs = [Path(name).read_bytes() for name in sorted(map(str, files))]
        inputs += [commands, __version__, sys.version, self.plat_name, CHECKED]
        return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]

    def build_extension(self, extension):
        binary = Path(self.get_ext_fullpath(extension.name))
        kept = BUILT / f"{self.digest(extension)}-{binary.name}"
        binary.parent.mkdir(parents=True, exist_ok=True)
        if kept.exists():
            shutil.copy(kept, binary)
            return
        super().build_extension(self.translated(extension))
        BUILT.mkdir(parents=True, exist_ok=True)
        os.replace(shutil.copy(binary, f"{kept}.{os.getpid()}"), kept)

    def translated(self, extension):
        """The C is generated here, not in setup(), so that the sdist ships the .pyx alone."""
        from Cython.Build import cythonize

        with ONE_TRANSLATION:
            (result,) = cythonize(extension, build_dir=self.build_temp, **TRANSLATION)
        translated = copy.copy(extension)
        translated.sources = result.sources
        translated.define_macros = [self.inline]
        translated.extra_compile_args = self.flags + (
            self.vector_flags if extension.name == LANES else []
        )
        translated.extra_link_args = SANITIZERS if CHECKED else []
        return translated


if __name__ == "__main__":  # .ci/cross_build.py reads the settings above
    setup(
        cmdclass={"build_ext": BuildKernels},
        ext_modules=[
            Extension(".".join(path.with_suffix("").parts[1:]), [path.as_posix()], [str(HEADERS)])
            for path in sorted(SOURCES.rglob("*.pyx"))
        ],
    )
