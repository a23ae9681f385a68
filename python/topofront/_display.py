"""A report's records as a DataFrame, and as a notebook's table."""
from collections.abc import Sequence
from html import escape
from typing import Any

Records = list[dict[str, Any]]

LARGEST_EXACT_FLOAT = 2**53


def data_frame(columns: list[str], records: Records) -> Any:
    import pandas

    def series(column: str) -> Any:
        cells = [record[column] for record in records]
        if column == "estimated" and not any(isinstance(cell, int) for cell in cells):
            return pandas.Series([cell or "" for cell in cells], dtype=object)
        if all(cell is None for cell in cells):
            return pandas.Series(cells, dtype=float)
        # Beside a gap or a fraction, pandas would round these.
        is_long = any(isinstance(cell, int) and abs(cell) > LARGEST_EXACT_FLOAT for cell in cells)
        is_mixed = not all(isinstance(cell, int) for cell in cells)
        return pandas.Series(cells, dtype=object if is_long and is_mixed else None)

    return pandas.DataFrame({column: series(column) for column in columns})


def html_cell(record: dict[str, Any], column: str) -> str:
    cell = record[column]
    if cell is None or isinstance(cell, str):
        side = "right" if (cell or "a")[0] in "0123456789~$" else "left"  # a front's figures come as text
        return f'<td style="text-align: {side}; white-space: nowrap">{escape(cell or "")}</td>'
    mark = "~" if column in str(record.get("estimated")).split() else ""
    digits = "," if isinstance(cell, int) else ",.0f" if 1e6 <= abs(cell) < 1e15 else ",.6g"
    return f"<td>{mark}{cell:{digits}}</td>"


def html_table(columns: list[str], records: Records, lines: Sequence[str]) -> str:
    """Without the columns that are empty."""
    shown = [column for column in columns if any(record[column] is not None for record in records)]
    head = "".join(f"<th>{escape(column)}</th>" for column in shown)
    body = "".join(f"<tr>{''.join(html_cell(record, column) for column in shown)}</tr>" for record in records)
    below = "".join(f'<p style="white-space: pre-wrap">{escape(line)}</p>' for line in lines)
    # The classes keep a notebook from reading the text between two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore"><div style="overflow-x: auto">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>{below}</div>"
    )
