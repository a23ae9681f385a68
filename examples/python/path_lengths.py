"""Redraws the path-length comparison of Ramos and Deng, "Symmetry-guided design of topologies for
supercomputer networks": hypercubes, meshes and symplectic lattices. It needs pandas and Matplotlib.

Usage: python3 path_lengths.py [PICTURE]
"""
import sys
from typing import Any

import matplotlib.pyplot as plt

import topofront as tf

#: Each lattice in n dimensions, and the n at which its diameter is 20.
LATTICES = {"hypercube:n={}": 20, "mesh:mu=3,n={}": 10, "symplectic:M=2,n={}": 10}


def draw_distributions(axes: Any) -> None:
    designs = [name.format(n) for name, n in LATTICES.items()]
    for row, pairs in zip(tf.evaluate(designs), tf.histogram(designs).pairs):
        del pairs[0]  # a node and itself
        total = sum(pairs.values())
        label = f"{row.design}: {row['nodes']:,} nodes, mean {float(row['mean_path']):.2f}"
        axes.plot(list(pairs), [count / total for count in pairs.values()], marker="o", label=label)
        print(label)
    axes.set(title="Path lengths at diameter 20", xlabel="hops", ylabel="share of pairs", ylim=(0, 0.34))
    axes.set_xticks(range(0, 21, 2))
    axes.legend(loc="upper right")


def draw_growth(axes: Any) -> None:
    for name, most in LATTICES.items():
        table = tf.evaluate([name.format(n) for n in range(2, most + 3)]).to_pandas()
        axes.plot(table["nodes"], table["mean_path"], marker="o", label=name.format("2, 3, ..."))
    axes.set(title="Mean path as dimensions are added", xlabel="nodes", ylabel="hops", xscale="log")
    axes.legend()


if __name__ == "__main__":
    figure, (left, right) = plt.subplots(1, 2, figsize=(13, 5), layout="constrained")
    draw_distributions(left)
    draw_growth(right)
    figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "path_lengths.png")
