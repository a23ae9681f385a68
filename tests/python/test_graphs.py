"""Graphs go in and out, are invented, and take applications."""
import pathlib
import random

import networkx
import numpy
import pytest

import topofront as tf


@pytest.mark.parametrize("seed", range(10))
def test_a_graph_from_networkx_has_its_distances_and_comes_back(seed):
    graph = networkx.connected_watts_strogatz_graph(random.Random(seed).randint(6, 40), 4, 0.4, seed=seed)
    graph = networkx.relabel_nodes(graph, lambda node: ("switch", -node))
    design = tf.Design.from_networkx(graph)
    row = tf.evaluate(design)[0]
    assert row["diameter"] == networkx.diameter(graph)
    assert float(row["mean_path"]) == pytest.approx(networkx.average_shortest_path_length(graph))
    assert networkx.utils.edges_equal(design.to_networkx().edges, graph.edges)


def test_numbered_nodes_keep_their_numbers():
    design = tf.Design.from_networkx(networkx.Graph([(2, 0), (0, 1)]))
    assert design.to_edges().tolist() == [[0, 1], [0, 2]]


def test_hosts_and_parallel_links_survive_the_trip():
    graph = networkx.MultiGraph([("spine", "a"), ("spine", "a"), ("spine", "b")])
    networkx.set_node_attributes(graph, {"a": 4, "b": 2}, "endpoints")
    design = tf.Design.from_networkx(graph)
    row = tf.evaluate(design)[0]
    assert (row["endpoints"], row["links"], row["diameter"], design.labels) == (6, 3, 2, ("a", "b", "spine"))
    back = design.to_networkx()
    assert back.number_of_edges("spine", "a") == 2
    assert dict(back.nodes(data="endpoints")) == {"a": 4, "b": 2, "spine": 0}
    tree = tf.Design("fattree:k=4,levels=3")
    rows = tf.evaluate([tree, tf.Design.from_networkx(tree.to_networkx())])
    assert dict(rows[0]) == dict(rows[1])


@pytest.mark.parametrize("dtype", ["int64", "uint8", "float64"])
def test_edge_arrays(program, dtype):
    edges = tf.Design("slimfly:q=5").to_edges()
    assert edges.dtype == numpy.int64
    program("export", "slimfly:q=5", "-o", "g.edges")
    assert edges.tolist() == numpy.loadtxt("g.edges").tolist()
    row = tf.evaluate(tf.Design.from_edges(edges.astype(dtype)[::-1, ::-1], p=4))[0]
    assert (row["endpoints"], row["diameter"]) == (200, 2)


def test_a_changed_file_is_read_again_but_a_design_keeps_its_graph():
    tf.export("hypercube:n=3", "net.edges")
    kept = tf.Design("file:net.edges")
    assert tf.evaluate("file:net.edges")[0]["nodes"] == 8
    tf.export("hypercube:n=4", "net.edges")
    assert [row["nodes"] for row in tf.evaluate(["file:net.edges", kept])] == [16, 8]


@pytest.mark.parametrize("form", ["graphml", "dot", "cables", "metis"])
def test_exports_are_the_programs(program, form):
    assert tf.export("slimfly:q=5", to=form).text == program("export", "slimfly:q=5", "--to", form)


def test_servers_are_named_by_a_list_or_a_range():
    listed = tf.export("fattree:k=4,levels=2", to="slurm", hosts=[f"cn{i}" for i in range(1, 9)])
    assert "cn[1-2]" in listed.text
    assert listed == tf.export("fattree:k=4,levels=2", to="slurm", hosts="cn[1-8]")


def test_optimize(program):
    found = tf.optimize(30, 4, effort=0.01, context=tf.Context(seed=3))
    program("optimize", "--nodes", 30, "--degree", 4, "--effort", 0.01, "--seed", 3, "-o", "g.edges")
    assert found.design.to_edges().tolist() == numpy.loadtxt("g.edges").tolist()
    assert found[0]["mean_path"] >= found[0]["mean_path_lower"] and found.method in repr(found)


def test_improving_a_start():
    with pytest.warns(tf.Caution, match="throughput"):
        found = tf.optimize(start="torus:dims=8x8", max_moves=4, effort=0.01)
    before, after = found
    assert after["mean_path"] < before["mean_path"] and 0 < found.removed == found.added <= 4
    assert len(found.changes.to_records()) == 2 * found.removed


