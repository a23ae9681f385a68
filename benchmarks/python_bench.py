"""Times 1,000 calls of evaluate() on small designs, beside starting the program for each.

Usage: ./dev python benchmarks/python_bench.py build/topofront
"""
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import topofront as tf

DESIGNS = [
    name
    for size in range(3, 13)
    for name in (
        f"torus:dims={size}x4x4", f"mesh:mu={size},n=2", f"hypercube:n={size}", f"dragonfly:a={size},h=2",
        f"fattree:k={2 * size},levels=3", f"jellyfish:size={4 * size},d=4", f"hyperx:dims={size}x4",
        f"symplectic:M=2,n={size}", "slimfly:q=5", "polarfly:q=7",
    )
] * 10


def seconds_for(call: Callable[[str], object]) -> float:
    start = time.perf_counter()
    for design in DESIGNS:
        call(design)
    return time.perf_counter() - start


def in_module(design: str) -> object:
    return tf.evaluate(design)[0]["mean_path"]


def in_program(design: str) -> object:
    return subprocess.run([sys.argv[1], "eval", design], capture_output=True, check=True).stdout


if __name__ == "__main__":
    rounds = [(seconds_for(in_module), seconds_for(in_program)) for _ in range(5)]
    module, program = (statistics.median(times) for times in zip(*rounds))
    print(f"module {module:.3f} s, program {program:.2f} s, {program / module:.0f} times")
