import os
import pathlib
import subprocess

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def program():
    """Runs the program, and gives what it printed: its result, or with a failing code its message."""
    def run(*arguments, code=0):
        done = subprocess.run([os.environ["TOPOFRONT"], *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done.stdout if code in (0, 3) else done.stderr.splitlines()[-1].removeprefix("topofront: ")
    return run


@pytest.fixture
def plan():
    path = pathlib.Path("plan.toml")
    path.write_text("""
        [constraints]
        radix = { max = 16 }
        endpoints = { min = 200, max = 240 }
        [objectives]
        minimize = ["cost", "mean_path"]
    """)
    return path
