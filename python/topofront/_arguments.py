"""Turns Python's values into the text that the library reads, as it would from a command line."""
from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from . import _core
from ._errors import InputError

Path: TypeAlias = "str | os.PathLike[str]"
Number: TypeAlias = "int | float | Fraction | Decimal | str"
Names: TypeAlias = "str | Iterable[str]"
Settings: TypeAlias = "Mapping[str, Number | bool | Path]"


def text(value: object) -> bytes:
    if isinstance(value, bool):
        return b"true" if value else b"false"
    encoded = os.fsencode(value if isinstance(value, (str, bytes, os.PathLike)) else str(value))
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
    values = {
        name: [text(item) for item in value] if isinstance(value, list) else [text(value)]
        for name, value in given.items()
        if value is not None
    }
    pairs = entries(settings, "settings", "{'catalogue': 'parts.csv', 'capacity.global': 2}")
    return _core.Options(values, [(text(name), text(value)) for name, value in pairs if value is not None])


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
    if not is_list(table):
        raise InputError(f"{name} takes rows of numbers, not {table!r:.80}")
    if hasattr(table, "itertuples"):
        return list(table.itertuples(index=False, name=None))
    return list(table.tolist() if hasattr(table, "tolist") else table)


def pairs_in(table: Any, name: str) -> list[tuple[int, int]]:
    pairs = []
    for row in rows_in(table, name):
        try:
            first, second = row
            pairs.append((whole(first), whole(second)))
        except (TypeError, ValueError):
            raise InputError(f"row {len(pairs)} of {name} is {row!r:.80}; give two whole numbers") from None
    return pairs
