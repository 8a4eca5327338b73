"""The general rule behind some steps, and its matrix form. Both are read off the rule that the model traced."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence

from hmmcheck.documents import maths as m
from hmmcheck.documents import tree
from hmmcheck.formula.cell import NOW, Cell
from hmmcheck.formula.general import Recurrence, Setting, free_indices
from hmmcheck.formula.tree import Base, Formula, Op, inputs
from hmmcheck.models.hmm import Hmm
from hmmcheck.sheets.equations import Filling
from hmmcheck.sheets.glossary import REASONS, phrase
from hmmcheck.sheets.numerals import Numerals
from hmmcheck.sheets.plan import simplified
from hmmcheck.sheets.typesetting import Typesetter, time_index
from hmmcheck.solution.steps import Step

Operand = Callable[[Cell, Sequence[str]], m.Math]
"""A general cell as a vector over one index, or as a matrix with its rows and columns over two."""

_MOST_NAMED = 24  # cells in an example
_MOST_FILLED, _MOST_MATRIX_ENTRIES = 3, 25  # steps that are filled in, and transitions in all of them


def general_rules(numerals: Numerals, steps: Sequence[Step]) -> list[tree.Equation]:
    """The base case and the recurrence, as far as the steps use them."""
    return [stated(numerals.typesetter, each) for each in _recurrences(numerals, steps)]


def example(typesetter: Typesetter, steps: Sequence[Step]) -> list[tree.Equation]:
    """In place of a rule with no general form: the fullest one of a readable size, with its cells named."""
    rules = {
        step.cell: step.rule
        for step in steps
        if step.rule and len(step.uses) <= _MOST_NAMED and not _takes_a_value_as_it_is(step)
    }
    fullest = sorted(rules.items(), key=lambda each: -len(inputs(each[1])))[:1]
    return [tree.equation(typesetter.name(cell), typesetter.formula(rule)) for cell, rule in fullest]


def derivation(numerals: Numerals, cell: Cell) -> Iterator[tree.Block]:
    """How a rule that is asked for comes about: from the model's assumptions, or as the log of the plain rule."""
    typesetter, rule = numerals.typesetter, numerals.solution.value(cell.plain)
    assert isinstance(rule, Recurrence)
    if cell.log:
        whole = typesetter.log(numerals.key.vocabulary.base_of(cell.log), typesetter.formula(rule.rule))
        yield tree.Paragraph("Take the log of the plain rule, and move it inwards until it is on each input:")
        yield tree.Equation(numerals.asked_name(cell), [tree.Step(whole), *numerals.links(cell, None)])
    elif cell.time is None and cell.table in REASONS:
        yield tree.Paragraph(phrase(REASONS[cell.table]))


def shift(typesetter: Typesetter, base: Base) -> m.Math:
    """The identity behind the log-sum-exp trick."""
    term = m.sub("z", "k")
    plain, shifted = (
        typesetter.applied(Op("logsumexp", (), base, over="k"), [each]) for each in (term, m.row(term, "−", "m"))
    )
    return m.row(plain, "=", "m", "+", shifted)


def stated(typesetter: Typesetter, recurrence: Recurrence) -> tree.Equation:
    return tree.equation(typesetter.name(recurrence.cell), typesetter.formula(recurrence.rule))


