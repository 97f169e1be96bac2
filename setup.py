"""Compiles the Cython kernels. If the C compiler fails, hexstack gets its Python fallback.

HEXSTACK_REQUIRE_EXTENSION=1  fail the install instead, unless only the SIMD module has failed
HEXSTACK_CHECKED_BUILD=1      compile with ASan and UBSan (implies the switch above)
CFLAGS=-g                     let a profiler or debugger name the lines of the .pyx files
"""

import hashlib
import json
import os
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CHECKED = os.environ.get("HEXSTACK_CHECKED_BUILD", "0") not in ("", "0")
REQUIRED = CHECKED or os.environ.get("HEXSTACK_REQUIRE_EXTENSION", "0") not in ("", "0")
DEBUG_INFO = any(flag[:2] == "-g" and flag != "-g0" for flag in os.getenv("CFLAGS", "").split())
HEADERS = "src/hexstack/_common"
LANES = "hexstack.stacks._kernels.lanes_c"  # the SIMD module, which the others can do without
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
RECORD = f"hexstack/built_from{SUFFIX}.json"  # tells pytest which sources the binaries come from
PATTERNS = ["setup.py", "src/**/*.pyx", "src/**/*.px[di]", f"{HEADERS}/*.h"]
SOURCES = [path for pattern in PATTERNS for path in sorted(Path().glob(pattern))]
DIGESTS = {path.as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in SOURCES}

# The loops are written as small functions, and are only fast if every `cdef inline` is inlined.
INLINE = "-DCYTHON_INLINE=inline __attribute__((always_inline, unused))"
# CFLAGS replaces Python's own flags, so the level is set here. Debug information slows the build.
SPEED = [INLINE, "-O3", "-fno-wrapv", "-g" if DEBUG_INFO else "-g0"]
SANITIZED = [*SPEED, "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# Intel's Skylake family decodes a jump across a 32-byte line slowly. GCC's flag, then clang's.
ALIGNED_JUMPS = ["-Wa,-mbranches-within-32B-boundaries", "-mbranches-within-32B-boundaries"]
# ARM's NEON needs no flag. On Windows, AVX2 needs the second choice, as MinGW does not align the
# stack for it. The last choice is for a Mac that builds for ARM and x86-64 at once.
VECTORS = ["", "-mavx2 -Wa,-muse-unaligned-vector-move", "-mavx2", "-Xarch_x86_64 -mavx2"]


def first_accepted(compiler, choices, header):
    """The first choice of flags with which the header compiles, or no flags."""
    os.makedirs("build", exist_ok=True)
    for flags in map(str.split, choices if shutil.which(compiler[0]) else []):
        probe = [*compiler, *flags, INLINE, "-xc", "-c", f"{HEADERS}/{header}", "-o", "build/probe"]
        if subprocess.run(probe, capture_output=True).returncode == 0:
            return flags
    return []


def start_afresh_if_file_times_mislead(settings):
    """Cython and setuptools see neither new settings nor an edit older than their last output."""
    last = Path("build/c/last_build.json")
    old_settings, old_digests = json.loads(last.read_text()) if last.exists() else (None, DIGESTS)
    edit_times = [os.path.getmtime(name) for name, _ in DIGESTS.items() - old_digests.items()]
    built_at = max((path.lstat().st_mtime for path in Path("build").rglob("*_c.*")), default=0)
    if settings != old_settings or any(time < built_at for time in edit_times):
        shutil.rmtree("build/c", ignore_errors=True)  # new C makes every binary out of date
    last.parent.mkdir(parents=True, exist_ok=True)
    last.write_text(json.dumps([settings, DIGESTS]))


def remove_binaries(folder):
    for path in [folder / RECORD, *folder.rglob(f"*_c{SUFFIX}")]:
        path.unlink(missing_ok=True)


class BuildKernels(build_ext):
    def run(self):
        destination = Path("src" if self.inplace else self.build_lib)
        remove_binaries(destination)  # one from an earlier build would hide a failed one
        runpy.run_path("tools/check_constants.py", run_name="__main__")
        self.parallel = self.parallel or True
        try:
            super().run()
            (destination / RECORD).write_text(json.dumps(DIGESTS))
        except (BaseError, CCompilerError) as error:
            if REQUIRED:
                raise
            remove_binaries(destination)
            self.extensions = []
            self.warn(f"hexstack will use its Python fallback: {error}")

    def build_extensions(self):
        if self.compiler.compiler_type == "msvc":
            cc, linker, flags = "cl", "link", ["/DCYTHON_INLINE=__forceinline"]
            vectors = ["/arch:AVX2"] if self.plat_name == "win-amd64" else []
        else:
            cc, linker = self.compiler.compiler_so, self.compiler.linker_so
            flags = SANITIZED if CHECKED else SPEED + first_accepted(cc, ALIGNED_JUMPS, "machine.h")
            vectors = first_accepted(cc, VECTORS[:2] if os.name == "nt" else VECTORS, "vector.h")
        start_afresh_if_file_times_mislead([cc, linker, flags, vectors])
        # Cython runs here, once the old binaries are gone, so that its errors leave none in use.
        translated = cythonize(self.extensions, build_dir="build/c", emit_linenums=DEBUG_INFO)
        for kernel, in_c in zip(self.extensions, translated, strict=True):
            kernel.sources, kernel.depends = in_c.sources, [*in_c.depends, "setup.py"]
            kernel.extra_compile_args = flags + vectors if kernel.name == LANES else flags
            kernel.extra_link_args = SANITIZED if CHECKED else []
        super().build_extensions()

    def build_extension(self, kernel):
        try:
            super().build_extension(kernel)
        except (BaseError, CCompilerError):
            Path(self.get_ext_fullpath(kernel.name)).unlink(missing_ok=True)  # the old binary
            raise

    def get_output_mapping(self):
        """What a strict editable install links to: the binaries that were built, and the record."""
        files = super().get_output_mapping() | {f"{self.build_lib}/{RECORD}": f"src/{RECORD}"}
        return {built: in_src for built, in_src in files.items() if os.path.exists(in_src)}


def extension(path):
    name = ".".join(path.with_suffix("").parts[1:])
    return Extension(name, [path.as_posix()], include_dirs=[HEADERS], optional=name == LANES)


if __name__ == "__main__":  # .ci/cross_build.py reads the settings above
    kernels = [extension(path) for path in SOURCES if path.suffix == ".pyx"]
    setup(ext_modules=kernels, cmdclass={"build_ext": BuildKernels})
