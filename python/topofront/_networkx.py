"""NetworkX's graphs as numbered links, and back."""
from collections.abc import Hashable, Sequence
from itertools import zip_longest
from typing import Any

from ._errors import InputError


def wiring_in(graph: Any) -> tuple[list[Hashable], list[tuple[int, int]], list[int]]:
    """The nodes, hosts first; the links between their places; and the endpoints of each host, if given."""
    if not hasattr(graph, "is_multigraph"):
        raise InputError(f"{graph!r:.80} is no NetworkX graph; for pairs of nodes use Design.from_edges()")
    if graph.is_directed():
        raise InputError("the graph is directed, and a link carries both ways; give graph.to_undirected()")
    # Racks are filled in the order of the nodes, so those that are numbered keep their numbers.
    labels = sorted(graph) if set(graph) == set(range(len(graph))) else list(graph)
    given = dict(graph.nodes(data="endpoints"))
    endpoints = []
    if any(count is not None for count in given.values()):
        labels.sort(key=lambda label: not given[label])
        endpoints = [given[label] for label in labels if given[label]]
        if not endpoints:
            raise InputError("no node of the graph has endpoints; give some, or remove that attribute")
    place = {label: index for index, label in enumerate(labels)}
    for one, other in graph.edges():
        if one == other:
            raise InputError(f"node {one!r:.80} is linked to itself; remove that edge")
    return labels, [(place[one], place[other]) for one, other in graph.edges()], endpoints


def names_for(labels: list[Hashable]) -> list[str]:
    """None for nodes that are their own numbers."""
    return [] if labels == list(range(len(labels))) else [str(label) for label in labels]


def graph_of(labels: Sequence[Hashable], ends: Sequence[int], endpoints: list[int], name: str) -> Any:
    """`ends` has the two of each link in turn."""
    import networkx

    links = list(zip(ends[::2], ends[1::2]))
    graph = networkx.Graph(name=name) if len(set(links)) == len(links) else networkx.MultiGraph(name=name)
    for label, count in zip_longest(labels, endpoints, fillvalue=0):
        graph.add_node(label, endpoints=count)
    graph.add_edges_from((labels[one], labels[other]) for one, other in links)
    return graph
