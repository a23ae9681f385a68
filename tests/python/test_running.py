"""Errors, contexts, threads and Ctrl-C."""
import multiprocessing
import os
import pathlib
import signal
import subprocess
import sys
import textwrap
import threading

import networkx
import numpy
import pytest

import topofront as tf

ENDLESS = dict(constraints={"nodes": {"min": 4000, "max": 8000}, "degree": {"max": 20}},
               minimize="resilience", families={"jellyfish": {"seed": "1..500"}}, prune=False)


def python(code):
    spoiling = {**os.environ, "MALLOC_PERTURB_": "165"}  # so that freed memory does not pass for good
    command = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.run(command, env=spoiling, capture_output=True, text=True)


@pytest.mark.parametrize("call, arguments", [
    (lambda: tf.evaluate("slimfly:q=6"), "eval slimfly:q=6"),
    (lambda: tf.evaluate("slimfly:q=5", ["cots"]), "eval slimfly:q=5 --metrics cots"),
    (lambda: tf.evaluate("slimfly:q=5", p=10**30), f"eval slimfly:q=5 --p {10**30}"),
    (lambda: tf.evaluate("file:none.edges"), "eval file:none.edges"),
    (lambda: tf.search("none.toml"), "search none.toml"),
    (lambda: tf.search("bad.toml"), "search bad.toml"),
    (lambda: tf.search("plan.toml", time_limit="soon"), "search plan.toml --time-limit soon"),
    (lambda: tf.export("slimfly:q=5", to="png"), "export slimfly:q=5 --to png"),
    (lambda: tf.map("ring:ranks=99", "hypercube:n=3"), "map ring:ranks=99 hypercube:n=3"),
    (lambda: tf.map("ring", "hypercube:n=3", routing="x"), "map ring hypercube:n=3 --routing x"),
    (lambda: tf.optimize(10, 10), "optimize --nodes 10 --degree 10 -o g.edges"),
    (lambda: tf.Context(threads=0), "metrics --threads 0"),
    (lambda: tf.Context(plugins="bad.toml"), "metrics --plugin bad.toml"),
])
def test_bad_input_has_the_programs_message(program, plan, call, arguments):
    pathlib.Path("bad.toml").write_text("[constraints]\nradx = { max = 3 }\n")
    with pytest.raises(tf.InputError) as caught:
        call()
    assert str(caught.value) == program(*arguments.split(), code=2)


@pytest.mark.parametrize("call, words", [
    (lambda: tf.search(constraints={"radix": 64}), "needs a min"),
    (lambda: tf.search(constraints={"radix": {"most": 64}}), "unknown key"),
    (lambda: tf.search(constraints={"radix": {"max": float("nan")}}), "max of radix"),
    (lambda: tf.search(constraints=[1]), "takes a dict"),
    (lambda: tf.search("plan.toml", minimize="cost"), "give one"),
    (lambda: tf.evaluate(networkx.path_graph(3)), "from_networkx"),
    (lambda: tf.evaluate(None), "no design"),
    (lambda: tf.evaluate("file:a\0b"), "zero byte"),
    (lambda: tf.evaluate("file:\udcff.edges"), "cannot read"),
    (lambda: tf.search(families=[]), "families is empty"),
    (lambda: tf.search("plan.toml").save("./plan.toml"), "already an input"),
    (lambda: tf.export("slimfly:q=5", "plan.toml", to="dot", plan="plan.toml"), "already an input"),
    (lambda: tf.diff(tf.metrics(), "b.csv"), "a Report stands where"),
    (lambda: tf.Design.from_edges([(0, 1)], endpoints=4), "give p"),
    (lambda: tf.Design.from_edges([(0, 1)], endpoints=[1, 2], p=3), "keep one"),
    (lambda: tf.Design.from_edges(numpy.array([[0, numpy.nan]])), "row 0"),
    (lambda: tf.Design.from_networkx(networkx.Graph([(1, "1")])), "all different"),
    (lambda: tf.map(networkx.grid_2d_graph(2, 2), "hypercube:n=3"), "a graph is no traffic"),
    (lambda: tf.evaluate("slimfly:q=5")[0]["cost"], "not computed"),
    (lambda: tf.Design.from_edges([(0, 1.5)]), "row 0"),
    (lambda: tf.Design.from_edges([(0, 1), (2**70, 1)]), "row 1"),
    (lambda: tf.Design.from_edges([(0, -1)]), "joins 0 and -1"),
    (lambda: tf.Design.from_edges([(0, 10**15)]), "nodes"),
    (lambda: tf.Design.from_edges([]), "0 nodes"),
    (lambda: tf.Design.from_networkx(networkx.DiGraph([(0, 1)])), "directed"),
    (lambda: tf.Design.from_networkx(networkx.Graph([("a", "a")])), "'a' is linked to itself"),
    (lambda: tf.map(numpy.ones((3, 3)), "hypercube:n=3"), "could be a matrix"),
    (lambda: tf.map([(0, 1, float("inf"))], "hypercube:n=3"), "not finite"),
    (lambda: tf.map([5], "hypercube:n=3"), "two ranks"),
])
def test_bad_arguments(plan, call, words):
    with pytest.raises(tf.InputError, match=words):
        call()


