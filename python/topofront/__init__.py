"""Finds the networks worth buying for a supercomputer or an AI cluster.

    import topofront as tf
    tf.evaluate("slimfly:q=13", metrics=["cost"]).to_pandas()
    tf.search("plan.toml").save("front.html")

Each function does what the program's command of that name does. docs/python.md is the guide.
"""
from . import _core
from ._context import Context
from ._design import Design, Written, export
from ._errors import Caution, InputError, RunError
from ._inventing import Optimized, optimize
from ._mapping import Placement, Scores, map
from ._metrics import Bill, BillLine, Evaluation, Histogram, bill, evaluate, faults, histogram
from ._notes import Note
from ._query import Query
from ._report import Difference, Report, diff, families, metrics, read_report
from ._rows import Row, Value
from ._search import Answer, Explanation, Front, explain, merge, search

__version__: str = _core.version

__all__ = [
    "Answer", "Bill", "BillLine", "Caution", "Context", "Design", "Difference", "Evaluation", "Explanation",
    "Front", "Histogram", "InputError", "Note", "Optimized", "Placement", "Query", "Report", "Row",
    "RunError", "Scores", "Value", "Written", "bill", "diff", "evaluate", "explain", "export", "families",
    "faults", "histogram", "map", "merge", "metrics", "optimize", "read_report", "search",
]
