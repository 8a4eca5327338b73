"""The rules worked again as a writer might have worked them: on their own values, with rounding, or with a mistake.

The arithmetic is on intervals, since a written decimal stands for anything that rounds to it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from hmmcheck.errors import Undefined
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.evaluate import inputs_first
from hmmcheck.formula.interval import INTERVALS, Interval
from hmmcheck.formula.precision import Precision
from hmmcheck.formula.real import enclose
from hmmcheck.formula.tree import Formula, Op, inputs
from hmmcheck.models.mistakes import Mistake
from hmmcheck.solution.solution import Solution

Own = Literal["none", "accepted", "accepted-but-tables", "as-written", "unrounded", "only-slips"]
"""Which of the writer's values a working uses. The last two let a decimal stand for all that rounds to it."""

USUAL_ROUTES = 3


class Method(NamedTuple):
    own: Own = "none"
    route: int = 0
    """Which of its rules fills in a cell that is not written."""
    rounding: Precision | None = None
    """How such a cell is rounded."""
    rounds_tables: bool = False
    rounds_to_zero: bool = False
    """Whether the writer would go on after rounding a value away altogether."""
    mistake: Mistake | None = None


class Result(NamedTuple):
    interval: Interval | None
    """None if the working divides by zero or is otherwise impossible."""
    faults: frozenset[Cell] = frozenset()
    """The writer's wrong, imprecise and carried values that went into it."""
    is_personal: bool = False
    """Whether it could differ from one writer to the next."""


class Rule(NamedTuple):
    formula: Formula
    inputs: tuple[Cell, ...]


class Rulebook:
    """What a whole class's workings share: the rules, and every result that no writer's own value can affect."""

    def __init__(self, solution: Solution, asked: Collection[Cell], writable: Container[Cell]) -> None:
        """`writable` holds every cell that an answer to an asked one gives a value to."""
        self.solution, self.asked, self.writable = solution, asked, writable
        self._rules: dict[tuple[Cell, Mistake | None, int | None], list[Rule]] = {}
        self._shared: dict[Method, dict[Cell, Result]] = {}

    def rules(self, cell: Cell, mistake: Mistake | None = None, limit: int | None = None) -> list[Rule]:
        if (cell, mistake, limit) not in self._rules:
            formulas: Iterator[Formula] = islice(self.solution.rules(cell), limit)
            if mistake:
                formulas = (
                    mistake.applied(rule.formula, cell, self.solution.vocabulary)
                    for rule in self.rules(cell, None, limit)
                )
            self._rules[cell, mistake, limit] = [Rule(formula, inputs(formula)) for formula in formulas]
        return self._rules[cell, mistake, limit]

    def shared(self, method: Method) -> dict[Cell, Result]:
        return self._shared.setdefault(method, {})


class Working:
    """One method, on one writer's values."""

    def __init__(
        self, book: Rulebook, method: Method, written: Callable[[Cell, Own], Result | None] | None = None
    ) -> None:
        self.book, self.method, self._written = book, method, written
        self._shared = book.shared(method)
        self._filled: dict[Cell, Result] = {}

    def apply(self, rule: Rule) -> Result:
        values = self._look_up(rule.inputs)
        return _combined(self._evaluate(rule.formula, values), values)

    def terms(self, rule: Rule) -> Sequence[Result]:
        """What each option of a choice is worth."""
        assert isinstance(rule.formula, Op)
        values = self._look_up(rule.inputs)
        return [_combined(self._evaluate(term, values), values) for term in rule.formula.args]

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, Cell) and self._known(cell) is not None

    def _known(self, cell: Cell) -> Result | None:
        own = self._written and self._written(cell, self.method.own)
        return own or self._shared.get(cell) or self._filled.get(cell)

    def _look_up(self, cells: tuple[Cell, ...]) -> dict[Cell, Result]:
        return {cell: self._known(cell) or self._fill(cell) for cell in cells}

    def _fill(self, goal: Cell) -> Result:
        for cell in inputs_first(goal, lambda each: rule.inputs if (rule := self._rule(each)) else (), self):
            rule = self._rule(cell)
            result = self.apply(rule) if rule else Result(enclose(self.book.solution.number(cell)))
            is_personal = bool(self._written) and (result.is_personal or cell in self.book.writable)
            result = Result(self._rounded(cell, result.interval), result.faults, is_personal)
            (self._filled if is_personal else self._shared)[cell] = result
        return result

    def _rule(self, cell: Cell) -> Rule | None:
        rules = self.book.rules(cell, self.method.mistake, self.method.route + 1)
        return rules[-1] if rules else None

    def _rounded(self, cell: Cell, interval: Interval | None) -> Interval | None:
        method, solution = self.method, self.book.solution
        if not method.rounding or not interval or solution.vocabulary.holds(cell) == "count":
            return interval
        if cell.table in solution.model.entry_tables and not cell.log and not method.rounds_tables:
            return interval
        rounded = method.rounding.rounded(interval)
        return rounded if method.rounds_to_zero or rounded[1] or not interval[1] else None

    @staticmethod
    def _evaluate(formula: Formula, values: dict[Cell, Result]) -> Interval | None:
        def look_up(cell: Cell) -> Interval:
            if (interval := values[cell].interval) is None:
                raise Undefined
            return interval

        try:
            return INTERVALS.evaluate(formula, look_up)
        except (Undefined, ArithmeticError):
            return None


def _combined(interval: Interval | None, values: dict[Cell, Result]) -> Result:
    faults: frozenset[Cell] = frozenset()
    is_personal = False
    for value in values.values():
        is_personal |= value.is_personal
        if value.faults:
            faults |= value.faults
    return Result(interval, faults, is_personal)
