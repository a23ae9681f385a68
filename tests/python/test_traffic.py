"""Traffic in memory is read as it is meant, or refused."""
import collections
import io
import random

import numpy
import pandas
import pytest
import scipy.sparse

import topofront as tf

RANKS = 8


def pivot(frame, index="src", columns="dst", **options):
    return frame.pivot_table(index=index, columns=columns, values="bytes", aggfunc="sum", **options)


def square(frame):
    matrix = pivot(frame).reindex(index=range(RANKS), columns=range(RANKS))
    return matrix.fillna(0).rename_axis(index=None, columns=None)


def numbered(frame):
    return frame.set_axis(range(3), axis=1)


def reread(frame, **options):
    return pandas.read_csv(io.StringIO(frame.to_csv()), **options)


def with_total(frame):
    return pandas.concat([frame, frame.sum().to_frame("Total").T])


CLEAR = [
    lambda frame: frame[::-1],
    lambda frame: frame[["bytes", "dst", "src"]],
    lambda frame: frame.assign(note="a")[::-1],
    lambda frame: frame[["dst", "src", "bytes"]].rename(columns={"src": "src_gpu", "dst": "dst_gpu"}),
    lambda frame: frame[["dst", "src", "bytes"]].to_records(index=False),
    lambda frame: frame[["dst", "src", "bytes"]].itertuples(),
    lambda frame: frame.itertuples(index=False, name=None),
    lambda frame: numbered(frame).itertuples(index=False),
    lambda frame: numbered(frame).to_records(index=False),
    lambda frame: frame.rename_axis(columns="variable"),
    lambda frame: frame.groupby(["src", "dst"]).sum(),
    lambda frame: frame.groupby(["dst", "src"])["bytes"].sum(),
    lambda frame: frame.groupby(["dst", "src"])["bytes"].sum().rename_axis([None, "src"]),
    lambda frame: frame.groupby(["src", "dst"])["bytes"].sum().rename_axis([0, "dst"]),
    lambda frame: frame.groupby(["src", "dst"])["bytes"].sum().rename(None).reset_index(),
    lambda frame: frame.groupby(["src", "dst"])["bytes"].sum().to_dict(),
    lambda frame: numbered(frame).groupby([0, 1])[2].sum(),
    lambda frame: frame.groupby(["src", "dst"])["bytes"].sum(),
    lambda frame: frame.groupby(["src", "dst"])["bytes"].sum().rename_axis([None, None]),
    lambda frame: pivot(frame),
    lambda frame: pivot(frame, "dst", "src", fill_value=0),
    lambda frame: pivot(frame, margins=True),
    square,
    lambda frame: square(frame).rename(columns=str),
    lambda frame: square(frame)[::-1],
    lambda frame: square(frame).rename_axis(index="src"),
    lambda frame: square(frame).T.rename_axis(index="dst"),
    lambda frame: square(frame).T.rename_axis(columns="src"),
    lambda frame: square(frame).rename(index="rank{}".format, columns="rank{}".format),
    lambda frame: reread(square(frame), index_col=0),
    lambda frame: square(frame).to_numpy(),
    lambda frame: square(frame).to_numpy().tolist(),
    lambda frame: scipy.sparse.csr_matrix(square(frame).to_numpy()),
    lambda frame: reread(frame),
    with_total,
]

DOUBTFUL = [
    numbered,
    lambda frame: frame.set_axis(range(1, 4), axis=1),
    lambda frame: numbered(frame).groupby([0, 1]).sum(),
    lambda frame: square(frame).set_axis(range(1, RANKS + 1), axis=1),
    lambda frame: numbered(frame).set_index(0),
    lambda frame: frame.set_axis(["from", "dst", "all bytes"], axis=1).itertuples(index=False),
    lambda frame: square(frame).add_prefix("rank")[::-1],
    lambda frame: square(frame).add_prefix("rank").iloc[:, ::-1],
    lambda frame: numbered(frame).reset_index(),
    lambda frame: numbered(frame).rename_axis("id"),
    lambda frame: numbered(frame).pivot(index=0, columns=1, values=2),
    lambda frame: reread(numbered(frame)),
    lambda frame: reread(numbered(frame), index_col=0),
    lambda frame: pivot(frame, fill_value=0).reset_index(),
    lambda frame: pivot(frame, fill_value=0).rename_axis(index=None, columns=None),
    lambda frame: pivot(frame).rename(index="rank{}".format, columns="rank{}".format),
    lambda frame: reread(pivot(frame, "dst", "src"), index_col=0),
    lambda frame: reread(pivot(frame, fill_value=0)),
    lambda frame: frame.groupby(["src", "dst"]).sum().unstack(0, fill_value=0),
    lambda frame: pandas.read_csv(io.StringIO(frame.to_csv(header=False, index=False))),
    lambda frame: pandas.read_csv(io.StringIO(square(frame).to_csv(header=False, index=False))),
]


