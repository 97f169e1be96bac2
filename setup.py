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
ALIGNED_JUMPS = ["-Wa,-mbranches-within-32B-boundaries", "-mbranches-within-32B-boundaries"]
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
        self.speed_flags = [*SPEED]
        if self.compiler.compiler_type != "msvc":
            self.speed_flags += [flag for flag in ALIGNED_JUMPS if self.accepts(flag)][:1]
        super().build_extensions()

    def accepts(self, flag):
        """Whether the compiler takes a flag without a word, for every CPU that it builds for."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "empty.c").write_text("int empty;\n")
            command = [*self.compiler.compiler_so, "-Werror", flag, "-c", "empty.c"]
            try:
                return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0
            except OSError:
                return False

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
        if self.compiler.compiler_type != "msvc":
            # CFLAGS replaces Python's own flags, so the level is set here.
            checks = ["-O1", "-g", "-fno-wrapv", *SANITIZERS]
            translated.extra_compile_args = checks if CHECKED else self.speed_flags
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