def matrix_form(numerals: Numerals, steps: Sequence[Step]) -> Iterator[tree.Block]:
    """The forward or backward recurrence for all states at once, and its first few steps if they are small."""
    model, typesetter, cell = numerals.solution.model, numerals.typesetter, steps[0].cell
    if not isinstance(model, Hmm) or cell.table not in ("alpha", "beta") or cell != cell.bare:
        return
    if any(each.table == cell.table for each in steps[0].uses):
        return  # it was shown where the table was begun

    def lettered(cell: Cell, indices: Sequence[str]) -> m.Math:
        return _lettered(typesetter, cell, indices)

    forms = [(each, _vectorised(each.rule, "j", lettered)) for each in _recurrences(numerals, steps)]
    if not (recurrence := next((each for each, form in forms if form and each.cell.time == NOW), None)):
        return
    yield tree.Paragraph(["In matrix form, with ", m.symbol("⊙"), " for the product entry by entry:"])
    yield from (tree.equation(lettered(each.cell, "j"), form) for each, form in forms if form)
    recursive = Counter(step.cell.time for step in steps if any(each.table == cell.table for each in step.uses))
    times = [time for time, cells in recursive.items() if time is not None and cells == len(model.states)]
    for time in times[: min(_MOST_FILLED, _MOST_MATRIX_ENTRIES // len(model.states) ** 2)]:
        yield _filled(numerals, recurrence, time)


def _recurrences(numerals: Numerals, steps: Sequence[Step]) -> list[Recurrence]:
    """Rules differ only at the ends of the sequence, so only the cells there are looked at."""
    columns: dict[str, dict[int | None, Step]] = {}
    for step in steps:
        if step.rule and not _takes_a_value_as_it_is(step):
            columns.setdefault(step.cell.table, {})[step.cell.time] = step
    found = {}
    for table in columns.values():
        ends = list(table.values())
        for cell, _, uses in dict.fromkeys(ends[:3] + ends[-1:]):
            # A backpointer is the same in log space, but its rule is not.
            if general := numerals.solution.general(cell._replace(log=uses[0].log) if uses else cell):
                named = general.cell._replace(log=cell.log)
                found[named] = Recurrence(named, simplified(numerals.solution.model, general.rule))
    return [each for each in found.values() if not _is_an_instance(each, found)]


def _is_an_instance(recurrence: Recurrence, others: Container[Cell]) -> bool:
    """Whether a rule for one time only repeats the recurrence, as that of α₁ does after a silent start."""
    cell = recurrence.cell
    is_recursive = any(each.table == cell.table for each in inputs(recurrence.rule))
    return is_recursive and cell.time not in (None, NOW) and cell._replace(time=NOW) in others


def _takes_a_value_as_it_is(step: Step) -> bool:
    """Whether a step only takes the log of a value, or enters it on the calculator."""
    return isinstance(step.rule, Op) and step.rule.args[0] in (step.cell.plain, step.cell._replace(calculator=None))


def _vectorised(rule: Formula, index: str, operand: Operand) -> m.Math | None:
    """A rule for all values of its free index at once, if it is made of products and one sum over a matrix."""
    match rule:
        case Cell() if free_indices(rule) == {index}:
            return operand(rule, [index])
        case Op("multiply", factors):
            parts = [_vectorised(each, index, operand) for each in factors]
            fenced = [
                m.parens(part) if isinstance(f, Op) else part for f, part in zip(factors, parts, strict=True) if part
            ]
            return m.joined("⊙", fenced) if all(parts) else None
        case Op("add", (Op("multiply", factors),), over=summed) if summed:
            matrices = [each for each in factors if free_indices(each) == {index, summed}]
            others = tuple(each for each in factors if each not in matrices)
            vector = _vectorised(Op("multiply", others), summed, operand)
            if vector and len(matrices) == 1 and isinstance(matrices[0], Cell):
                return m.row(operand(matrices[0], [index, summed]), m.parens(vector) if others[1:] else vector)
    return None


def _lettered(typesetter: Typesetter, cell: Cell, indices: Sequence[str]) -> m.Math:
    letter = m.Bold(typesetter.table(cell.table))
    if len(indices) == 2:
        return letter if list(cell.names) == list(indices) else m.sup(letter, "⊤")
    if len(cell.names) == 2:
        return m.sub(letter, *("⋅" if name in indices else typesetter.index(name) for name in cell.names))
    return letter if cell.time is None else m.sub(letter, time_index(cell.time))


def _filled(numerals: Numerals, recurrence: Recurrence, time: int) -> tree.Equation:
    vocabulary = numerals.key.vocabulary
    states = vocabulary.states.ordered
    setting = Setting(states, vocabulary.symbols.ordered, vocabulary.observations)
    column, fillings = recurrence.cell._replace(time=time), []

    def entry(cell: Cell, names: dict[str, str]) -> m.Math:
        fillings.append(Filling(numerals, column, setting.instance(cell, names, time)))
        return fillings[-1].shown

    def valued(cell: Cell, indices: Sequence[str]) -> m.Math:
        across = states if indices[1:] else states[:1]
        return m.Matrix([[entry(cell, dict(zip(indices, (j, k), strict=False))) for k in across] for j in states])

    links = []
    for formula in (recurrence.rule, recurrence.cell):
        form = _vectorised(formula, "j", valued)
        assert form
        links.append(tree.Step(form, "≈" if any(each.is_rounded for each in fillings) else "="))
    return tree.Equation(_lettered(numerals.typesetter, column, "j"), links)
