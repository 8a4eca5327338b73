"""Against gaming: the faulty values from which no credit is carried."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property

from hmmcheck.formula.cell import Cell
from hmmcheck.formula.real import NEGATIVE_INFINITY, Exact
from hmmcheck.judging.judgement import Judgement
from hmmcheck.models.mistakes import SLIPS
from hmmcheck.models.ties import Ties
from hmmcheck.notation.answers import Answer
from hmmcheck.solution.solution import Solution


class Guards:
    def __init__(self, solution: Solution, answers: Mapping[Cell, Answer], doubtful: list[Cell]) -> None:
        """`doubtful` holds the cells that the key alone did not accept."""
        self.solution, self.answers, self.doubtful = solution, answers, doubtful

    def is_void(self, cell: Cell, judgement: Judgement) -> bool:
        numbers = self.answers[cell].numbers
        if not set(self.answers[cell].vector) <= {0, 1}:
            return True
        if numbers and self._is_all_one_number:
            return True
        # A slip of the pen explains almost any 0 or 1, and some mistake almost any state, so neither makes one honest.
        if numbers and any(mistake not in SLIPS for mistake in judgement.mistakes):
            return False
        if numbers and not judgement.mistakes and not self._is_in_range(cell, numbers[0].value):
            return True
        if judgement.verdict == "carried":
            return False
        return (bool(numbers) and self._is_trivial(cell, numbers[0].value)) or self._is_repeated(cell)

    def _is_in_range(self, cell: Cell, value: Exact) -> bool:
        if cell.log:
            return value <= 0
        holds = self.solution.vocabulary.holds(cell)
        return holds == "score" or (value >= 0 and (holds == "count" or value <= 1))

    def _is_trivial(self, cell: Cell, value: Exact) -> bool:
        """Whether it is 0 or 1, or the log of either, where the key is neither. A count of 1 makes no step easier."""
        holds = self.solution.vocabulary.holds(cell)
        trivial = (0, NEGATIVE_INFINITY) if holds == "score" else (0, 1)
        return value in trivial and self.solution.number(cell) not in trivial and (holds != "count" or value == 0)

    def _is_repeated(self, cell: Cell) -> bool:
        """Whether one value fills a table whose key varies. A single slip that happens to do so is not that."""
        table = [each for each in self._written if (each.table, each.log) == (cell.table, cell.log)]
        if cell not in table or any(self._written[each] != self._written[cell] for each in table):
            return False
        return self._key_varies(table) and len(set(table).intersection(self.doubtful)) > 1

    def _key_varies(self, cells: Iterable[Cell]) -> bool:
        keys = map(self.solution.value, cells)
        return len({tuple(key.options) if isinstance(key, Ties) else key for key in keys}) > 1

    @cached_property
    def _is_all_one_number(self) -> bool:
        cells = [cell for cell, answer in self.answers.items() if answer.numbers]
        first, *rest = (self.answers[cell].numbers[0].value for cell in cells)
        return len(cells) > 2 and all(value == first for value in rest) and self._key_varies(cells)

    @cached_property
    def _written(self) -> dict[Cell, Hashable]:
        """What each cell says, leaving out the backpointers that can only be START."""
        return {
            cell: answer.numbers[0].value if answer.numbers else answer.choices or answer.vector
            for cell, answer in self.answers.items()
            if not (answer.is_blank or answer.fault or cell.rule) and (cell.table, cell.time) != ("backpointer", 1)
        }
