"""Wirings that are invented or improved."""
from __future__ import annotations

from dataclasses import dataclass

from . import _core
from ._arguments import Names, Number, Plan, Settings, names, options
from ._context import Context, Job
from ._design import Design, DesignLike, design_argument
from ._metrics import Rows
from ._report import Report, fields_of
from ._rows import Row


@dataclass(frozen=True, repr=False, eq=False)
class Optimized(Rows):
    """The row of any start, and then that of `design`. `changes` lists the cables to remove and to add.

    is_optimal: it meets the lower bound. was_stopped: the time limit ended the run.
    """

    design: Design
    changes: Report
    method: str
    is_optimal: bool
    was_stopped: bool
    removed: int
    added: int


def optimize(
    nodes: int | None = None,
    degree: int | None = None,
    *,
    start: DesignLike | None = None,
    max_moves: int | None = None,
    objective: str = "diameter",
    effort: Number = 1,
    time_limit: Number | None = None,
    metrics: Names = (),
    p: int | None = None,
    settings: Settings | None = None,
    plan: Plan | None = None,
    context: Context | None = None,
) -> Optimized:
    """Invents a wiring with short paths, or improves `start` by unplugging at most `max_moves` cables.

    The objective may also be "mean_path" or "throughput". An effort of 1 is about ten CPU seconds.
    A time limit keeps the best wiring so far, and Ctrl-C does not.
    """
    size = {"--nodes": nodes, "--degree": degree, "--max-moves": max_moves, "--p": p}
    run = {"--objective": objective, "--effort": effort, "--time-limit": time_limit}
    chosen = options({**size, **run, "--metrics": names(metrics), "--plan": plan}, settings)
    installed = None if start is None else design_argument(start)
    job = Job(context)
    fields = fields_of(job.run(lambda: _core.optimize(job.core, chosen, installed)), job)
    fields["notes"] += job.context._tell(fields.pop("verdict"))
    fields["rows"] = tuple(Row(row, job, start) for row in fields["rows"])
    fields["design"] = Design._of(fields["design"], job.context, start)
    fields["changes"] = Report(fields["changes"], job, ())
    return Optimized(**fields)
