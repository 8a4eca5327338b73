"""The exact value of any cell, worked out when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from hmmcheck.errors import Undefined
from hmmcheck.formula.cell import END, Cell
from hmmcheck.formula.evaluate import inputs_first
from hmmcheck.formula.exact import EXACT
from hmmcheck.formula.logspace import cut, in_log_space, on_calculator
from hmmcheck.formula.real import Exact
from hmmcheck.formula.tree import Formula, Op, inputs
from hmmcheck.models.chain import Chain
from hmmcheck.models.model import Model, Value
from hmmcheck.models.sweep import Sweep
from hmmcheck.models.ties import Ties
from hmmcheck.models.trellis import Trellis


class Solution:
    def __init__(self, model: Model) -> None:
        self.model, self.vocabulary = model, model.vocabulary
        self._values: dict[Cell, Value] = {}
        self._sweeps: dict[Trellis, Sweep] = {}

    @property
    def worked(self) -> Mapping[Cell, Value]:
        """Every cell that has been worked out so far."""
        return self._values

    def value(self, cell: Cell) -> Value:
        """It raises `Undefined`, with the cause, for what would be 0/0 or the best of no paths."""
        if (known := self._values.get(cell)) is not None:
            return known
        if (given := self._given(cell)) is not None:
            return given
        try:
            for each in inputs_first(cell, self._needs, self._values):
                self._values[each] = self._work_out(each)
        except Undefined as fault:
            raise Undefined(f"{cell} is undefined. {self._impossibility(cell) or fault}") from None
        return self._values[cell]

    def number(self, cell: Cell) -> Exact:
        value = self.value(cell)
        assert not isinstance(value, Ties | tuple), cell
        return value

    def ties(self, cell: Cell) -> Ties:
        value = self.value(cell)
        assert isinstance(value, Ties), cell
        return value

    def evaluate(self, formula: Formula) -> Exact:
        """A formula on the key's values."""
        return EXACT.evaluate(formula, self.number)

    def winners(self, op: Op) -> list[int]:
        """Which arguments of a `max` or `argmax` are the greatest."""
        values = [self.evaluate(arg) for arg in op.args]
        best = EXACT.max(values)
        return [at for at, value in enumerate(values) if value == best]

    def rule(self, cell: Cell) -> Formula | None:
        """The rule that a cell is worked out by. A path has none, and nor has what the problem gives."""
        return next(self.rules(cell), None)

    def rules(self, cell: Cell) -> Iterator[Formula]:
        """Every way to a cell, the usual one first. For a log, that is to take the log of the probability."""
        is_entry = cell.table in self.model.entry_tables
        if cell.calculator is not None:
            unlimited = cell._replace(calculator=None)
            if is_entry:
                yield cut(unlimited, cell.calculator)
            else:
                rules = self.log_space_rules(unlimited) if cell.log else self.model.rules(unlimited)
                yield from (on_calculator(rule, cell.calculator) for rule in rules)
        elif cell.log:
            yield Op("log", (cell.plain,), self.vocabulary.base_of(cell.log))
            yield from () if is_entry else self.log_space_rules(cell)
        else:
            yield from self.model.rules(cell)

    def log_space_rules(self, cell: Cell) -> Iterator[Formula]:
        """The ways to a log from other logs."""
        base = self.vocabulary.base_of(cell.log)
        return (in_log_space(rule, cell.log, base) for rule in self.model.rules(cell.plain))

    def sweep(self, trellis: Trellis) -> Sweep:
        if trellis not in self._sweeps:
            self._sweeps[trellis] = Sweep(trellis, self.evaluate)
        return self._sweeps[trellis]

    def _given(self, cell: Cell) -> Value | None:
        return None if cell.log or cell.calculator else self.model.given(cell)

    def _needs(self, cell: Cell) -> list[Cell]:
        is_swept = not (cell.log or cell.calculator) and self.model.place(cell)
        rule = None if is_swept else self.rule(cell)
        return [needed for needed in inputs(rule) if self._given(needed) is None] if rule else []

    def _work_out(self, cell: Cell) -> Value:
        if not (cell.log or cell.calculator) and (place := self.model.place(cell)):
            sweep, (_, time, node) = self.sweep(place.trellis), place
            if cell.table != "backpointer":
                return sweep.value(time, node)
            return Ties.among(sweep.best_sources(time, node), moot=sweep.is_unreached(time, node))
        if walk := self.model.walk(cell):
            if cell.table == "path" and self._impossibility(cell):
                raise Undefined
            return walk.ties(lambda choice: self.ties(choice).options)
        rule = self.rule(cell)
        assert rule, cell
        if isinstance(rule, Op) and rule.name == "argmax":
            return Ties.among([rule.options[at] for at in self.winners(rule)])
        return self.evaluate(rule)

    def _impossibility(self, cell: Cell) -> str | None:
        """Why no path has any probability, if none has."""
        if not isinstance(self.model, Chain) or not self.vocabulary.length:
            return None
        trellis = self.model.viterbi_given(cell.known)
        sweep, words = self.sweep(trellis), self.vocabulary.observations
        if not sweep.is_unreached(trellis.times[-1], (END,)):
            return None
        if cell.known:
            return self._impossibility(cell.bare) or "No path with those tags is possible."
        time = next(t for t in trellis.times if all(sweep.is_unreached(t, node) for node in trellis.layer(t).nodes))
        if time > self.vocabulary.length:
            return "P(x) is 0, because no state that can be reached at the last observation can stop."
        what = f"observation {time}, {words[time - 1]}," if words else f"step {time}"
        return f"P(x) is 0, because {what} is impossible there. Change it or the model, or add a pseudocount."
