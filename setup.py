"""Lets pip build the module, with CMake. CMAKE_ARGS gives that more settings."""
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        # A conda environment's own compiler and CMake come first, even if it has not been activated.
        os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        if shutil.which("cmake") is None:
            sys.exit("CMake was not found; install the packages that docs/install.md names")
        folder = self.build_temp
        prefix = Path(self.get_ext_fullpath(extension.name)).resolve().parents[1]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(len(os.sched_getaffinity(0)), 8))
        settings = [
            f"-DPython_EXECUTABLE={sys.executable}",
            "-DTOPOFRONT_PYTHON=ON",
            "-DTOPOFRONT_PYTHON_DIR:STRING=.",
            "-DTOPOFRONT_TESTS=OFF",
            *(["-GNinja"] if shutil.which("ninja") else []),
            *shlex.split(os.environ.get("CMAKE_ARGS", "")),
        ]
        for step in (
            ["--fresh", "-S", str(ROOT), "-B", folder, *settings],
            ["--build", folder, "--target", "topofront_python", "--parallel", jobs],
            ["--install", folder, "--component", "python", "--strip", "--prefix", str(prefix)],
        ):
            if subprocess.run(["cmake", *step]).returncode != 0:
                sys.exit("CMake failed; its message is above")


setup(
    version=re.findall(r"project\(topofront VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("topofront._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build-pip"}},
)
