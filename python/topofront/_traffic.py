"""Turns Python's tables and matrices of traffic into what the library reads."""
from __future__ import annotations

import csv
import io
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from . import _frames
from ._arguments import rows_in, text, whole
from ._errors import InputError

Messages = list[tuple[int, int, int | float]]


def matrix_rows(cells: Iterable[tuple[Any, Any, Any]], last: int) -> list[Any]:
    """The last rank counts even if it is silent."""
    return [*(cell for cell in cells if cell[2]), (last, last, 0)]


def messages_in(rows: Iterable[Any]) -> Messages:
    messages = []
    for row in rows:
        try:
            source, target, weight = row if len(row) != 2 else (*row, 1)
            size = int(weight) if isinstance(weight, int) and 0 <= weight < 2**64 else float(weight)
            messages.append((whole(source), whole(target), size))
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"the traffic has {row!r:.80}; give two ranks and a weight") from None
    return messages


def table_text(header: Sequence[str], rows: Iterable[Any]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([header, *rows])
    return out.getvalue()


def between(ends: Sequence[Any], rows: Iterable[Any]) -> str | Messages:
    """The names of the two ends, if they have any, say which sends."""
    messages = messages_in(rows)
    if len(ends) != 2 or not any(isinstance(end, str) for end in ends):
        return messages
    return table_text([*(end if isinstance(end, str) else "rank" for end in ends), "weight"], messages)


def from_rows(traffic: Any) -> str | Messages:
    rows = rows_in(traffic, "traffic")
    dtype = getattr(traffic, "dtype", None)
    fields = getattr(dtype, "names", None) or (rows and getattr(rows[0], "_fields", None)) or ()
    unnamed = [field for field in fields if re.fullmatch(r"[_f]?\d+", field)]  # by NumPy or pandas
    if 0 < len(unnamed) < len(fields):
        raise InputError(f"only some of the traffic's fields {fields} have names; give a DataFrame instead")
    if fields and not unnamed:
        return table_text(fields, rows)
    size = len(rows)
    is_square = all((isinstance(row, list) or getattr(row, "ndim", 0) == 1) and len(row) == size
                    for row in rows)
    if not rows or not is_square:
        return messages_in(rows)
    if size > 3:
        cells = ((u, v, weight) for u, row in enumerate(rows) for v, weight in enumerate(row))
        return messages_in(matrix_rows(cells, size - 1))
    if dtype is not None or not any(row[rank] for rank, row in enumerate(rows)):
        raise InputError("these rows could be a matrix or messages; give a dict {(src, dst): weight}")
    return messages_in(rows)


def converted(traffic: Any) -> str | Messages:
    """Traffic with names becomes CSV, since the library's reader knows what they mean."""
    if hasattr(traffic, "is_multigraph"):
        raise InputError('a graph is no traffic; give graph.to_directed().edges(data="weight", default=1)')
    if hasattr(traffic, "tocoo"):
        sparse = traffic.tocoo()
        cells = zip(sparse.row, sparse.col, sparse.data.tolist())
        return messages_in(matrix_rows(cells, max(sparse.shape) - 1))
    if hasattr(traffic, "columns"):
        if not _frames.is_matrix(traffic):
            return str(traffic.to_csv())
        return between([axis.name for axis in traffic.axes], matrix_rows(*_frames.cells_in(traffic)))
    is_series = hasattr(traffic, "to_frame")
    if not is_series and not isinstance(traffic, Mapping):
        return from_rows(traffic)
    rows = [(*pair, weight) if isinstance(pair, tuple) and len(pair) == 2 else (pair,)
            for pair, weight in traffic.items()]
    return between(traffic.index.names if is_series else (), rows)


@contextmanager
def source_of(traffic: Any) -> Iterator[bytes | Messages]:
    if isinstance(traffic, (str, os.PathLike)):
        yield text(traffic)
    elif isinstance(table := converted(traffic), list):
        yield table
    else:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="traffic-", suffix=".csv") as file:
            file.write(table)
            file.flush()
            try:
                yield text(file.name)
            except InputError as error:
                if "--columns" not in str(error) and "--from" not in str(error):
                    raise
                raise InputError(f"{error}. In Python, {_frames.RENAME}") from None
