"""Pareto fronts, and how a design stands against them."""
from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, Literal, TypeAlias

from . import _core
from ._arguments import Names, Number, Path, Settings, flag, listed, options, text
from ._context import Context, Job
from ._design import DesignLike, design_argument
from ._errors import InputError
from ._metrics import Rows
from ._notes import Note, notes_of
from ._query import Constraints, Families, Query, checked
from ._report import Report
from ._rows import Row, rows_of

Plans: TypeAlias = "Path | Query | Iterable[Path | Query]"


@dataclass(frozen=True, repr=False)
class Explanation:
    """`broken` has each broken rule with its metric. `dominator` is a front design that beats this one."""

    standing: Literal["infeasible", "dominated", "on_front", "not_searched"]
    row: Row
    broken: list[tuple[str, str]]
    dominator: Row | None
    text: str
    notes: tuple[Note, ...]

    def __repr__(self) -> str:
        return "\n".join([self.row.design.name, self.text, *(str(note) for note in self.notes)])


@dataclass(frozen=True)
class Answer:
    """To one scenario. `rows` is the front with what the tolerance hides, or with `keep_all` all feasible."""

    name: str
    front: tuple[Row, ...]
    rows: tuple[Row, ...] = field(repr=False)
    baseline: Row | None
    is_incomplete: bool
    hidden: int
    summary: str = field(repr=False)
    notes: tuple[Note, ...] = field(repr=False)
    _query: _core.Query | None = field(repr=False)

    def _question(self) -> _core.Query:
        if self._query is None:
            raise InputError("a merge does not have its question; give the constraint file")
        return self._query


@dataclass(frozen=True, repr=False, eq=False)
class Front(Rows):
    """The designs that nothing beats, scenario by scenario. As a table it also has any baseline's row."""

    answers: tuple[Answer, ...]
    _result: _core.SearchResult

    def _only_answer(self) -> Answer:
        if len(self.answers) > 1:
            raise InputError("this front has several scenarios; take one of its .answers")
        return self.answers[0]

    def _question(self) -> _core.Query:
        return self._only_answer()._question()

    @property
    def is_incomplete(self) -> bool:
        """Whether the time limit cut it short, so that better designs may exist."""
        return any(answer.is_incomplete for answer in self.answers)

    @property
    def baseline(self) -> Row | None:
        return self._only_answer().baseline

    def brief(self) -> str:
        """The question, the winners, how they differ from the baseline, and what is not exact."""
        parts = []
        for answer, lines in zip(self.answers, self._job.run(self._result.briefs)):
            named = [("Scenario", answer.name)] if answer.name else []
            parts.append("\n".join(f"{heading}: {line}" for heading, line in named + lines))
        return "\n\n".join(parts)

    def feasible(self) -> Report:
        """Every feasible design, with a column on_front. It needs `keep_all`."""
        if not self._result.has_all:
            raise InputError("the dominated designs were not kept; search with keep_all=True")
        return Report(self._job.run(self._result.full_report), self._job, self.notes)

    def by_family(self) -> Report:
        """Each family's own front, or else its nearest miss. It needs `by_family`."""
        return Report(self._job.run(self._result.family_report), self._job, self.notes)

    def price_flips(self) -> Report:
        """The price of each part at which the cheapest design ties with the runner-up or the baseline."""
        return Report(self._job.run(self._result.price_report), self._job, self.notes)

    def near_misses(self) -> tuple[Note, ...]:
        """The families that miss the front by a hair. The hunt takes up to some seconds."""
        self.answers[0]._question()  # a merge has none
        return notes_of(self._job.run(lambda: self._result.diagnose(only_empty=False)))

    def explain(self, design: DesignLike, *, scenario: str | None = None) -> Explanation:
        """As explain(), for the question that was asked."""
        return explained(self._job, [answer._question() for answer in self.answers], design, scenario, None)


