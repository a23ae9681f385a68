"""Evaluation, bills, histograms and faults give the program's numbers, as Python's types."""
import io
import pathlib
import pickle
from decimal import Decimal
from fractions import Fraction

import pandas
import pytest

import topofront as tf


def test_evaluate_writes_the_programs_bytes(program):
    designs = ["slimfly:q=5", "dragonfly:a=4,h=2"]
    found = tf.evaluate(designs, "cost, throughput", p=3, settings={"slack_m": 1.5, "capacity.global": 2})
    flags = ["--metrics", "cost,throughput", "--p", 3, "--floor", "slack_m=1.5", "--capacity", "global=2"]
    assert found.to_text() == program("eval", *designs, *flags)
    assert found.to_text("json") == program("eval", *designs, *flags, "--format", "json")
    assert any("2014" in str(note) for note in found.notes)


def test_exact_values_are_ints_and_fractions():
    row = tf.evaluate("hypercube:n=59")[0]
    assert type(row["nodes"]) is int and row["nodes"] == 2**59
    assert row["links"] == 59 * 2**58
    assert row["mean_path"] == Fraction(59 * 2**58, 2**59 - 1)
    assert dict(row).keys() == set(row) and "nodes" in row and "cost" not in row and row.get("cost") is None
    assert (row.design.family, row.design.parameters, row.design.p) == ("hypercube", {"n": 59}, 1)


def test_an_estimate_is_a_float_and_keeps_its_bounds():
    row = tf.evaluate("jellyfish:size=128,d=8,p=4", ["throughput_optimal"])[0]
    value = row.value("throughput_optimal")
    assert type(row["throughput_optimal"]) is float and value.estimated
    assert value.least <= value.number < value.most < value.least * Fraction(102, 100)
    assert pickle.loads(pickle.dumps(value)) == value
    assert "throughput_optimal=~0.7" in repr(row)


def test_a_ratio_below_any_float_is_not_zero():
    found = tf.evaluate("mesh:mu=10001,n=4", "moore_ratio")
    assert isinstance(found[0]["moore_ratio"], Decimal) and 0 < found[0]["moore_ratio"] < Decimal("1e-300")
    assert found.to_pandas()["moore_ratio"][0] == found[0]["moore_ratio"]


def test_a_frame_has_the_cells_of_the_csv(program):
    designs = ["slimfly:q=13", "jellyfish:size=64,d=5"]
    frame = tf.evaluate(designs, metrics=["cost", "bisection"]).to_pandas()
    printed = pandas.read_csv(io.StringIO(program("eval", *designs, "--metrics", "cost,bisection")))
    pandas.testing.assert_frame_equal(frame, printed.fillna({"estimated": ""}), check_dtype=False)
    assert frame["nodes"].dtype == "int64" and "2014" in frame.attrs["notes"][0]


def test_a_frame_keeps_long_integers_beside_gaps():
    frame = tf.evaluate(["hypercube:n=2", "hypercube:n=3", f"mesh:mu={10**17 + 1},n=1"]).to_pandas()
    assert frame["param_mu"][2] == frame["nodes"][2] == 10**17 + 1


def test_a_notebook_shows_a_table_in_which_text_stays_text():
    design = tf.Design.from_edges([(0, 1), (1, 2)], name="<img src=x>")
    page = tf.evaluate([design, "jellyfish:size=64,d=5"], "bisection,cost")._repr_html_()
    assert "<table>" in page and "&lt;img" in page and "<img" not in page
    assert "<td>~" in page and "2014" in page


def test_a_long_table_shows_its_first_rows():
    counts = tf.histogram("mesh:mu=500,n=1")
    assert counts._repr_html_().count("<tr>") == 61
    assert "first 60 of 500 rows" in repr(counts) and len(counts.to_pandas()) == 500


def test_a_bill_adds_up(program, plan):
    bill = tf.bill("slimfly:q=5", plan=plan)
    assert bill.to_text() == program("bom", "slimfly:q=5", "--plan", plan)
    assert bill.cost == sum(line.cost for line in bill.lines) == tf.evaluate("slimfly:q=5", "cost")[0]["cost"]
    assert sum(line.count for line in bill.lines if line.kind == "switch") == 50


def test_a_bill_that_lacks_a_part_says_so():
    with pytest.warns(tf.Caution, match="cannot be built"):
        bill = tf.bill("slimfly:q=5,p=1000")
    assert bill.cost is None and bill.obstacle in repr(bill) and not bill.to_records()


def test_histograms(program):
    assert tf.histogram("hypercube:n=3").pairs == [{0: 8, 1: 24, 2: 24, 3: 8}]
    paths = tf.histogram(["hypercube:n=3"], "path_multiplicity")
    assert (paths.pairs, paths.estimated) == ([{1: 24, 2: 24, 6: 8}], [False])
    assert paths.to_text() == program("hist", "hypercube:n=3", "--metric", "path_multiplicity")
    assert sum(tf.histogram("hypercube:n=59").pairs[0].values()) == 4**59


def test_faults(program):
    found = tf.faults("slimfly:q=5", fail="nodes", shares=[0, Fraction(1, 10), "20%"], trials=3, metrics=[])
    flags = ["--fail", "nodes", "--shares", "0,0.1,0.2", "--trials", 3, "--metrics", "none"]
    assert found.to_text() == program("faults", "slimfly:q=5", *flags)


def test_the_worst_traffic_is_a_permutation():
    traffic = tf.evaluate("torus:dims=4x4", worst_traffic=True).worst_traffic.to_pandas()
    assert sorted(traffic["src"]) == sorted(traffic["dst"]) == list(range(16))


def test_listings(program):
    assert tf.metrics().to_text() == program("metrics")
    assert tf.families().to_text() == program("families")
    assert program("--version") == f"topofront {tf.__version__}\n"


def test_a_failed_save_keeps_the_old_file(folder):
    pathlib.Path("bill.html").write_text("old")
    with pytest.raises(tf.InputError, match="no .html form"):
        tf.bill("slimfly:q=5").save("bill.html")
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("bill.html", "old")]