def random_messages(seed):
    dice = random.Random(seed)
    pairs = [(u, v) for u in range(dice.randint(3, RANKS)) for v in range(u)]
    pairs = [(v, u) for u, v in pairs] + pairs * (seed % 2)
    return [(u, v, dice.randint(1, 9)) for u, v in dice.sample(pairs, dice.randint(2, len(pairs)))]


def loads_of(traffic):
    """On a line, with each rank at its own number."""
    line = f"mesh:mu={RANKS},n=1"
    ranks = len(tf.map(traffic(), line, effort=0).seats)
    loads = tf.map(traffic(), line, score=[(node, 0) for node in range(ranks)]).link_loads().to_records()
    return {(load["from"], load["to"]): load["traffic"] for load in loads if load["traffic"]}


@pytest.mark.parametrize("reshape", CLEAR + DOUBTFUL)
def test_traffic_in_any_shape_loads_the_same_links(reshape):
    for seed in range(12):
        messages = random_messages(seed)
        frame = pandas.DataFrame(messages, columns=["src", "dst", "bytes"])
        expected = collections.Counter()
        for u, v, weight in messages:
            step = 1 if v > u else -1
            expected.update({(node, node + step): weight for node in range(u, v, step)})
        try:
            assert loads_of(lambda: reshape(frame)) == expected, messages
        except tf.InputError:
            assert reshape in DOUBTFUL, messages


@pytest.mark.parametrize("reshape", CLEAR)
def test_traffic_in_any_shape_has_the_same_ranks_and_dilation(reshape):
    frame = pandas.DataFrame({"src": [0, 1, 2, 7], "dst": [1, 2, 7, 0], "bytes": [5, 7, 1, 3]})
    placed = tf.map(reshape(frame), "mesh:mu=8,n=1", effort=0)
    assert (len(placed.seats), placed.natural.dilation) == (8, 5 + 7 + 1 * 5 + 3 * 7)


def test_labels_from_one_leave_rank_zero_silent():
    frame = pandas.DataFrame(numpy.eye(4, k=2), index=range(1, 5), columns=range(1, 5))
    placed = tf.map(frame, "mesh:mu=8,n=1", effort=0)
    assert (len(placed.seats), placed.natural.dilation) == (5, 4)


def test_traffic_goes_by_its_columns_and_keys():
    frame = pandas.DataFrame({"bytes": [5, 7], "dst": [1, 0], "src": [0, 2]})
    for traffic in (frame, {(0, 1): 5, (2, 0): 7}):
        assert tf.map(traffic, "mesh:mu=3,n=1").natural.dilation == 19


def test_three_messages_in_numbered_columns_are_ambiguous_in_any_order():
    frame = pandas.DataFrame([(1, 0, 5), (2, 1, 7), (0, 2, 1)])
    for traffic in (frame, frame[::-1]):
        with pytest.raises(tf.InputError, match="ambiguous"):
            tf.map(traffic, "mesh:mu=3,n=1")


def test_traffic_whose_labels_do_not_fit_is_refused():
    labelled = pandas.DataFrame(numpy.ones((4, 4)), columns=[f"rank{rank}" for rank in range(4)])
    gaps = labelled.set_axis([5, 1, 9, 3], axis=1)
    for traffic in (labelled[::-1], labelled.T[::-1], gaps, pandas.Series([1, 2]), {0: 1}):
        with pytest.raises(tf.InputError):
            tf.map(traffic, "mesh:mu=8,n=1")


def test_traffic_from_memory():
    matrix = numpy.zeros((5, 5))
    matrix[0, 3], matrix[1, 0] = 2.5, 1
    dense = tf.map(matrix, "mesh:mu=5,n=1")
    assert len(dense.seats) == 5 and (dense.natural.dilation, dense.scores.dilation) == (8.5, 3.5)
    assert tf.map([(0, 2, 2**63 + 1), (0, 1)], "mesh:mu=3,n=1").natural.dilation == 2**64 + 3


def test_truth_counts_as_one():
    assert tf.map(pandas.DataFrame(numpy.eye(4, k=2, dtype=bool)), "mesh:mu=4,n=1").natural.dilation == 4


@pytest.mark.parametrize("traffic, words", [
    (pandas.DataFrame([(1, 0, 5), (2, 1, 7), (0, 2, 1)]), "ambiguous.*rename_axis"),
    (pandas.Series({(0, 1): 5, (0, 2): 7, (0, 3): 1}).unstack(), "ambiguous"),
    (pandas.DataFrame({"p": [0], "q": [1], "r": [5]}), "In Python, name the columns"),
    (pandas.DataFrame(numpy.ones((4, 4)), columns=[f"rank{rank}" for rank in range(4)]).T, "is no rank"),
    ([[0, 1, 2], [1, 0, 5], [2, 4, 0]], "a matrix or messages"),
    (list(numpy.array([[0, 1, 2], [1, 0, 5], [2, 4, 0]])), "a matrix or messages"),
    (pandas.Series([1, 2]), "two ranks"),
    ({(0, 1, 2): 1}, "two ranks"),
])
def test_a_refusal_gives_the_way_out(traffic, words):
    with pytest.raises(tf.InputError, match=words):
        tf.map(traffic, "mesh:mu=8,n=1")