def front_of(result: _core.SearchResult, job: Job, queries: list[_core.Query]) -> Front:
    answers = []
    for fields, query in zip_longest(result.answers(), queries):
        fields.update({key: rows_of(fields[key], job) for key in ("front", "rows")})
        fields["baseline"] = fields["baseline"] and Row(fields["baseline"], job)
        fields["notes"] = notes_of(fields["notes"])
        answers.append(Answer(**fields, _query=query))
    notes = notes_of(result.notes + job.run(lambda: result.diagnose(only_empty=True)))
    rows = tuple(row for answer in answers for row in answer.front)
    return Front(job.run(result.report), job, notes, rows, tuple(answers), result)


def queries_in(plans: Any, keywords: dict[str, Any], job: Job) -> list[_core.Query]:
    given = {key: value for key, value in keywords.items() if value is not None}
    if isinstance(plans, Mapping):
        raise InputError("the first argument is a file or a Query; give a dict as constraints={...}")
    queries = [plan if isinstance(plan, Query) else Query(file=plan) for plan in listed(plans)]
    return [one for query in queries for one in checked(replace(query, **given), job)]


def search(
    plan: Plans | None = None,
    *,
    text: str | None = None,
    constraints: Constraints | None = None,
    minimize: Names | None = None,
    maximize: Names | None = None,
    families: Families | None = None,
    parameters: Mapping[str, object] | None = None,
    metrics: Names | None = None,
    settings: Settings | None = None,
    baseline: DesignLike | None = None,
    tolerance: Number | None = None,
    keep_all: bool = False,
    by_family: bool = False,
    prune: bool = True,
    verify: bool = False,
    time_limit: Number | None = None,
    context: Context | None = None,
) -> Front:
    """The Pareto front of a constraint file, a table of scenarios, Query objects, or a Query's keywords.

    If nothing is feasible the front is empty, and its notes give the nearest misses. time_limit is in
    seconds, or text such as "10m".
    """
    keywords = dict(
        text=text, constraints=constraints, minimize=minimize, maximize=maximize, families=families,
        parameters=parameters, metrics=metrics, settings=settings, baseline=baseline, tolerance=tolerance,
    )
    flags = {"--all": keep_all, "--by-family": by_family, "--no-prune": not prune, "--verify": verify}
    chosen = options({"--time-limit": time_limit, **{name: flag(is_set) for name, is_set in flags.items()}})
    job = Job(context)
    queries = queries_in(plan, keywords, job)
    return front_of(job.run(lambda: _core.search(job.core, chosen, queries)), job, queries)


def merge(shards: Path | Iterable[Path], *, context: Context | None = None) -> Front:
    """The front of a search that the program ran as shards."""
    paths = [text(path) for path in listed(shards)]
    job = Job(context)
    return front_of(job.run(lambda: _core.merge(job.core, paths)), job, [])


def explained(
    job: Job, queries: list[_core.Query], design: DesignLike, scenario: str | None, p: int | None
) -> Explanation:
    named = [query for query in queries if scenario in (None, query.name())]
    if len(named) != 1:
        raise InputError(f"say which scenario is meant, of {[query.name() for query in queries]!r:.400}")
    fields = job.run(lambda: _core.explain(job.core, options({"--p": p}), named[0], design_argument(design)))
    fields["row"] = Row(fields["row"], job, design)
    fields["dominator"] = fields["dominator"] and Row(fields["dominator"], job)
    fields["notes"] = notes_of(fields["notes"])
    return Explanation(**fields)


def explain(
    plan: Path | Query,
    design: DesignLike,
    *,
    scenario: str | None = None,
    p: int | None = None,
    settings: Settings | None = None,
    context: Context | None = None,
) -> Explanation:
    """Why a design is on the front or not. It runs the search, unless the design is infeasible."""
    job = Job(context)
    return explained(job, queries_in(plan, {"settings": settings}, job), design, scenario, p)
