"""Designs with the values of their metrics."""
from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from . import _core
from ._arguments import text
from ._context import Job
from ._design import Design
from ._errors import InputError

Exact: TypeAlias = "int | Fraction"


@dataclass(frozen=True)
class Value:
    """An exact number, or an estimate whose true figure lies from `least` to `most`. A missing end is open.

    `number` is None where the metric does not apply. All three are to be taken times 10 ** shift, which is
    0 but for Moore ratios below 1e-300. `text` is what a report writes.
    """

    number: Exact | None
    estimated: bool
    least: Exact | None
    most: Exact | None
    shift: int = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


class MissingMetric(InputError, KeyError):
    __str__ = InputError.__str__


class Row(Mapping[str, Any]):
    """A design's metrics by name. An exact value is an int or a Fraction, and an estimate is a float.

    Where a metric does not apply it is None, and below 1e-300 a Decimal. value() also gives the bounds.
    """

    def __init__(self, core: _core.Row, job: Job, origin: object = None) -> None:
        self._core, self._context, self._origin = core, job.context, origin

    @property
    def design(self) -> Design:
        return Design._of(self._core.design(), self._context, self._origin)

    @property
    def on_front(self) -> bool:
        """Whether a search found nothing that dominates it."""
        return self._core.on_front()

    def value(self, metric: str) -> Value:
        if metric == "design":
            raise MissingMetric("design is no metric; write row.design")
        try:
            return Value(**self._core.value(text(metric)))
        except InputError as error:
            raise MissingMetric(*error.args) from None

    def __getitem__(self, metric: str) -> Any:
        value = self.value(metric)
        if value.shift:
            return Decimal(value.text)
        return float(value.number) if value.estimated and value.number is not None else value.number

    def __iter__(self) -> Iterator[str]:
        return iter(self._core.metrics())

    def __len__(self) -> int:
        return len(self._core.metrics())

    def __repr__(self) -> str:
        values = {metric: self.value(metric) for metric in self}
        shown = (f"{name}={'~' * one.estimated}{one}" for name, one in values.items() if one.text)
        return f"<Row of {self.design}: {', '.join(shown)}>"


def rows_of(listed: list[_core.Row], job: Job) -> tuple[Row, ...]:
    return tuple(Row(row, job) for row in listed)
