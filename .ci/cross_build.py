"""Put the package, compiled for another platform, into that platform's site-packages.

python .ci/cross_build.py SITE_PACKAGES EXTENSION_SUFFIX COMPILER [FLAG...]
"""

import json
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
shutil.copytree(
    "src/hexstack", Path(site, "hexstack"), ignore=shutil.ignore_patterns("*.so*", "__pycache__")
)
choices = settings["VECTORS"][:2] if suffix.endswith(".pyd") else settings["VECTORS"]
vectors = settings["first_accepted"]([compiler], choices, "vector.h")


def build(extension):
    binary = Path(site, extension.name.replace(".", "/") + suffix)
    common = ["-shared", *settings["SPEED"], f"-I{settings['HEADERS']}", "-o", binary]
    if extension.name == settings["LANES"]:
        common += vectors
    subprocess.run([compiler, *common, *extension.sources, *flags], check=True)


with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
    list(pool.map(build, cythonize("src/**/*.pyx", build_dir=folder, quiet=True)))
Path(site, "hexstack", f"built_from{suffix}.json").write_text(json.dumps(settings["DIGESTS"]))
