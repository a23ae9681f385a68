"""Turns Python's values into the text that the library reads, as it would from a command line."""
from __future__ import annotations

import array
import numbers
import operator
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any, Protocol, SupportsFloat, TypeAlias, runtime_checkable

from . import _core
from ._errors import InputError


@runtime_checkable
class Searched(Protocol):
    """A Front or an Answer."""

    def _question(self) -> _core.Query: ...


Path: TypeAlias = "str | os.PathLike[str]"
Plan: TypeAlias = "Path | Searched"
Number: TypeAlias = "SupportsFloat | str"
Names: TypeAlias = "str | Iterable[str]"
Settings: TypeAlias = Mapping[str, object]


def text(value: object) -> bytes:
    if isinstance(value, (str, bytes, os.PathLike)):
        encoded = os.fsencode(value)
    elif isinstance(value, float):
        encoded = b"%.15g" % value  # so that 0.1 + 0.2 is 0.3
    elif isinstance(value, numbers.Number) or getattr(value, "ndim", None) == 0:
        encoded = str(value).encode()
    else:
        raise InputError(f"a {type(value).__name__} stands where a name, a path or a number is needed")
    if b"\0" in encoded:
        raise InputError(f"{value!r:.80} holds a zero byte; remove it")
    return encoded


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def listed(value: Any) -> list[Any]:
    """One thing stands for a list of it."""
    return list(value) if is_list(value) else [value]


def names(value: Names) -> list[str]:
    """A string may hold several, as in "cost, power"."""
    return value.replace(",", " ").split() if isinstance(value, str) else listed(value)


def entries(value: Any, name: str, example: str) -> list[tuple[Any, Any]]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(f"{name} takes a dict such as {example}, not {value!r:.80}")
    return list((value or {}).items())


def options(given: Mapping[str, object], settings: Settings | None = None) -> _core.Options:
    """What is None is not given. A list holds the values of an option that repeats."""
    plan = given.get("--plan")
    question = plan._question() if plan is not None and isinstance(plan, Searched) else None
    values = {
        name: [text(item) for item in value] if isinstance(value, list) else [text(value)]
        for name, value in given.items()
        if value is not None and not (question and name == "--plan")
    }
    pairs = entries(settings, "settings", "{'catalogue': 'parts.csv', 'capacity.global': 2}")
    return _core.Options(values, [(text(key), text(one)) for key, one in pairs if one is not None], question)


def flag(is_set: bool) -> bool | None:
    return True if is_set else None


def whole(value: Any) -> int:
    """Raises TypeError unless it is a whole number of 64 bits. NumPy reads those from text as floats."""
    number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    if abs(number) >= 2**63:
        raise TypeError
    return number


def rows_in(table: Any, name: str) -> list[Any]:
    """Of an array, a DataFrame, or any iterable."""
    if not is_list(table) or isinstance(table, Mapping) or hasattr(table, "is_multigraph"):
        raise InputError(f"{name} takes rows of numbers, not {table!r:.80}")
    if hasattr(table, "itertuples"):
        return list(table.itertuples(index=False, name=None))
    return list(table.tolist() if hasattr(table, "tolist") else table)


def pairs_in(table: Any, name: str) -> list[tuple[int, int]]:
    pairs = []
    for row in rows_in(list(table) if isinstance(table, Set) else table, name):  # as a graph's edges are
        try:
            first, second = row
            pairs.append((whole(first), whole(second)))
        except (TypeError, ValueError):
            raise InputError(f"row {len(pairs)} of {name} is {row!r:.80}; give two whole numbers") from None
    return pairs


def ends_in(edges: Any) -> object:
    """The two ends of each link in turn, as a buffer of 64-bit integers."""
    kind = edges.dtype.kind if type(edges).__name__ == "ndarray" else None  # its subclasses ravel otherwise
    if kind in ("i", "u", "f") and edges.shape[1:] == (2,) and (abs(edges) < 2**62).all():
        ends = edges.astype("int64", order="C")
        if (ends == edges).all():
            return ends.ravel()
    return array.array("q", (end for pair in pairs_in(edges, "edges") for end in pair))
