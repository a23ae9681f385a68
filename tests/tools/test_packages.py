"""The Debian packages and the wheel, each used far from the checkout; the module's stubs and example."""
import os
import subprocess
import sys
import unittest

from support import EXAMPLES, ToolTest, require

require(modules=["matplotlib", "mypy", "ensurepip"], programs=["dpkg-shlibdeps", "lintian"])

IS_CHECKOUT = (EXAMPLES.parent / ".git").exists()
SEARCH = "import sys, topofront as tf; print(tf.__file__, tf.search(sys.argv[1]).to_text(), end='')"


class Packages(ToolTest):
    def run_here(self, *command, **environment):
        environment = {**os.environ, **environment}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def check_module(self, python, path):
        printed = self.run_here(python, "-c", SEARCH, EXAMPLES / "radix64.toml", PYTHONPATH=path)
        file, front = printed.split(" ", 1)
        self.assertEqual(front, self.topofront("search", EXAMPLES / "radix64.toml"))
        self.assertTrue(file.startswith(str(self.folder)), file)
        for name in ("_core.pyi", "py.typed"):
            self.assertTrue(os.path.isfile(file.replace("__init__.py", name)), name)

    def test_debian_packages(self):
        settings = f"{os.environ['TOPOFRONT_BUILD']}/CPackConfig.cmake"
        self.run_here("cpack", "--config", settings, "-B", self.folder)
        module, program = sorted(self.folder.glob("*.deb"))
        self.assertEqual(self.run_here("lintian", "--fail-on", "error,warning", module, program), "")
        version = self.run_here("dpkg", "-f", program, "Version").strip()
        release = self.topofront("--version").split()[1]
        self.run_here("dpkg", "--compare-versions", version, "gt" if IS_CHECKOUT else "eq", release)
        self.assertIn("libtbb", self.run_here("dpkg", "-f", program, "Depends"))
        self.assertIn("python3 (", self.run_here("dpkg", "-f", module, "Depends"))
        for package in (module, program):
            self.run_here("dpkg", "-x", package, "root")
        self.assertEqual(self.run_here("root/usr/bin/topofront", "metrics"), self.topofront("metrics"))
        self.check_module(sys.executable, str(self.folder / "root/usr/lib/python3/dist-packages"))

    def test_wheel(self):
        """With no index: pip takes its build tools from Debian's wheels. Unoptimized, to build sooner."""
        self.run_here(sys.executable, "-m", "venv", "venv")
        pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "/usr/share/python-wheels", "PYTHONPATH": ""}
        self.run_here("venv/bin/pip", "wheel", EXAMPLES.parent, CMAKE_ARGS="-DCMAKE_BUILD_TYPE=None", **pip)
        self.run_here("venv/bin/pip", "install", *self.folder.glob("topofront-*.whl"), **pip)
        self.check_module("venv/bin/python", "")

    def test_stubs_match_the_extension(self):
        # The classes' members are checked; only pybind11's metaclass and constructors are let pass.
        (self.folder / "allowed").write_text(r"topofront\._core\.[A-Z]\w+(\.__init__)?")
        (self.folder / "mypy.ini").write_text("[mypy]\nignore_missing_imports = True\n")
        checked = self.run_here(sys.executable, "-m", "mypy.stubtest", "topofront._core",
                                "--allowlist", "allowed", "--mypy-config-file", "mypy.ini")
        self.assertIn("Success", checked)

    def test_example(self):
        printed = self.run_here(sys.executable, EXAMPLES / "python/path_lengths.py", "paths.svg")
        self.assertIn("symplectic:M=2,n=10: 4,882,813 nodes, mean 8.00", printed)
        self.assertIn("Path lengths at diameter 20", (self.folder / "paths.svg").read_text())


if __name__ == "__main__":
    unittest.main()
