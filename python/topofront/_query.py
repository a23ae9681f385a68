"""A question for the search."""
from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _core
from ._arguments import Names, Number, Path, Settings, entries, listed, names, options, text
from ._context import Job
from ._design import Design, DesignLike
from ._errors import InputError

Constraints: TypeAlias = Mapping[str, object]
Families: TypeAlias = "Names | Mapping[str, object]"


@dataclass(frozen=True, kw_only=True)
class Query:
    """What a constraint file says, or else such a `file` or its `text`. It is read each time it is used.

    constraints: {"radix": {"max": 64}}. families: names, or {"dragonfly": {"a": "4..32"}}. parameters: of
    every family that has them, as {"p": "any"}. metrics: more columns. settings: as the columns of a
    scenario table. Beside a file or text, the settings, baseline and tolerance win over its own.
    """

    name: str = ""
    constraints: Constraints | None = None
    minimize: Names = ()
    maximize: Names = ()
    families: Families | None = None
    parameters: Mapping[str, object] | None = None
    metrics: Names = ()
    settings: Settings | None = None
    baseline: DesignLike | None = None
    tolerance: Number | None = None
    file: Path | None = None
    text: str | None = None

    def __post_init__(self) -> None:
        # A generator would be spent at its first use.
        for key in ("minimize", "maximize", "metrics", "families", "parameters"):
            object.__setattr__(self, key, kept(getattr(self, key)))
        if self.families is not None and not names(self.families):
            raise InputError("families is empty; name something, or leave it out")


def kept(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: kept(item) for key, item in value.items()}
    return list(value) if isinstance(value, Iterator) else value


def bounds_in(constraints: Constraints | None) -> list[tuple[bytes, bytes, bytes]]:
    bounds = []
    for metric, ends in entries(constraints, "constraints", "{'radix': {'max': 64}}"):
        if not ends or not isinstance(ends, Mapping):
            raise InputError(f"{metric} needs a min, a max or both; write {metric!r}: {{'max': 64}}")
        open_ends = [("min", None), ("max", None), ("min", -math.inf), ("max", math.inf)]
        closed = [bound for bound in ends.items() if bound not in open_ends]
        bounds += [(text(metric), text(end), text(number)) for end, number in closed]
    return bounds


def range_words(name: str, values: Any) -> list[bytes]:
    if isinstance(values, range) and values and values.step > 0:
        values = {"min": values[0], "max": values[-1], "step": values.step}
    if isinstance(values, Mapping):
        if not values.keys() <= {"min", "max", "step"}:
            raise InputError(f"the range of {name} is {values!r:.80}; its keys can be min, max and step")
        step = "" if values.get("step", 1) == 1 else f":{values['step']}"
        values = f"{values.get('min', '')}..{values.get('max', '')}{step}"
    return [b"x".join(text(side) for side in listed(value)) for value in listed(values)]


def ranges_in(query: Query) -> list[tuple[bytes, list[bytes]]]:
    ranges = entries(query.parameters, "parameters", "{'p': 'any'}")
    for family, own in query.families.items() if isinstance(query.families, Mapping) else ():
        ranges += [(f"{family}.{name}", values) for name, values in entries(own, family, "{'q': '5..13'}")]
    return [(text(name), range_words(name, values)) for name, values in ranges]


def checked(query: Query, job: Job) -> list[_core.Query]:
    """A table of scenarios gives several."""
    lists = {key: names(getattr(query, key)) for key in ("minimize", "maximize", "metrics")}
    lists["families"] = [] if query.families is None else names(query.families)
    bounds, ranges = bounds_in(query.constraints), ranges_in(query)
    is_built = bounds or ranges or any(lists.values())
    if bool(is_built) + (query.file is not None) + (query.text is not None) > 1:
        raise InputError(
            "a question is a file, its text, or keywords such as constraints; give one. Only name, settings, "
            "baseline and tolerance can stand beside a file"
        )
    if isinstance(query.baseline, Design) and query.baseline.family == "graph":
        raise InputError("a baseline needs a name; export() this design, and give it as 'file:PATH'")
    given = {"name": query.name, "file": query.file, "text": query.text}
    baseline = query.baseline.name if isinstance(query.baseline, Design) else query.baseline
    compared = {"--baseline": baseline, "--tolerance": query.tolerance}
    chosen = options({**given, **lists, **compared}, query.settings)
    return job.run(lambda: _core.queries_of(job.core, chosen, bounds, ranges))
