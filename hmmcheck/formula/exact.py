"""The arithmetic of the key: fractions, and `Real` where a log or exponential makes them irrational."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from hmmcheck.errors import Undefined
from hmmcheck.formula import real
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.evaluate import Arithmetic
from hmmcheck.formula.precision import cut_off
from hmmcheck.formula.real import MAX_BITS, Exact, Real
from hmmcheck.formula.tree import Base, Formula, Number, Op


class Exactly(Arithmetic[Exact]):
    def number(self, value: Fraction) -> Exact:
        return value

    def add(self, a: Exact, b: Exact) -> Exact:
        return a + b

    def multiply(self, a: Exact, b: Exact) -> Exact:
        return a * b

    def divide(self, a: Exact, b: Exact) -> Exact:
        if b == 0:
            raise Undefined("This divides by zero.")
        return a / b

    def power(self, a: Exact, b: Exact) -> Exact:
        return self.divide(Fraction(1), real.power(a, -b)) if a == 0 and b < 0 else real.power(a, b)

    def max(self, terms: Sequence[Exact]) -> Exact:
        return max(terms)

    def log(self, a: Exact, base: Base) -> Exact:
        return real.log(a, base)

    def exp(self, a: Exact, base: Base) -> Exact:
        return real.exp(a, base)

    def cut(self, a: Exact, places: int) -> Exact:
        return cut_off(a, -places)


class _Bounded(Exactly):
    """Exact arithmetic that gives up once a fixed amount of work is spent, for what a stranger typed."""

    def __init__(self) -> None:
        self._allowance = 2 * MAX_BITS

    def apply(self, op: Op, args: list[Exact]) -> Exact:
        irrational = op.name in ("log", "exp", "logsumexp") or any(isinstance(arg, Real) for arg in args)
        self._allowance -= sum(map(real.bits, args)) + 2000 * len(args) * irrational
        if self._allowance < 0:
            raise Undefined("This is too large to work out.")
        return super().apply(op, args)


EXACT = Exactly()


def constant(formula: Formula) -> Exact:
    """The value of typed arithmetic, within bounded work."""
    return formula.value if isinstance(formula, Number) else _Bounded().evaluate(formula, _no_cells)


def _no_cells(cell: Cell) -> Exact:
    raise Undefined(f"{cell} is a quantity's name. Write its value.")
