"""One step of working: a cell's name, its rule with the numbers filled in, and its value."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping

from hmmcheck.documents import maths as m
from hmmcheck.documents.tree import Equation, Step
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.real import NEGATIVE_INFINITY, Exact
from hmmcheck.formula.tree import ZERO, Formula, Op, rewrite
from hmmcheck.notation.vocabulary import Quantity
from hmmcheck.sheets.numerals import IN_STEP, Numerals

MAX_TERMS_WITH_ZEROS = 4
"""A longer sum or max is printed without its terms that no path passes through."""


class Filling:
    """A formula with values in place of its cells, and of any other parts that are to be worked out."""

    def __init__(self, numerals: Numerals, cell: Cell, formula: Formula, worked: Collection[Formula] = ()) -> None:
        self._numerals, self._cell, self._worked = numerals, cell, worked
        self.is_rounded = False
        self.shown = numerals.typesetter.formula(formula, self._show, numerals.solution.winners)

    def _show(self, part: Formula) -> m.Math | None:
        numerals = self._numerals
        if isinstance(part, Cell) and part.calculator:
            return numerals.on_calculator(part)
        if not isinstance(part, Cell) and part not in self._worked:
            return None
        value = numerals.solution.evaluate(part)
        if self._cell.calculator and (exact := numerals.exact(value, IN_STEP)):
            return exact  # rounding first could change what the calculator keeps
        link = numerals.brief(value, numerals.working_precision(part if isinstance(part, Cell) else self._cell))
        self.is_rounded |= link.relation != "="
        return link.value


def equation(numerals: Numerals, cell: Cell, rule: Formula, with_names: bool = False) -> Equation:
    """For example ω₂(C) = ½ · max(3/40 · 2/5, 4/15 · 3/4) = ½ · max(3/100, 1/5) = 1/10 = 0.100."""
    typesetter = numerals.typesetter
    links = [Step(typesetter.formula(rule))] * with_names
    if cell.log and rule == Op("log", (cell.plain,), numerals.key.vocabulary.base_of(cell.log)):
        stages = [Filling(numerals, cell, rule)]
    else:
        stages = [Filling(numerals, cell, rule), *(Filling(numerals, cell, *each) for each in _middle(numerals, rule))]
    is_rounded = False
    for stage in stages:
        links.append(Step(stage.shown, "≈" if is_rounded or stage.is_rounded else "="))
        is_rounded = stage.is_rounded
    if is_rounded and isinstance(value := numerals.solution.value(cell), Exact) and not cell.calculator:
        links.append(Step(numerals.brief(value, numerals.working_precision(cell)).value, "≈"))
    elif is_rounded and not cell.calculator:  # rounding the terms leaves the choice as it is
        links = [Step(link.value) for link in links] + numerals.links(cell, IN_STEP)
    else:
        first, *rest = numerals.links(cell, IN_STEP)
        links += [Step(first.value, "≈") if is_rounded else first, *rest]
    return Equation(typesetter.name(cell), without_repeats(links))


def matrix_equation(numerals: Numerals, whole: Quantity, rules: Mapping[Cell, Formula | None]) -> Equation:
    """All the steps of a table that has no time, as a matrix of filled-in rules and then a matrix of values."""
    first, *second = whole.table.axes

    def matrix(entry: Callable[[Cell], m.Math]) -> m.Matrix:
        entries, length = list(map(entry, whole.cells)), whole.size // len(first)
        return m.Matrix([entries[start : start + length] for start in range(0, len(entries), length)])

    values = matrix(lambda cell: numerals.links(cell, None)[0].value)
    filled = matrix(lambda cell: Filling(numerals, cell, rules[cell] or cell).shown)
    labelled = m.Matrix(values.rows, list(map(m.Name, first)), [m.Name(name) for axis in second for name in axis])
    links = [Step(filled)] * (filled != values) + [Step(labelled)]
    return Equation(numerals.typesetter.table(whole.pattern.table), links)


def without_repeats(links: list[Step]) -> list[Step]:
    return [link for at, link in enumerate(links) if not at or link.value != links[at - 1].value]


def without_zeros(numerals: Numerals, cell: Cell, rule: Formula) -> Formula:
    """A rule of a trellis, with its long sums and maxima left with only the terms that count."""
    if not numerals.solution.model.place(cell.bare):
        return rule
    is_score = bool(cell.log) or getattr(numerals.solution.model, "scores", False)
    nothing, folds = (NEGATIVE_INFINITY, "logsumexp") if is_score else (0, "add")

    def thinned(part: Formula) -> Formula:
        if not isinstance(part, Op) or part.name not in (folds, "max", "argmax"):
            return part
        if len(part.args) <= MAX_TERMS_WITH_ZEROS:
            return part
        kept = [at for at, term in enumerate(part.args) if numerals.solution.evaluate(term) != nothing] or [0]
        if len(kept) == 1 and part.name != "argmax":
            return part.args[kept[0]]
        options = tuple(part.options[at] for at in kept) if part.options else ()
        return part._replace(args=tuple(part.args[at] for at in kept), options=options)

    return rewrite(rule, thinned)


def _middle(numerals: Numerals, rule: Formula) -> Iterator[tuple[Formula, list[Formula]]]:
    """The rule half worked, where that shows something: the terms that a max compares, the shift of a log-sum-exp,
    the digits that a calculator loses, or the two sides of a long quotient."""
    worked: list[Formula] = []

    def opened(part: Formula) -> Formula:
        match part:
            case Op("max" | "argmax", terms) if len(terms) > 1:
                worked.extend(term for term in terms if isinstance(term, Op))
            case Op("logsumexp", terms, base) if numerals.solution.evaluate(part) is not NEGATIVE_INFINITY:
                best = numerals.solution.winners(part)
                shift = terms[best[0]]
                gaps = [ZERO if at in best else Op("add", (v, Op("negate", (shift,)))) for at, v in enumerate(terms)]
                worked.extend([shift, *gaps])
                powers = tuple(Op("exp", (gap,), base) for gap in gaps)
                return Op("add", (shift, Op("log", (Op("add", powers),), base)))
        return part

    match rule:
        case Op("cut", (Op() as inside, _)):
            yield rule, [inside]
        case Op("divide" | "share", (Op("add"), _) | (_, Op("add")) as sides):
            yield rule, list(sides)
        case _:
            shifted = rewrite(rule, opened)
            yield from [(shifted, worked)] * bool(worked)
