"""Placements of an application's ranks."""
from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _core
from ._arguments import Number, Path, Plan, Settings, entries, is_list, options, pairs_in
from ._context import Context, Job
from ._design import DesignLike, Written, design_argument, host_options
from ._errors import InputError
from ._report import Report, fields_of
from ._rows import Exact
from ._traffic import source_of


@dataclass(frozen=True)
class Scores:
    """`congestion` holds to about 13 digits. With the optimal routing, none beats `congestion_lower`."""

    dilation: Exact
    mean_dilation: Exact
    max_dilation: Exact
    congestion: Exact
    congestion_lower: Exact | None


@dataclass(frozen=True, repr=False, eq=False)
class Placement(Report):
    """Each rank's node and slot, with its scores and those of the ranks in order. The table shows both."""

    seats: list[tuple[int, int]]
    scores: Scores
    natural: Scores
    _mapping: _core.Mapping

    def placement(self) -> Report:
        """rank, node and slot."""
        return Report(self._mapping.placement_report(), self._job, self.notes)

    def link_loads(self) -> Report:
        """The traffic in each direction of each link."""
        return Report(self._job.run(self._mapping.link_report), self._job, self.notes)

    def launcher(self, to: str, path: Path | None = None) -> Written:
        """A "rankfile" for Open MPI, or a file for "slurm" or "mpich". The first two need `hosts`."""
        chosen = options({"--to": to, "--output": path})
        found = self._job.run(lambda: self._mapping.write_launcher(self._job.core, chosen))
        return Written(found["text"], self._job.context._tell(found["notes"]))


def map(
    traffic: Path | Iterable[Iterable[Any]],
    design: DesignLike,
    *,
    objective: str | None = None,
    routing: str | None = None,
    effort: Number | None = None,
    score: Path | Iterable[tuple[int, int]] | None = None,
    hosts: Path | Iterable[str] | None = None,
    p: int | None = None,
    settings: Settings | None = None,
    plan: Plan | None = None,
    context: Context | None = None,
) -> Placement:
    """Places an application's ranks, or with `score` only scores that file or list of (node, slot).

    The traffic is a file, a pattern such as "stencil:dims=8x8x8", rows of (src, dst, weight), a dict or
    Series {(src, dst): weight}, a SciPy matrix or square NumPy array with a row for each sender, or a
    DataFrame: a list with named columns, or a matrix whose labels are ranks.
    objective: "dilation" or "congestion". routing: "paths", "ecmp", "valiant" or "optimal".
    """
    seats = pairs_in(score, "score") if is_list(score) else []
    if is_list(score) and not seats:
        raise InputError("score is empty; give each rank's node and slot, or leave it out")
    workload: dict[str, Any] = {"--objective": objective, "--routing": routing, "--effort": effort}
    given = host_options(hosts) | {"--score": None if seats else score, "--p": p, "--plan": plan}
    chosen = options(given, dict(entries(settings, "settings", "{'capacity.global': 2}")) | workload)
    job = Job(context)
    with source_of(traffic) as source:
        mapping = job.run(lambda: _core.map(job.core, chosen, source, design_argument(design), seats))
    fields = fields_of(mapping.fields(), job)
    fields.update({key: Scores(**fields[key]) for key in ("scores", "natural")})
    return Placement(**fields, _mapping=mapping)
