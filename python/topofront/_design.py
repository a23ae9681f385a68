"""Networks: by name, or to and from arrays, NetworkX and other tools' files."""
from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._arguments import Path, Settings, is_list, listed, options, pairs_in, text
from ._context import Context, Job
from ._errors import InputError
from ._networkx import graph_of, wiring_in
from ._notes import Note, notes_of

if TYPE_CHECKING:
    import numpy
    import numpy.typing


class Design:
    """A network with its endpoints, such as "slimfly:q=13" or "file:cables.csv,servers=gpu*".

    Any function takes such a name too. A Design reads its file once, and keeps what it read.
    `p` is the endpoints at each host, if the name gives none.
    """

    #: Of a design from NetworkX, what the graph called each node, in the order of their numbers here.
    labels: tuple[Hashable, ...] | None = None

    def __init__(self, name: str, *, p: int | None = None, context: Context | None = None) -> None:
        job = Job(context)
        self._core = job.run(lambda: _core.named_design(job.core, options({"--p": p}), text(name)))
        self._context: Context | None = context

    @classmethod
    def _of(cls, core: _core.Design, context: Context | None = None) -> Design:
        design = cls.__new__(cls)
        design._core, design._context = core, context
        return design

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Iterable[int]],
        *,
        nodes: int | None = None,
        hosts: int | None = None,
        endpoints: Iterable[int] = (),
        p: int | None = None,
        name: str = "unnamed",
    ) -> Design:
        """From an array of shape (links, 2), or any pairs of nodes from 0. A repeat is a parallel link.

        The first `hosts` nodes, by default all, have `p` endpoints each, or as many as `endpoints` lists.
        """
        links, counts = pairs_in(edges, "edges"), listed(endpoints)
        if nodes is None:
            nodes = max((max(link) + 1 for link in links), default=0)
        if hosts is None and counts:
            hosts = len(counts)
        given = options({"nodes": nodes, "hosts": hosts, "endpoints": counts, "--p": p, "name": name})
        return cls._of(_core.wired_design(given, links))

    @classmethod
    def from_networkx(cls, graph: Any, *, p: int | None = None, name: str = "unnamed") -> Design:
        """From an undirected Graph or MultiGraph. All links are alike, whatever their attributes.

        If any node has the attribute "endpoints", the hosts are those where it is above 0.
        """
        labels, links, endpoints = wiring_in(graph)
        design = cls.from_edges(links, nodes=len(labels), endpoints=endpoints, p=p, name=name)
        design.labels = tuple(labels)
        return design

    def _wiring(self) -> dict[str, Any]:
        job = Job(self._context)
        return job.run(lambda: _core.wiring_of(job.core, self._core))

    def to_edges(self) -> numpy.typing.NDArray[numpy.int64]:
        """The links of one plane and rail, in rising order, as an array of shape (links, 2)."""
        import numpy

        return numpy.frombuffer(self._wiring()["links"], dtype=numpy.int64).reshape(-1, 2)

    def to_networkx(self) -> Any:
        """The same as a Graph, or with parallel links a MultiGraph. Each node has its "endpoints"."""
        wiring = self._wiring()
        labels: Sequence[Hashable] = self.labels or range(wiring["nodes"])
        return graph_of(labels, memoryview(wiring["links"]).cast("q"), wiring["endpoints"], self.name)

    @property
    def name(self) -> str:
        return self._core.name()

    @property
    def family(self) -> str:
        return self._core.family()

    @property
    def parameters(self) -> dict[str, int | str]:
        """With those that follow from the others, and without p, planes and rails."""
        return self._core.parameters()

    @property
    def p(self) -> int:
        return self._core.p()

    @property
    def planes(self) -> int:
        return self._core.planes()

    @property
    def rails(self) -> int:
        return self._core.rails()

    @property
    def notes(self) -> tuple[Note, ...]:
        """On how its file was read."""
        return notes_of(self._core.notes())

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Design {self.name}>"


DesignLike: TypeAlias = "Design | str"
Designs: TypeAlias = "DesignLike | Iterable[DesignLike]"


def design_argument(design: DesignLike) -> _core.Design | bytes:
    if isinstance(design, Design):
        return design._core
    if isinstance(design, str):
        return text(design)
    raise InputError(
        f"{design!r:.80} is no design; give a name such as 'slimfly:q=5' or 'file:network.edges', a row's "
        ".design, or what Design.from_networkx() or Design.from_edges() makes"
    )


def design_arguments(designs: Any) -> list[_core.Design | bytes]:
    is_one = hasattr(designs, "is_multigraph") or hasattr(designs, "on_front")  # both can be iterated
    return [design_argument(design) for design in ([designs] if is_one else listed(designs))]


def host_options(hosts: Path | Iterable[str] | None) -> dict[str, object]:
    return {"names": listed(hosts)} if is_list(hosts) else {"--hosts": hosts}


@dataclass(frozen=True)
class Written:
    """The text, unless it went to a file. The notes say what the format loses."""

    text: str | None
    notes: tuple[Note, ...]


def export(
    design: DesignLike,
    path: Path | None = None,
    *,
    to: str | None = None,
    hosts: Path | Iterable[str] | None = None,
    since: int = 0,
    dialect: str | None = None,
    p: int | None = None,
    settings: Settings | None = None,
    plan: Path | None = None,
    context: Context | None = None,
) -> Written:
    """Writes a design's wiring for another tool, in the format `to`, or that of the path's extension.

    hosts: the servers' names, as a list, a file, or ranges such as "cn[01-16]". since: for "cables", only
    those to add once so many endpoints are installed.
    """
    given = {"--output": path, "--to": to, "--since": since, "--csv-dialect": dialect, "--p": p}
    chosen = options({**given, "--plan": plan, **host_options(hosts)}, settings)
    job = Job(context)
    found = job.run(lambda: _core.export_design(job.core, chosen, design_argument(design)))
    return Written(found["text"], notes_of(found["notes"]))
