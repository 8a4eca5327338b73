"""Cells laid out as a table: a row for each time step or from-state, and a column for each last index."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from hmmcheck.documents import maths as m
from hmmcheck.documents import tree
from hmmcheck.formula.cell import Cell, Tags
from hmmcheck.notation.vocabulary import ANY
from hmmcheck.sheets.typesetting import Typesetter

Entry = Callable[[Cell], "tree.Cell | tree.Text"]
_Row = tuple[int | None, Tags]


def grid(typesetter: Typesetter, cells: Iterable[Cell], entry: Entry, caption: tree.Text = "") -> tree.Table:
    """Some cells of one table, each shown by `entry`. Its headings name them."""
    rows: dict[_Row, dict[Tags, Cell]] = {}
    for cell in cells:
        rows.setdefault((cell.time, cell.names[:-1]), {})[cell.names[-1:]] = cell
    headed = {column: cell for row in rows.values() for column, cell in row.items()}
    sample = next(iter(headed.values()))
    columns = _in_declared_order(typesetter, sample.table, headed)
    is_timed, has_earlier = sample.time is not None, any(earlier for _, earlier in rows)
    words = typesetter.vocabulary.observations

    def row_heads(time: int | None, earlier: Tags) -> list[tree.Text]:
        word = words[time - 1] if time and time <= len(words) else ""
        heads: list[tree.Text] = [] if time is None else [m.symbol(time), word] if words else [m.symbol(time)]
        return heads + [" ".join(earlier)] * has_earlier

    if is_timed:
        corner: list[tree.Text] = [m.symbol("t"), m.sub("x", "t")] if words else [m.symbol("t")]
        corner += [m.symbol("i")] * has_earlier
        heads = [typesetter.name(headed[c]._replace(names=(ANY,) * has_earlier + c), "t") for c in columns]
    elif has_earlier:
        corner, heads = [typesetter.named(sample, None, ())], [m.Name(name) for (name,) in columns]
    else:
        corner, heads = [], [typesetter.name(headed[column]) for column in columns]
    body = [[*row_heads(*at), *(entry(row[c]) if c in row else "" for c in columns)] for at, row in rows.items()]
    return tree.Table([[*corner, *heads], *body], header_columns=len(corner), caption=caption)


def _in_declared_order(typesetter: Typesetter, table: str, columns: Iterable[Tags]) -> list[Tags]:
    axes = typesetter.vocabulary.tables[table].axes
    order = (axes[-1] if axes else typesetter.vocabulary.states).index
    return sorted(columns, key=lambda column: [order.get(name, len(order)) for name in column])
