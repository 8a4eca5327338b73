"""The job of solving: exact values by name, with the cross-check."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from importlib import import_module
from typing import Any

from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.digits import approximate_text, ending_decimal, exact_text, whole_text
from hmmcheck.formula.general import Recurrence
from hmmcheck.formula.precision import leading_place
from hmmcheck.formula.real import NEGATIVE_INFINITY, Exact
from hmmcheck.models.ties import MAX_LISTED, Cases, Ties
from hmmcheck.notation.names import read_quantity
from hmmcheck.notation.printing import label
from hmmcheck.notation.vocabulary import Quantity
from hmmcheck.problem.load import ProblemLike
from hmmcheck.problem.problem import qualified
from hmmcheck.problem.questions import MAX_CELLS
from hmmcheck.solution.key import Key, Keys
from hmmcheck.solution.steps import key_text, range_text


def solve(problem: ProblemLike, *quantities: str) -> Values:
    """Work out some quantities exactly: by default those that are asked, or else the main tables."""
    return Values(Keys(problem), quantities)


class Values(Mapping[str, Any]):
    """Values by canonical name: a `Fraction`, a `Real` for a log, or `Ties` for a state or path.

    Any quantity of the problem can be looked up, in any spelling. A column or table comes as a list, or a list of rows.
    """

    def __init__(self, keys: Keys, names: tuple[str, ...] = ()) -> None:
        self.parts = keys
        self.quantities: list[tuple[str, Quantity]] = [self._quantity(name) for name in names] or [
            (part, quantity) for part, key in keys.items() for quantity in key.shown
        ]
        """What was solved for, each with its part of a homework."""
        self._cells = {qualified(part, cell): (part, cell) for part, each in self.quantities for cell in each.cells}
        self._values = {name: keys[part].solution.value(cell) for name, (part, cell) in self._cells.items()}
        self.cross_check = keys.cross_check()

    def __getitem__(self, name: str) -> Any:
        if name in self._values:
            return self._values[name]
        try:
            part, quantity = self._quantity(name)
        except Unreadable as fault:
            raise KeyError(fault.reason) from None
        values: list[Any] = [self.parts[part].solution.value(cell) for cell in quantity.cells]
        if any(qualified(part, cell) not in self._values for cell in quantity.cells):
            self.parts.cross_check().insist()
        for length in reversed(quantity.shape):
            values = [values[start : start + length] for start in range(0, len(values), length)]
        return values[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"Values({self._values})"

    def _repr_html_(self) -> str:
        """In Jupyter: typeset tables and a trellis."""
        page: str = import_module("hmmcheck.sheets.notebook").as_html(self)  # a layer above, wanted only by a notebook
        return page

    def as_json(self) -> dict[str, Any]:
        values = {name: _as_json(self.parts[part], cell) for name, (part, cell) in self._cells.items()}
        return {"values": values, "cross_check": self.cross_check.as_json()}

    def _quantity(self, name: str) -> tuple[str, Quantity]:
        def read(text: str, key: Key) -> Quantity:
            if (quantity := read_quantity(text, key.vocabulary)).size > MAX_CELLS:
                raise Unreadable(f"{quantity} has more than the limit of {MAX_CELLS:,} cells. Ask for part of it.")
            return quantity

        return self.parts.resolve(name, read, lambda quantity: quantity.cells)


def answer_text(key: Key, cell: Cell, figures: int = 6, widest: int | None = None) -> str:
    """A cell's value for reading, such as `4/15 ≈ 0.266667`. An exact value wider than `widest` is left out."""
    value, exact = key.solution.value(cell), key_text(key.solution, cell, MAX_LISTED)
    if isinstance(value, Ties) and value.count > MAX_LISTED:
        return f"{exact}  # and others: {approximate_text(Fraction(value.count))} paths tie"
    if not isinstance(value, Exact) or exact == (decimal := _decimal(key, cell, figures)):
        return exact
    in_full = ending_decimal(value, max(12, len(decimal)))
    sign = "=" if decimal == in_full else "≈"
    if widest and len(exact) > widest:
        return f"{sign} {decimal}".removeprefix("= ")
    return exact if exact == in_full else f"{exact} {sign} {decimal}"


def _decimal(key: Key, cell: Cell, figures: int) -> str:
    """A cell's decimal, to some figures or to more if its question needs them."""
    value = key.solution.number(cell)
    if key.problem.questions and cell in key.asked and value is not NEGATIVE_INFINITY:
        figures = max(figures, leading_place(value) + 1 - key.asked[cell].precision.place(value))
    return approximate_text(value, figures)


def _as_json(key: Key, cell: Cell) -> dict[str, Any]:
    value, is_a_state = key.solution.value(cell), key.vocabulary.holds(cell) == "state"
    match value:
        case Ties():
            return _ties_as_json(value, is_a_state)
        case Cases():
            return {
                "cases": [
                    {"range": range_text(value, case), "low": str(case.low), "high": str(case.high)}
                    | _ties_as_json(case.ties, is_a_state)
                    for case in value.cases
                ]
            }
        case Recurrence():
            return {"exact": key_text(key.solution, cell), "of": label(value.cell, key.vocabulary)}
        case tuple():
            return {"vector": list(value)}
    exact = exact_text(value)
    if exact and cell.log == "ln":  # sympy reads both, and here log would mean another base
        exact = exact.replace("log(", "ln(")
    return {"exact": exact, "decimal": _decimal(key, cell, 12) if isinstance(value, Exact) else None}


def _ties_as_json(ties: Ties, is_a_state: bool) -> dict[str, Any]:
    if is_a_state:
        return {"best": [state for (state,) in ties]}
    # JSON readers refuse a whole number of thousands of digits, as a count of ties can be.
    count = ties.count
    return {"best": [list(path) for path in ties.best], "count": count if count < 10**4000 else whole_text(count)}
