"""Networks: by name, or to and from arrays, NetworkX and other tools' files."""
from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._arguments import Path, Plan, Settings, ends_in, is_list, listed, options, text
from ._context import Context, Job
from ._errors import InputError
from ._networkx import graph_of, names_for, wiring_in
from ._notes import Note, notes_of

if TYPE_CHECKING:
    import numpy
    import numpy.typing


class Design:
    """A network with its endpoints, such as "slimfly:q=13" or "file:cables.csv,servers=gpu*".

    Any function takes such a name too. A Design reads its file once, and keeps what it read.
    `p` is the endpoints at each host, if the name gives none. A function's own `p` wins over a Design's.
    """

    _objects: Mapping[str, Hashable] = {}  # NetworkX's nodes, by the names that the library has for them

    def __init__(self, name: str, *, p: int | None = None, context: Context | None = None) -> None:
        job = Job(context)
        self._core = job.run(lambda: _core.named_design(job.core, options({"--p": p}), text(name)))
        self._context: Context | None = context

    @classmethod
    def _of(cls, core: _core.Design, context: Context | None, origin: object = None) -> Design:
        design = cls.__new__(cls)
        design._core, design._context = core, context
        if isinstance(origin, Design):
            design._objects = origin._objects
        return design

    @classmethod
    def _wired(cls, edges: object, given: dict[str, Any]) -> Design:
        counts = given["endpoints"]
        if counts and given["--p"] is not None:
            raise InputError("both p and each host's endpoints are given; keep one")
        if counts and given.get("hosts") is None:
            given["hosts"] = len(counts)
        chosen, ends, job = options(given), ends_in(edges), Job(None)
        design = cls._of(job.run(lambda: _core.wired_design(chosen, ends)), None)
        job.context._tell(design._core.notes())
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
        if not is_list(endpoints) or isinstance(endpoints, Mapping):
            raise InputError("endpoints lists a count for each host, from node 0; for equal hosts give p")
        given = {"nodes": nodes, "hosts": hosts, "endpoints": list(endpoints), "--p": p, "name": name}
        return cls._wired(edges, given)

    @classmethod
    def from_networkx(cls, graph: Any, *, p: int | None = None, name: str = "unnamed") -> Design:
        """From an undirected Graph or MultiGraph. All links are alike, whatever their attributes.

        If any node has the attribute "endpoints", the hosts are those where it is above 0.
        """
        labels, links, endpoints = wiring_in(graph)
        names = names_for(labels)
        given = {"nodes": len(labels), "endpoints": endpoints, "labels": names, "--p": p, "name": name}
        design = cls._wired(links, given)
        design._objects = dict(zip(names, labels))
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
    def labels(self) -> tuple[Hashable, ...] | None:
        """By number, what its graph, or as text its file, calls each node; None if that is its number."""
        return tuple(self._objects.get(name, name) for name in self._core.node_names()) or None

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
        """On how it was read."""
        return notes_of(self._core.notes())

    def __eq__(self, other: object) -> bool:
        """By name; and for a graph from a file or from memory, by its links too, whatever their speeds."""
        if not isinstance(other, Design) or self.name != other.name:
            return False
        return self.family not in ("file", "graph") or self._wiring() == other._wiring()

    def __hash__(self) -> int:
        return hash(self.name)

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


def design_list(designs: Any) -> list[DesignLike]:
    is_one = hasattr(designs, "is_multigraph") or hasattr(designs, "on_front")  # both can be iterated
    return [designs] if is_one else listed(designs)


def host_options(hosts: Path | Iterable[str] | None) -> dict[str, object]:
    return {"names": listed(hosts)} if is_list(hosts) else {"--hosts": hosts}


@dataclass(frozen=True)
class Written:
    """The text, which is empty if it went to a file. The notes say what the format loses."""

    text: str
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
    plan: Plan | None = None,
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