def test_map(program):
    arguments = ("ring:ranks=24,shuffle=3", "torus:dims=4x3,p=2")
    placed = tf.map(*arguments, routing="ecmp", hosts="cn[1-24]")
    flags = ["--routing", "ecmp", "-o", "p.csv", "--link-loads", "l.csv"]
    assert placed.to_text() == program("map", *arguments, *flags)
    assert placed.placement().to_text() == pathlib.Path("p.csv").read_text()
    assert placed.link_loads().to_text() == pathlib.Path("l.csv").read_text()
    assert placed.scores.dilation < placed.natural.dilation
    for score in (placed.seats, pathlib.Path("p.csv")):
        assert tf.map(*arguments, routing="ecmp", score=score).scores == placed.scores
    assert sorted(placed.launcher("slurm").text.split()) == sorted(f"cn{i}" for i in range(1, 25))


def test_edges_in_any_container():
    path = networkx.path_graph(3)
    for edges in (path.edges, path.edges(), numpy.ma.array(list(path.edges))):
        assert tf.Design.from_edges(edges).to_edges().tolist() == [[0, 1], [1, 2]]
    with pytest.raises(tf.InputError, match="row 1"):
        tf.Design.from_edges(numpy.ma.masked_equal([[0, 1], [1, 2]], 2))


def test_a_design_guards_its_file_from_any_folder(monkeypatch):
    tf.export("torus:dims=5x5", "old.csv", to="cables")
    read = tf.Design("file:old.csv")
    changed = tf.optimize(start="file:old.csv", effort=0.001, context=tf.Context(on_note=id)).design
    pathlib.Path("below").mkdir()
    monkeypatch.chdir("below")
    for design in (read, changed, tf.evaluate(read)[0].design):
        tf.export(design, "old.csv", to="cables")
        with pytest.raises(tf.InputError, match="already an input"):
            tf.export(design, "../old.csv", to="cables")


def test_a_query_guards_its_file_from_any_folder(monkeypatch):
    pathlib.Path("plan.toml").write_text("[families.slimfly]\nq=5")
    front = tf.search("plan.toml")
    pathlib.Path("below").mkdir()
    monkeypatch.chdir("below")
    tf.export(front[0].design, "plan.toml", to="dot", plan=front)
    with pytest.raises(tf.InputError, match="already an input"):
        tf.export(front[0].design, "../plan.toml", to="dot", plan=front)


def test_labels_reach_the_results():
    graph = networkx.relabel_nodes(tf.Design("torus:dims=5x5").to_networkx(), lambda node: node + 1)
    design = tf.Design.from_networkx(graph)
    row = tf.evaluate(design, p=3)[0]
    assert (row.design.labels, row["endpoints"]) == (tuple(range(1, 26)), 75)
    found = tf.optimize(start=design, max_moves=4, effort=0.001, context=tf.Context(on_note=id))
    assert found.removed > 0
    for change in found.changes.to_records():
        ends = int(change["from_switch"]), int(change["to_switch"])
        (graph.remove_edge if change["action"] == "remove" else graph.add_edge)(*ends)
    assert networkx.utils.edges_equal(found.design.to_networkx().edges, graph.edges)
    pathlib.Path("net.csv").write_text("from,to\ntor1,tor2\n")
    assert list(tf.Design("file:net.csv").to_networkx()) == ["tor1", "tor2"]
    pathlib.Path("net.edges").write_text("1 2\n2 3\n")
    assert tf.Design("file:net.edges").labels == ("1", "2", "3")
    assert tf.explain(tf.Query(families={"slimfly": {"q": 5}}), design).row.design.labels == design.labels


def test_likely_mistakes_in_edges_are_warned_of():
    with pytest.warns(tf.Caution, match="nodes count from 0"):
        tf.Design.from_edges([(1, 2), (2, 3)])
    with pytest.warns(tf.Caution, match="both directions"):
        tf.Design.from_edges(numpy.argwhere(networkx.to_numpy_array(networkx.petersen_graph())))
    assert not tf.Design.from_edges([(0, 1), (0, 1), (2, 1), (2, 0)]).notes


def test_designs_are_equal_by_name_and_links():
    path, star = ([(0, 1), (node, 2)] for node in (1, 0))
    assert tf.Design.from_edges(path) == tf.Design.from_edges(path) != tf.Design.from_edges(star)
    assert tf.evaluate("slimfly:q=5")[0].design in {tf.Design("SlimFly:q=5")}
