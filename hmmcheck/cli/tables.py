"""Values at a terminal, as a textbook's tables: each entry exact, with its decimal beside it."""

from __future__ import annotations

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hmmcheck.formula.cell import Cell
from hmmcheck.notation.printing import label, letter
from hmmcheck.notation.vocabulary import ANY, Quantity
from hmmcheck.problem.problem import qualified
from hmmcheck.solution.key import Key
from hmmcheck.solution.values import Values, answer_text

_WIDEST_EXACT = 24


def print_tables(values: Values) -> None:
    console = Console(highlight=False)
    for part, quantity in values.quantities:
        key = values.parts[part]
        table = _table(key, quantity, _WIDEST_EXACT) if quantity.shape else None
        if table and console.measure(table, options=console.options.update_width(10_000)).maximum <= console.width:
            symbol = letter(quantity.table.name, key.vocabulary)
            console.print(Text(qualified(part, quantity) + f"  ({symbol})" * bool(symbol), "bold"), table, "", sep="\n")
            continue
        for cell in quantity.cells:
            name = Text(qualified(part, label(cell, key.vocabulary)), "bold")
            console.print(name.append(f" = {answer_text(key, cell)}", "not bold"), soft_wrap=True)
        console.print()


def _table(key: Key, quantity: Quantity, widest: int) -> Table:
    """A column for each value of the last free index, and a row for each combination of the others."""
    cells, width = quantity.cells, quantity.shape[-1]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    table = Table(box=SIMPLE_HEAD, show_edge=False, header_style="bold")
    if len(quantity.shape) > 1:
        table.add_column("t" if quantity.spans_time else "", style="bold")
    for cell in rows[0]:
        table.add_column(Text(_indices(key, quantity, cell)[-1]), no_wrap=True)
    for row in rows:
        heading = [Text("  ".join(_indices(key, quantity, row[0])[:-1]))] * (len(quantity.shape) > 1)
        entries = [Text(answer_text(key, cell, figures=4, widest=widest)) for cell in row]
        for entry in entries:
            entry.highlight_regex(" [=≈] .*", "dim")
        table.add_row(*heading, *entries)
    return table


def _indices(key: Key, quantity: Quantity, cell: Cell) -> list[str]:
    words = dict(enumerate(key.vocabulary.observations, 1))
    time = [f"{cell.time} {words.get(cell.time or 0, '')}".strip()] * quantity.spans_time
    return time + [name for name, asked in zip(cell.names, quantity.pattern.names, strict=True) if asked == ANY]
