"""Build the compiled kernels: all of them, or none.

HEXSTACK_REQUIRE_EXTENSION=1  a failed compile fails the install
HEXSTACK_CHECKED_BUILD=1      bounds checks, ASan and UBSan (implies the switch above)
"""

import copy
import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

KERNELS = Path("src/hexstack/_kernels")
CHECKED = os.environ.get("HEXSTACK_CHECKED_BUILD", "0") not in ("", "0")
REQUIRED = CHECKED or os.environ.get("HEXSTACK_REQUIRE_EXTENSION", "0") not in ("", "0")
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class BuildKernels(build_ext):
    def run(self):
        # A binary left by an earlier build would hide a failed one, or have other flags.
        self.remove_binaries()
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if REQUIRED:
                raise
            self.remove_binaries()
            self.extensions = []
            print(f"warning: hexstack will use its Python fallback: {error}", file=sys.stderr)

    def remove_binaries(self):
        for extension in self.extensions:
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)

    def build_extension(self, extension):
        from Cython.Build import cythonize

        # The C is generated here, not in setup(), so that the sdist ships the .pyx alone.
        directives = {"language_level": 3, "boundscheck": CHECKED, "wraparound": False}
        (result,) = cythonize(
            extension, build_dir=self.build_temp, compiler_directives=directives, force=True
        )
        translated = copy.copy(extension)
        translated.sources = result.sources
        if self.compiler.compiler_type != "msvc":
            # CFLAGS replaces Python's own flags, so the level is set here.
            checks = ["-O1", "-g", "-fno-wrapv", *SANITIZERS]
            translated.extra_compile_args = checks if CHECKED else ["-O3", "-g0"]
            translated.extra_link_args = SANITIZERS if CHECKED else []
        super().build_extension(translated)


setup(
    cmdclass={"build_ext": BuildKernels},
    ext_modules=[
        Extension(f"hexstack._kernels.{path.stem}", [path.as_posix()], include_dirs=[str(KERNELS)])
        for path in sorted(KERNELS.glob("*.pyx"))
    ],
)
