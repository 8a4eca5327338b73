"""The rules worked again as a writer might have worked them: on their own values, with rounding, or with a mistake.

The arithmetic is on intervals, since a written decimal stands for anything that rounds to it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from hmmcheck.errors import Undefined
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.evaluate import inputs_first
from hmmcheck.formula.interval import INTERVALS, Interval
from hmmcheck.formula.precision import Precision
from hmmcheck.formula.tree import Formula, Op, inputs
from hmmcheck.models.mistakes import Mistake
from hmmcheck.solution.effort import multiplications
from hmmcheck.solution.solution import Solution

Own = Literal["none", "accepted", "accepted-but-tables", "as-written", "unrounded", "only-slips"]
"""Which of the writer's values a working uses. The last two let a decimal stand for all that rounds to it."""

USUAL_ROUTES = 3
"""How many of a cell's rules are tried on the key. The likelihood has one for every time step."""

MAX_BY_HAND = 3000
"""A trellis of more multiplications is not worked again from its start, with rounding or with each mistake."""

NO_FAULTS: frozenset[Cell] = frozenset()


class Method(NamedTuple):
    own: Own = "none"
    route: int = 0
    """Which of its rules fills in a cell that is not written."""
    rounding: Precision | None = None
    """How such a cell is rounded."""
    rounds_tables: bool = False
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
        self.rank = cache(lambda cell: (solution.model.rank(cell), cell.names, cell.known, cell.log))
        """Sorts cells into the order in which they are worked."""
        self.is_by_hand = multiplications(solution.model) <= MAX_BY_HAND
        self._earliest = min((solution.model.rank(cell) for cell in asked), default=())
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

    def key(self, cell: Cell) -> Interval | None:
        try:
            return self.solution.interval(cell)
        except Undefined:
            return None

    def is_before_any_answer(self, cell: Cell) -> bool:
        return self.solution.model.rank(cell) < self._earliest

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
        intervals, faults, is_personal = self._look_up(rule.inputs)
        return Result(_evaluate(rule.formula, intervals), faults, is_personal)

    def terms(self, rule: Rule) -> Sequence[Result]:
        """What each option of a choice is worth."""
        assert isinstance(rule.formula, Op)
        intervals, faults, is_personal = self._look_up(rule.inputs)
        return [Result(_evaluate(term, intervals), faults, is_personal) for term in rule.formula.args]

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, Cell) and self._known(cell) is not None

    def _known(self, cell: Cell) -> Result | None:
        own = self._written and self._written(cell, self.method.own)
        return own or self._shared.get(cell) or self._filled.get(cell)

    def _look_up(self, cells: tuple[Cell, ...]) -> tuple[dict[Cell, Interval], frozenset[Cell], bool]:
        """The values that some cells have, the faults in them, and whether any is personal."""
        intervals, faults, is_personal = {}, NO_FAULTS, False
        for cell in cells:
            value = self._known(cell) or self._fill(cell)
            if value.interval:
                intervals[cell] = value.interval
            if value.is_personal:
                faults, is_personal = faults | value.faults if value.faults else faults, True
        return intervals, faults, is_personal

    def _fill(self, goal: Cell) -> Result:
        for cell in inputs_first(goal, lambda each: rule.inputs if (rule := self._rule(each)) else (), self):
            rule = self._rule(cell)
            result = self.apply(rule) if rule else Result(self.book.key(cell))
            is_personal = bool(self._written) and (result.is_personal or cell in self.book.writable)
            result = Result(self._rounded(cell, result.interval), result.faults, is_personal)
            (self._filled if is_personal else self._shared)[cell] = result
        return result

    def _rule(self, cell: Cell) -> Rule | None:
        """How a cell is filled in, or None if it is as in the key."""
        if not (self.method.rounding or self.method.mistake) and self.book.is_before_any_answer(cell):
            return None
        rules = self.book.rules(cell, self.method.mistake, self.method.route + 1)
        return rules[-1] if rules else None

    def _rounded(self, cell: Cell, interval: Interval | None) -> Interval | None:
        method, solution = self.method, self.book.solution
        if not method.rounding or not interval or solution.vocabulary.holds(cell) == "count":
            return interval
        if cell.table in solution.model.entry_tables and not cell.log and not method.rounds_tables:
            return interval
        return method.rounding.rounded(interval)


def _evaluate(formula: Formula, intervals: dict[Cell, Interval]) -> Interval | None:
    try:
        return INTERVALS.evaluate(formula, intervals.__getitem__)
    except (KeyError, Undefined, ArithmeticError):
        return None
