"""Tells pandas' lists of traffic from its matrices, by their labels. Where those leave doubt, it refuses."""
from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ._arguments import whole
from ._errors import InputError

RENAME = ('name the columns of a list "src", "dst" and "bytes", or the axes of a matrix with '
          'rename_axis(index="src", columns="dst")')


def is_number(label: Any) -> bool:
    """read_csv() leaves the numbers of a header as text."""
    return not isinstance(label, str) or label.replace(".", "", 1).isdecimal()


def is_matrix(frame: Any) -> bool:
    if frame.columns.nlevels > 1:
        raise InputError('the traffic\'s columns have several levels; select one, as in frame["bytes"]')
    has_row_names = any(isinstance(label, str) for label in (frame.index.name, *frame.index[:1]))
    if frame.columns.name is not None and has_row_names:
        return True
    numbers = [str(label) for label in frame.columns if is_number(label)]
    names = [label for label in (*frame.index.names, *frame.columns) if not is_number(label)]
    return bool(numbers) and (numbers != ["0"] or len(names) < 2)  # 0 is what pandas calls a Series


def ranks_in(labels: Iterable[Any]) -> list[int]:
    ranks = []
    for label in labels:
        try:
            ranks.append(whole(float(label) if isinstance(label, str) else label))
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"the traffic's label {label!r:.80} is no rank; label a matrix with ranks "
                             'alone, or name the columns of a list "src", "dst" and "bytes"') from None
    return ranks


def cells_in(frame: Any) -> tuple[list[tuple[int, int, Any]], int]:
    """A matrix's cells that are not empty, as row, column and weight, and its last rank."""
    frame = frame.loc[[label != "All" for label in frame.index], [label != "All" for label in frame.columns]]
    columns, rows = ranks_in(frame.columns), ranks_in(frame.index)
    is_named = all(isinstance(axis.name, str) for axis in frame.axes)
    if not is_named and (len(rows) <= 3 or sorted(rows) != sorted(columns)):
        raise InputError(f"the traffic's labels are ambiguous: it could be a list or a matrix; {RENAME}")
    cells = []
    for to, (_, column) in zip(columns, frame.set_axis(rows).items()):
        sent = column.dropna().astype(object)
        cells += [(row, to, weight) for row, weight in sent[sent != 0].items()]
    return cells, max(rows + columns, default=0)
