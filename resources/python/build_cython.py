"""Compiles one Cython module, on Python 3.7 and later: build_cython.py SOURCE TARGET SETUP

TARGET is where the project imports it from, with no suffix. SETUP is the project's script that builds it, or empty.
Objects go into the current folder. The project gets the result, and the C file that Cython writes beside the source.
"""

import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

PLAIN_SETUP = """
import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

setup(ext_modules=cythonize([Extension({name!r}, [{source!r}], include_dirs=[numpy.get_include()])]))
"""


def main(source: Path, target: Path, setup: str) -> None:
    script = Path(setup or "setup.py").resolve()
    if not setup:
        script.write_text(PLAIN_SETUP.format(name=source.stem, source=str(source)), encoding="utf-8")
    built = Path("built").resolve()
    folders = ["--build-lib", str(built), "--build-temp", str(Path("objects").resolve())]
    subprocess.run([sys.executable, script.name, "build_ext", *folders], cwd=str(script.parent), check=True)
    found = [path for suffix in EXTENSION_SUFFIXES for path in built.rglob(target.name + suffix)]
    if not found:
        sys.exit("error: {} does not build {}".format(script, target.name))
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(str(found[0]), str(target.parent))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
