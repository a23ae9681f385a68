"""Turns Python's tables and matrices of traffic into what the library reads."""
from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ._arguments import rows_in, text, whole
from ._errors import InputError

Messages = list[tuple[int, int, int | float]]


def matrix_rows(cells: Iterable[tuple[Any, Any, Any]], last: int) -> list[Any]:
    """The last rank counts even if it is silent."""
    return [*(cell for cell in cells if cell[2]), (last, last, 0)]


def rows_of(traffic: Any) -> list[Any]:
    if hasattr(traffic, "tocoo"):
        sparse = traffic.tocoo()
        return matrix_rows(zip(sparse.row, sparse.col, sparse.data.tolist()), max(sparse.shape) - 1)
    if isinstance(traffic, Mapping) or hasattr(traffic, "to_frame"):
        return [(*pair, weight) if isinstance(pair, tuple) else (pair,) for pair, weight in traffic.items()]
    rows = rows_in(traffic, "traffic")
    if getattr(traffic, "shape", None) != (len(rows), len(rows)):
        return rows
    if len(rows) <= 3:
        raise InputError("this array could be a matrix or messages; give a dict {(src, dst): weight}")
    last = len(rows) - 1
    return matrix_rows(((u, v, size) for u, row in enumerate(rows) for v, size in enumerate(row)), last)


def messages_in(traffic: Any) -> Messages:
    messages = []
    for row in rows_of(traffic):
        try:
            source, target, weight = row if len(row) != 2 else (*row, 1)
            size = weight if isinstance(weight, int) and 0 <= weight < 2**64 else float(weight)
            messages.append((whole(source), whole(target), size))
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"the traffic has {row!r:.80}; give two ranks and a weight") from None
    return messages


def as_frame(traffic: Any) -> Any:
    """None unless it is pandas' and has labels. The names of its axes say which end sends."""
    if hasattr(traffic, "columns") and None not in (traffic.index.name, traffic.columns.name):
        traffic = traffic.fillna(0).stack()
    if hasattr(traffic, "to_frame") and traffic.index.nlevels == 2 and None not in traffic.index.names:
        return traffic.to_frame("weight" if isinstance(traffic.index.names[0], str) else -1)
    return traffic if hasattr(traffic, "columns") else None


def write_frame(frame: Any, path: str) -> None:
    """Leaves out the labels that pandas gives to the rows and columns of a list."""
    rows, columns = ([str(label) for label in axis] for axis in frame.axes)
    places = [str(place) for place in range(len(rows))]
    is_wide = len(rows) == len(columns) > 3
    is_matrix = set(rows) == set(columns)
    if is_matrix and all(label.isdecimal() for label in rows):
        for axis in (0, 1):
            frame = frame.sort_index(axis=axis, key=lambda labels: labels.map(int))
    if is_matrix and (is_wide or set(rows) != set(places)):
        frame.to_csv(path)
    elif is_wide:
        frame.to_csv(path, index=rows != places)
    else:
        has_index = any(name is not None for name in frame.index.names)
        names = [*frame.index.names, *frame.columns]
        frame.to_csv(path, index=has_index, header=any(isinstance(name, str) for name in names))


@contextmanager
def source_of(traffic: Any) -> Iterator[bytes | Messages]:
    if isinstance(traffic, (str, os.PathLike)):
        yield text(traffic)
    elif (frame := as_frame(traffic)) is not None:
        # The library's reader knows what names of columns and rows mean.
        with tempfile.NamedTemporaryFile(prefix="DataFrame-", suffix=".csv") as file:
            write_frame(frame, file.name)
            yield text(file.name)
    else:
        yield messages_in(traffic)
