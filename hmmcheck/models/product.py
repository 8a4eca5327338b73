"""A plain product of probabilities, for showing underflow and the sum of logs that avoids it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hmmcheck.formula.cell import Cell
from hmmcheck.formula.real import Exact
from hmmcheck.formula.tree import Formula, multiply
from hmmcheck.models.model import Model, Value
from hmmcheck.notation.vocabulary import Style, Table, Vocabulary


class Product(Model):
    entry_tables = ("factor",)
    main_tables = ("product",)

    def __init__(self, factors: Sequence[Exact], style: Style) -> None:
        self.factors = factors
        times = range(1, len(factors) + 1)
        tables = (Table("factor", times=times), Table("product", times=times, extra=(Cell("product"),)))
        self.vocabulary = Vocabulary({table.name: table for table in tables}, length=len(factors), style=style)

    def given(self, cell: Cell) -> Value | None:
        return self.factors[cell.time - 1] if cell.table == "factor" and cell.time else None

    def rules(self, cell: Cell) -> Iterator[Formula]:
        match cell:
            case Cell("product", None):
                yield from self.rules(Cell("product", len(self.factors)))
                yield Cell("product", len(self.factors))
            case Cell("product", 1):
                yield Cell("factor", 1)
            case Cell("product", int(t)):
                yield multiply(Cell("product", t - 1), Cell("factor", t))
