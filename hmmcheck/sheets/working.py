"""The working for one question: a passage for each table on the way, with its general rule and then its cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hmmcheck.documents import maths as m
from hmmcheck.documents import tree
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.tree import Formula, leaves
from hmmcheck.models.ties import Ties, Walk
from hmmcheck.notation.vocabulary import Quantity
from hmmcheck.sheets import recurrences
from hmmcheck.sheets.answers import table
from hmmcheck.sheets.equations import equation, matrix_equation, without_zeros
from hmmcheck.sheets.glossary import counted, described, term, title
from hmmcheck.sheets.numerals import Numerals
from hmmcheck.sheets.plan import MAX_WHOLE_ESTIMATE, estimate_of
from hmmcheck.sheets.typesetting import node
from hmmcheck.solution.steps import Step

MAX_WORKED_NUMBERS = 330
"""A passage whose rules hold more numbers than this, about two pages, is only begun and then tabulated."""
MAX_TABULATED = 600
"""Cells in a table of working. The middle of a longer one is left out."""

_SAMPLED_TIMES, _SAMPLED_NUMBERS = 3, 45
_MOST_NAMED = 24  # cells in a rule that is printed with their names
_MOST_STACKED = 8  # choices of a path that get a line each


def working(numerals: Numerals, steps: Sequence[Step], asked: Quantity) -> Iterator[tree.Block]:
    model = numerals.solution.model
    passages: dict[tuple[str, str, int], list[Step]] = {}
    for step in sorted(steps, key=lambda step: (model.rank(step.cell)[0], step.cell.calculator or 0, step.cell.log)):
        cell = step.cell
        topic = estimate_of(model, cell) or cell.table.replace("predicted", "filtered")  # those two take turns
        passages.setdefault((topic, cell.log, cell.calculator or 0), []).append(step)
    for passage in passages.values():
        passage.sort(key=lambda step: model.rank(step.cell))
        if topic_learnt := estimate_of(model, passage[0].cell):
            yield from _estimation(numerals, topic_learnt, passage, asked)
        else:
            yield from _passage(numerals, passage, asked)


def _estimation(numerals: Numerals, learnt: str, steps: list[Step], asked: Quantity) -> Iterator[tree.Block]:
    """Counts, pseudocounts, totals and probabilities, each as a whole matrix where that is small."""
    model, vocabulary = numerals.solution.model, numerals.key.vocabulary
    stages = _by_table(steps)
    counts = [described(numerals.typesetter, model, each[0].cell) for each in stages if not each[0].rule]
    yield tree.Paragraph([tree.Strong(f"{term(model, learnt).title}."), *([" Here ", each, "."] for each in counts)])
    yield from recurrences.general_rules(numerals, steps)
    yield tree.Paragraph("From the training data:")
    for stage in stages:
        whole = vocabulary.whole(stage[0].cell.table)
        if 1 < len(stage) == whole.size <= MAX_WHOLE_ESTIMATE:
            yield matrix_equation(numerals, whole, {step.cell: step.rule for step in stage})
        else:
            yield from _cells(numerals, stage, asked)


def _passage(numerals: Numerals, steps: list[Step], asked: Quantity) -> Iterator[tree.Block]:
    model, typesetter, last = numerals.solution.model, numerals.typesetter, steps[-1].cell
    tables = [each[0].cell for each in _by_table(steps) if each[0].cell.table != asked.pattern.table]
    meanings = [[" Here ", described(typesetter, model, cell), "."] for cell in tables]
    general = list(recurrences.general_rules(numerals, steps))
    lead: list[tree.Text] = [tree.Strong(f"{title(model, last)}."), meanings]
    if walk := model.walk(last):
        yield from _choices(numerals, last, walk, lead)
        return
    yield tree.Paragraph([lead, *_remarks(last), " The rule is:" * bool(general)])
    yield from general
    yield from [tree.Paragraph("With the numbers filled in:")] * bool(general)
    yield from _cells(numerals, steps, asked, with_names=not general)
    yield from recurrences.matrix_form(numerals, steps)


def _remarks(cell: Cell) -> Iterator[tree.Text]:
    if cell.known:
        yield " Just after a known tag, that tag is the only state to come from."
    if cell.calculator:
        yield [" ", m.Function("cut"), f" drops every digit after decimal place {cell.calculator}."]
    elif cell.log and cell.table in ("alpha", "beta"):
        yield " Each log of a sum is shifted by its largest term, so that nothing underflows."
    if cell.table in ("omega", "backpointer"):
        yield " The winning term is boxed."


def _cells(numerals: Numerals, steps: list[Step], asked: Quantity, with_names: bool = False) -> Iterator[tree.Block]:
    """An equation for each step; or, if that would run on for pages, for the first few and then a table."""
    solution = numerals.solution
    rules = dict(_to_work(numerals, steps))
    named = next((cell for cell, rule in rules.items() if with_names and rule and _size(rule) <= _MOST_NAMED), None)
    for cell, rule in rules.items():
        value = solution.value(cell)
        if rule and not (isinstance(value, Ties) and value.moot) and _size(rule) <= MAX_WORKED_NUMBERS:
            yield equation(numerals, cell, rule, cell == named)
        else:
            yield tree.Equation(numerals.typesetter.name(cell), numerals.links(cell, None)[-1:])
    if any(step.cell in rules and rules[step.cell] != step.rule for step in steps):
        yield tree.Paragraph("Terms that no path passes through are left out.")
    if left := len(steps) - len(rules):
        others = f"That leaves {counted(left, 'cell')}, too many to write out. They follow the same rule"
        untold = [each for each in _by_table(steps) if not _is_in_answer(numerals, each, asked)]
        yield tree.Paragraph(f"{others}, and are tabulated below." if untold else f"{others}.")
        for each in untold:
            yield from _tabulated(numerals, [step.cell for step in each])


def _to_work(numerals: Numerals, steps: list[Step]) -> Iterable[tuple[Cell, Formula | None]]:
    def within(some: Iterable[Step], numbers: int) -> Iterator[tuple[Cell, Formula | None]]:
        for cell, rule, _ in some:
            if numbers <= 0:
                return
            rule = rule and without_zeros(numerals, cell, rule)
            numbers -= 3 + _size(rule)  # a line costs something, however little is on it
            yield cell, rule

    if len(whole := list(within(steps, MAX_WORKED_NUMBERS))) == len(steps):
        return whole
    columns = [list(column) for _, column in groupby(steps, lambda step: step.cell.time)]
    return [each for column in columns[:_SAMPLED_TIMES] for each in within(column, _SAMPLED_NUMBERS)]


def _is_in_answer(numerals: Numerals, steps: list[Step], asked: Quantity) -> bool:
    """Whether the question's answer will show these cells: as its own, or as the choices along a path."""
    is_choice = numerals.key.vocabulary.holds(steps[0].cell) == "state" and asked.table.holds == "path"
    return is_choice or {step.cell for step in steps} <= set(asked.cells)