def test_a_failed_run():
    with pytest.raises(tf.RunError, match="no/such"):
        tf.metrics().save("no/such/folder.csv")


def test_a_context_has_a_seed_and_a_cache(program):
    design = tf.Design("jellyfish:size=60,d=5")
    context = tf.Context(seed=7, threads=1, cache="cache.sqlite")
    seeded = tf.evaluate(design, "resilience,disjoint_paths", context=context).to_text()
    assert seeded == program("eval", design, "--metrics", "resilience,disjoint_paths", "--seed", 7)
    assert pathlib.Path("cache.sqlite").exists()
    with pytest.raises(tf.RunError, match="memory"):
        tf.evaluate("jellyfish:size=1000000,d=30", context=tf.Context(memory="1M"))


def test_a_plugin_of_the_first_release_loads(program):
    plugin = f"{os.environ['TOPOFRONT_BUILD']}/tests/libreleased_prism.so"
    context = tf.Context(plugins=[plugin])
    name = tf.families(context=context).to_records()[-1]["example"]
    found = tf.evaluate([name, tf.Design("slimfly:q=5")], context=context)
    assert found.to_text() == program("eval", name, "slimfly:q=5", "--plugin", plugin)
    assert len(found[0].design.to_edges()) == found[0]["links"]
    with pytest.raises(tf.InputError, match="another context"):
        tf.evaluate(found[0].design)


@pytest.mark.parametrize("call", [
    lambda context: tf.search(**ENDLESS, context=context),
    lambda context: tf.optimize(4000, 10, effort=10_000, context=context),
], ids=["search", "optimize"])
def test_ctrl_c_stops_a_call_and_no_other(call):
    def interrupt(*_):
        other.append(tf.evaluate("slimfly:q=5")[0]["nodes"])  # Python runs meanwhile, and can call in
        signal.raise_signal(signal.SIGINT)

    other = []
    with pytest.raises(KeyboardInterrupt):
        call(tf.Context(on_progress=interrupt, on_note=lambda note: None))
    assert other[0] == tf.evaluate("slimfly:q=5")[0]["nodes"] == 50


def test_an_interrupted_script_ends():
    """It could not, were the work still going on."""
    done = python(f"""
        import os, signal, threading, topofront as tf
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        tf.search(**{ENDLESS})
    """)
    assert done.returncode == -signal.SIGINT and "KeyboardInterrupt" in done.stderr


def test_threads_share_the_module():
    def work(q):
        found[q] = tf.evaluate(f"slimfly:q={q}", "bisection,throughput").to_text()

    found = {}
    threads = [threading.Thread(target=work, args=[q]) for q in (5, 7, 9, 11)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for q in (5, 7, 9, 11):
        assert found[q] == tf.evaluate(f"slimfly:q={q}", "bisection,throughput").to_text()


def diameter_of(name):
    return tf.evaluate(name, "throughput", method="bfs")[0]["diameter"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_works():
    assert diameter_of("torus:dims=20x20") == 20
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(diameter_of, ["torus:dims=20x20", "torus:dims=30x30"]) == [20, 30]


def test_it_needs_no_other_package():
    done = python("""
        import sys
        sys.modules.update(numpy=None, pandas=None, networkx=None)
        import topofront as tf
        found = tf.evaluate(tf.Design.from_edges([(0, 1), (1, 2)]))
        print(found[0]["mean_path"], found.to_records()[0]["links"], "<table>" in found._repr_html_())
    """)
    assert (done.stdout, done.stderr) == ("4/3 2 True\n", "")


def test_a_result_outlives_its_design_and_the_script():
    done = python("""
        import atexit, gc, numpy, topofront as tf
        tf.export("hypercube:n=3", "net.edges")
        first = tf.evaluate(tf.Design("file:net.edges"))
        found = tf.evaluate([first[0].design, "slimfly:q=5"])
        del first
        gc.collect()
        atexit.register(lambda: print("<html" in found.to_text("html"), len(found[0].design.to_edges())))
    """)
    assert (done.stdout, done.stderr) == ("True 12\n", "")
