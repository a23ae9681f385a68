"""What is found of named designs: metrics, bills, histograms and faults.

Each function takes `p`, the endpoints at each host of a design whose name gives none; `settings`, named as
the columns of a scenario table; and `plan`, a constraint file or a Front, whose catalogue and such it uses.
"""
from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from . import _core
from ._arguments import Names, Number, Plan, Settings, flag, listed, names, options
from ._context import Context, Job
from ._design import DesignLike, Designs, design_argument, design_list
from ._report import Report, fields_of
from ._rows import Exact, Row


@dataclass(frozen=True, repr=False, eq=False)
class Rows(Report, Sequence[Row]):
    """A report that is also the list of its designs."""

    rows: tuple[Row, ...]

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, str):
            raise TypeError(f"rows are numbered; write [0][{index!r}], or .to_pandas()[{index!r}]")
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(Rows):
    """A Row for each design. If it was asked for, `worst_traffic` is the hardest permutation found."""

    worst_traffic: Report | None


def evaluate(
    designs: Designs,
    metrics: Names = (),
    *,
    method: str = "auto",
    worst_traffic: bool = False,
    p: int | None = None,
    settings: Settings | None = None,
    plan: Plan | None = None,
    context: Context | None = None,
) -> Evaluation:
    """The metrics of one design or several: those that are always reported, and those named.

    The method "bfs" builds the graph, and ignores formulas and symmetry.
    """
    given = {"--metrics": names(metrics), "--method": method, "--worst-traffic": flag(worst_traffic)}
    chosen, several = options({**given, "--p": p, "--plan": plan}, settings), design_list(designs)
    arguments = [design_argument(design) for design in several]
    job = Job(context)
    fields = fields_of(job.run(lambda: _core.evaluate(job.core, chosen, arguments)), job)
    fields["rows"] = tuple(Row(row, job, design) for row, design in zip(fields["rows"], several))
    if worst_traffic:
        fields["worst_traffic"] = Report(fields["worst_traffic"], job, ())
    return Evaluation(**fields)


@dataclass(frozen=True)
class BillLine:
    """The kind is switch, cable, module or fibre. `watts` is None if the catalogue gives none."""

    part: str
    kind: str
    count: int
    metres: Exact
    cost: Exact
    watts: Exact | None


@dataclass(frozen=True, repr=False, eq=False)
class Bill(Report):
    """If no parts can build the design, `obstacle` says why, `cost` is None, and the table is empty."""

    lines: tuple[BillLine, ...]
    cost: Exact | None
    watts: Exact | None
    metres: Exact
    racks: int
    obstacle: str


def bill(
    design: DesignLike,
    *,
    since: int = 0,
    p: int | None = None,
    settings: Settings | None = None,
    plan: Plan | None = None,
    context: Context | None = None,
) -> Bill:
    """A design's parts, cost and power; or only what must be added once `since` endpoints are installed."""
    chosen = options({"--since": since, "--p": p, "--plan": plan}, settings)
    job = Job(context)
    fields = fields_of(job.run(lambda: _core.bill(job.core, chosen, design_argument(design))), job)
    fields["lines"] = tuple(BillLine(**line) for line in fields["lines"])
    return Bill(**fields)


@dataclass(frozen=True, repr=False, eq=False)
class Histogram(Report):
    """For each design, the ordered pairs of hosts at each value; and whether those are only a sample."""

    pairs: list[dict[Exact, int]]
    estimated: list[bool]


def histogram(
    designs: Designs,
    metric: str = "distance",
    *,
    method: str = "auto",
    p: int | None = None,
    context: Context | None = None,
) -> Histogram:
    """How many pairs of hosts have each distance, path_multiplicity or number of disjoint_paths."""
    chosen = options({"--metric": metric, "--method": method, "--p": p})
    arguments = [design_argument(design) for design in design_list(designs)]
    job = Job(context)
    return Histogram(**fields_of(job.run(lambda: _core.histogram(job.core, chosen, arguments)), job))


def faults(
    designs: Designs,
    *,
    fail: str = "links",
    shares: Number | Iterable[Number] = (),
    trials: int | None = None,
    metrics: Names | None = None,
    p: int | None = None,
    settings: Settings | None = None,
    plan: Plan | None = None,
    context: Context | None = None,
) -> Report:
    """How distances and metrics degrade as these shares of the "links" or "nodes" fail at random.

    By default the shares are 0 to 0.9, with 20 trials each, and the metric is throughput.
    """
    given = {"--fail": fail, "--shares": listed(shares), "--trials": trials, "--p": p, "--plan": plan}
    chosen = options({**given, "--metrics": None if metrics is None else names(metrics)}, settings)
    arguments = [design_argument(design) for design in design_list(designs)]
    job = Job(context)
    return Report(**fields_of(job.run(lambda: _core.faults(job.core, chosen, arguments)), job))
