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
    if hasattr(traffic, "columns"):  # a matrix whose labels are ranks
        senders, receivers = ([int(label) for label in axis] for axis in traffic.axes)
        cells = zip(senders, rows_in(traffic.fillna(0), "traffic"))
        last = max(senders + receivers)
        return matrix_rows(((u, v, size) for u, row in cells for v, size in zip(receivers, row)), last)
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


def has_ranks_for_labels(frame: Any) -> bool:
    """A few columns that pandas numbered may as well be those of a list."""
    rows, columns = ({str(label) for label in axis} for axis in frame.axes)
    if frame.empty or not all(label.isdecimal() for label in rows | columns):
        return False
    is_numbered = frame.columns.name is None and columns == {str(place) for place in range(len(columns))}
    return not is_numbered or (rows == columns and len(columns) > 3)


def has_row_labels(frame: Any) -> bool:
    """The index of a list means nothing, unless it has a name."""
    rows, columns = (list(axis) for axis in frame.axes)
    is_square = len(rows) == len(columns) and (len(rows) > 3 or set(rows) == set(columns))
    return any(frame.index.names) or (is_square and rows != list(range(len(rows))))


@contextmanager
def source_of(traffic: Any) -> Iterator[bytes | Messages]:
    if isinstance(traffic, (str, os.PathLike)):
        yield text(traffic)
    elif hasattr(traffic, "columns") and not has_ranks_for_labels(traffic):
        # The library's reader knows what names of columns and rows mean.
        index = has_row_labels(traffic)
        header = index or any(isinstance(name, str) for name in traffic.columns)
        with tempfile.NamedTemporaryFile(prefix="DataFrame-", suffix=".csv") as file:
            traffic.to_csv(file.name, index=index, header=header)
            yield text(file.name)
    else:
        yield messages_in(traffic)