def _tabulated(numerals: Numerals, cells: list[Cell]) -> Iterator[tree.Block]:
    cells = sorted(cells, key=lambda cell: cell.time or 0)
    if len(cells) > MAX_TABULATED:
        rows = [list(row) for _, row in groupby(cells, lambda cell: (cell.time, cell.names[:-1]))]
        kept = max(1, len(rows) * MAX_TABULATED // len(cells) // 4)
        yield tree.Paragraph(f"Of the table's {counted(len(rows), 'row')}, these are the first and last {kept}.")
        cells = [cell for row in (*rows[:kept], *rows[-kept:]) for cell in row]
    yield from table(numerals, cells)


def _choices(numerals: Numerals, cell: Cell, walk: Walk, lead: list[tree.Text]) -> Iterator[tree.Block]:
    """How a path is read off, a choice at a time: for Viterbi, the backtrace."""
    typesetter, ties = numerals.typesetter, numerals.solution.ties(cell)
    direction = "from the end back to the start" if walk.times.step < 0 else "from the start to the end"
    forks = " Where there is a tie, this takes the first state; any other gives another best path." * (ties.count > 1)
    yield tree.Paragraph([lead, f" Read off the choices, {direction}.{forks}"])
    chains = []
    for time, (choice, tags) in zip(walk.times, walk.links(next(iter(ties))), strict=True):
        chosen = m.sub(m.Accent(m.symbol("y")), time if len(tags) == 1 else m.row(time + 1 - len(tags), ":", time))
        is_tied = not isinstance(best := numerals.solution.value(choice), Ties) or len(best.options) > 1
        links = (
            [node(tags), tree.Step(typesetter.name(choice), "∈")] if is_tied else [typesetter.name(choice), node(tags)]
        )
        chains.append(tree.equation(chosen, *links))
    if len(chains) <= _MOST_STACKED:
        yield from chains
    else:
        inline = [m.row(each.left, *(x for link in each.steps for x in (link.relation, link.value))) for each in chains]
        rest = " and so on." if len(inline) > MAX_TABULATED else "."
        yield tree.Paragraph([[part for each in inline[:MAX_TABULATED] for part in (";\u2002", each)][1:], rest])


def _by_table(steps: Iterable[Step]) -> list[list[Step]]:
    tables: dict[str, list[Step]] = {}
    for step in steps:
        tables.setdefault(step.cell.table, []).append(step)
    return list(tables.values())


def _size(rule: Formula | None) -> int:
    return sum(1 for _ in leaves(rule)) if rule else 0
