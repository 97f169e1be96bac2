"""Put the package, compiled for another platform, into that platform's site-packages.

python .ci/cross_build.py SITE_PACKAGES EXTENSION_SUFFIX COMPILER [FLAG...]
"""

import runpy
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Build import cythonize

site, suffix, compiler, *flags = sys.argv[1:]
settings = runpy.run_path("setup.py")
kernels, package = settings["KERNELS"], Path(site, "hexstack")
shutil.copytree("src/hexstack", package, ignore=shutil.ignore_patterns("*.so", "__pycache__"))


def build(extension):
    binary = package / "_kernels" / (extension.name.rpartition(".")[2] + suffix)
    common = ["-shared", *settings["SPEED"], f"-I{kernels}", "-o", binary]
    subprocess.run([compiler, *common, *extension.sources, *flags], check=True)


with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
    options = {"build_dir": folder, "compiler_directives": settings["DIRECTIVES"], "quiet": True}
    list(pool.map(build, cythonize(f"{kernels}/*.pyx", **options)))
