"""Results as tables, with the forms in which the program writes them."""
from __future__ import annotations

import json
import shutil
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from . import _core
from ._arguments import Number, Path, options, text
from ._context import Context, Job
from ._display import Records, data_frame, html_table
from ._notes import Note, notes_of

SHOWN_ROWS = 60


def decimal_in(digits: str) -> float | Decimal:
    """Moore ratios and counts of paths can lie outside a float's range."""
    exact = Decimal(digits)
    return float(exact) if abs(exact.adjusted()) < 300 else exact


def records_of(table: _core.Report, job: Job) -> Records:
    if table.size() == 0:
        return []
    written = table.text(job.core, options({"--format": "json"}))
    records: Records = json.loads(written, parse_float=decimal_in)
    return records


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """A table with its notes. Its cells are those of the program's CSV, with fractions to 12 digits."""

    _table: _core.Report
    _job: Job
    notes: tuple[Note, ...]

    @property
    def columns(self) -> list[str]:
        return self._table.columns()

    def to_records(self) -> Records:
        """A dict for each row. An empty cell is None."""
        return self._job.run(lambda: records_of(self._table, self._job))

    def to_pandas(self) -> Any:
        """A DataFrame, with the notes in its attrs. The column "estimated" says what is not exact."""
        frame = data_frame(self.columns, self.to_records())
        frame.attrs["notes"] = [str(note) for note in self.notes]
        return frame

    def to_text(self, format: str = "csv", *, dialect: str | None = None) -> str:
        """As csv, json, table, markdown, html or svg. The dialect of CSV may be excel or excel-eu."""
        chosen = options({"--format": format, "--csv-dialect": dialect})
        return self._job.run(lambda: self._table.text(self._job.core, chosen)).decode(errors="replace")

    def save(self, path: Path, *, dialect: str | None = None) -> None:
        """As .csv, .json, .md, .txt, .xlsx, .html or .svg. The file appears whole or not at all."""
        chosen = options({"--output": path, "--csv-dialect": dialect})
        self._job.run(lambda: self._table.save(self._job.core, chosen))

    def _lines_below(self) -> list[str]:
        rows = self._table.size()
        cut = [f"The first {SHOWN_ROWS} of {rows:,} rows; to_pandas() has all."] if rows > SHOWN_ROWS else []
        return cut + [str(note).rstrip() for note in self.notes]

    def __repr__(self) -> str:
        chosen = options({"--format": "table", "width": shutil.get_terminal_size().columns})
        table = self._table.preview(SHOWN_ROWS).text(self._job.core, chosen).decode(errors="replace")
        return "\n".join([table.replace("(--format csv", "(to_pandas()").rstrip(), *self._lines_below()])

    def _repr_html_(self) -> str:
        shown = self._table.preview(SHOWN_ROWS)
        return html_table(shown.columns(), records_of(shown, self._job), self._lines_below())


def fields_of(found: dict[str, Any], job: Job) -> dict[str, Any]:
    """What a call of _core returned, as the fields of a Report's class."""
    fields = {**found, "_job": job, "notes": notes_of(found["notes"])}
    fields["_table"] = fields.pop("report")
    return fields


@dataclass(frozen=True, repr=False, eq=False)
class Difference(Report):
    """A row for each design that entered or left a front, and for each value that moved."""

    entered: int
    left: int
    moved: int


def read_report(path: Path, *, context: Context | None = None) -> Report:
    """A front that was saved as CSV, JSON or a workbook. It can be saved again in any form."""
    job = Job(context)
    return Report(job.run(lambda: _core.read_report(job.core, text(path))), job, ())


def diff(
    old: Path, new: Path, *, tolerance: Number | None = None, context: Context | None = None
) -> Difference:
    """What changed between two saved fronts. A value has moved if it differs by more than that share."""
    job = Job(context)
    found = job.run(lambda: _core.diff(job.core, options({"--tolerance": tolerance}), text(old), text(new)))
    return Difference(**fields_of(found, job))


def metrics() -> Report:
    """Each metric, with its unit and meaning."""
    return Report(_core.metric_report(), Job(None), ())


def families(*, context: Context | None = None) -> Report:
    """Each family's parameters, with their ranges and meaning."""
    job = Job(context)
    return Report(_core.family_report(job.core), job, ())
