"""What the tests that drive other programs share."""
import csv
import importlib.util
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

EXAMPLES = pathlib.Path(__file__).resolve().parents[2] / "examples"
HOSTILE = '=1+1 </script><img src=x onerror="document.title=1">'


def require(modules=(), programs=()):
    missing = [name for name in modules if importlib.util.find_spec(name) is None]
    missing += [name for name in programs if shutil.which(name) is None]
    if missing:
        print("skipped, for want of", ", ".join(missing))
        sys.exit(77)


class ToolTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_topofront(self, *arguments, code=0):
        command = [os.environ["TOPOFRONT"], "-q", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def topofront(self, *arguments, code=0):
        return self.run_topofront(*arguments, code=code).stdout

    def read_csv(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.reader(file))

    def write_scenarios(self):
        """One scenario with a hostile name, and one with integers and ratios that no double holds."""
        with open(self.folder / "sites.csv", "w", newline="") as file:
            csv.writer(file).writerows([
                ["scenario", "nodes_min", "nodes_max", "families", "mesh.mu", "maximize", "minimize"],
                [HOSTILE, "", 200, "slimfly mesh", "", "nodes", "degree mean_path"],
                ["vast", 10**16, 10**17, "mesh", "10001 10003", "nodes", "degree"],
            ])
