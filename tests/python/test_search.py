"""A question gives the program's front, however it is put."""
import pathlib
from fractions import Fraction

import pytest

import topofront as tf

QUESTION = dict(
    constraints={"radix": {"max": 16}, "endpoints": {"min": 200, "max": 240}}, minimize=["cost", "mean_path"]
)


def test_keywords_files_and_text_agree(program, plan):
    printed = program("search", plan)
    assert tf.search(**QUESTION).to_text() == printed
    assert tf.search(plan).to_text() == printed
    assert tf.search(text=plan.read_text()).to_text() == printed
    front = tf.search(tf.Query(**QUESTION), verify=True)
    assert [row.design.name for row in front] == list(front.to_pandas()["design"])
    assert len(front) == printed.count("\n") - 1 and all(row.on_front for row in front)


@pytest.mark.parametrize("name", ["front.html", "front.svg", "front.json", "front.md"])
def test_saved_forms_are_the_programs(program, plan, name):
    program("search", plan, "-o", name)
    printed = pathlib.Path(name).read_bytes()
    tf.search(plan).save(name)
    assert pathlib.Path(name).read_bytes() == printed


def test_options_beside_a_file_win(program, plan):
    front = tf.search(plan, baseline="fattree", tolerance=0.05, settings={"slack_m": 2}, by_family=True)
    flags = ["--baseline", "fattree", "--tolerance", "5%", "--floor", "slack_m=2"]
    flags += ["--by-family", "a.csv", "--price-flips", "b.csv"]
    assert front.to_text() == program("search", plan, *flags)
    assert front.by_family().to_text() == pathlib.Path("a.csv").read_text()
    assert front.price_flips().to_text() == pathlib.Path("b.csv").read_text()
    assert front.baseline.design.family == "fattree" and "Baseline: fattree" in front.brief()


@pytest.mark.parametrize("sizes", ["5..9:2", [5, 7, 9], range(5, 10, 2), {"min": 5, "max": 9, "step": 2}])
def test_ranges(sizes):
    front = tf.search(families={"slimfly": {"q": sizes}}, parameters={"p": 2}, keep_all=True)
    assert list(front.feasible().to_pandas()["design"]) == [f"slimfly:q={q},p=2" for q in (5, 7, 9)]


def test_a_fraction_is_an_exact_bound():
    def feasible(most):
        front = tf.search(constraints={"mean_path": {"max": most}}, families={"hypercube": {"n": "2..5"}})
        return max(row["nodes"] for row in front)

    assert (feasible(Fraction(12, 7)), feasible(Fraction(12, 7) - Fraction(1, 10**30))) == (8, 4)


def test_several_questions():
    queries = [tf.Query(name=f"q{q}", families={"slimfly": {"q": q}}) for q in (5, 7)]
    front = tf.search(queries)
    assert [(answer.name, answer.front[0]["nodes"]) for answer in front.answers] == [("q5", 50), ("q7", 98)]
    assert front.explain("slimfly:q=5", scenario="q5").standing == "on_front"
    with pytest.raises(tf.InputError, match="which scenario"):
        front.explain("slimfly:q=5")


def test_an_empty_front_names_the_nearest_miss():
    with pytest.warns(tf.Caution, match="slimfly:q=5") as caught:
        front = tf.search(constraints={"nodes": {"min": 51, "max": 60}}, families="slimfly")
    assert caught[0].filename == __file__
    assert len(front) == len(front.to_pandas()) == 0 and "slimfly:q=5" in front._repr_html_()


def test_a_time_limit_marks_the_front():
    with pytest.warns(tf.Caution, match="incomplete"):
        front = tf.search(constraints={"nodes": {"max": 3000}}, families="jellyfish", time_limit=0.001)
    assert front.is_incomplete and "incomplete" in front.to_pandas() and "incomplete" in repr(front)


def test_explain(program, plan):
    found = tf.explain(plan, "slimfly:q=13")
    assert found.standing == "infeasible" and ("radix", "radix <= 16") in found.broken
    assert program("explain", plan, "slimfly:q=13") == f"slimfly:q=13\n{found.text}\n"
    front = tf.search(plan)
    assert front.explain(front[0].design).standing == "on_front"
    beaten = front.explain("torus:dims=6x6x6")
    assert beaten.standing == "dominated" and beaten.dominator["cost"] <= beaten.row["cost"]


def test_explain_knows_a_file_that_was_read_by_another_call():
    tf.export("slimfly:q=5", "net.edges")
    query = tf.Query(families={"file": {"paths": "net.edges"}}, minimize="nodes")
    assert tf.explain(query, tf.Design("file:net.edges")).standing == "on_front"
    kept = tf.Design("file:net.edges")
    tf.export("slimfly:q=7", "net.edges")
    assert tf.explain(query, kept).row["nodes"] == 50


def test_saved_fronts_and_shards(program, plan):
    front = tf.search(plan)
    front.save("old.csv", dialect="excel-eu")
    tf.search(plan, settings={"rack_endpoints": 8}).save("new.json")
    assert tf.read_report("old.csv").to_text() == front.to_text()
    changes = tf.diff("old.csv", "new.json")
    assert changes.entered + changes.moved > 0 == tf.diff("old.csv", "old.csv").moved
    for shard in range(2):
        program("search", plan, "--shard", f"{shard}/2", "-o", f"{shard}.shard")
    assert tf.merge(pathlib.Path().glob("*.shard")).to_text() == front.to_text()
    with pytest.raises(tf.InputError, match="does not have its question"):
        tf.merge(pathlib.Path().glob("*.shard")).near_misses()


def test_several_files_are_searched_together_once_they_have_names():
    queries = [tf.Query(name=f"q{q}", text=f"[families.slimfly]\nq={q}") for q in (5, 7)]
    found = [(answer.name, answer.front[0]["nodes"]) for answer in tf.search(queries).answers]
    assert found == [("q5", 50), ("q7", 98)]


def test_the_manuals_example_runs(capsys):
    manual = (pathlib.Path(__file__).parents[2] / "docs/python.md").read_text()
    exec(manual.split("```python\n")[1].split("```")[0])
    assert "fattree:k=40" in capsys.readouterr().out and "<html" in pathlib.Path("front.html").read_text()


def test_a_front_is_a_plan_and_shows_its_objectives_first():
    front = tf.search(**QUESTION, settings={"price_scale.switch": 2}, baseline="fattree")
    assert tf.bill(front[0].design, plan=front).cost == front[0]["cost"] != tf.bill(front[0].design).cost
    assert "<th>design</th><th>cost</th><th>mean_path</th>" in front._repr_html_()
    assert "(baseline)" in front._repr_html_()


def test_a_query_keeps_what_a_generator_gave():
    query = tf.Query(families={"torus": {"dims": (dims for dims in [(4, 3)])}})
    assert [tf.search(query)[0].design.name for _ in range(2)] == ["torus:dims=4x3"] * 2
