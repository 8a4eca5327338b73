"""A quantity's values as the answer to a question: exact, and as decimals at the asked precision."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from hmmcheck.documents import maths as m
from hmmcheck.documents import tree
from hmmcheck.documents.measure import width
from hmmcheck.errors import Undefined
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.digits import approximate_text, ending_decimal
from hmmcheck.formula.real import Exact
from hmmcheck.models.ties import Cases, Ties
from hmmcheck.notation.vocabulary import Quantity
from hmmcheck.sheets.figures import best_paths
from hmmcheck.sheets.grids import grid
from hmmcheck.sheets.numerals import IN_TABLE, MAX_TIES_SHOWN, Numerals

MAX_EXACT_EMS = 2000
"""How much exact value is listed under a table of decimals: about a page, unless exact answers are asked for."""


def answer(numerals: Numerals, quantity: Quantity) -> Iterator[tree.Block]:
    cells = quantity.cells
    if len(cells) == 1:
        yield tree.Equation(numerals.asked_name(cells[0]), numerals.links(cells[0], None))
        yield from [_elsewhere()] * _is_too_long(numerals, cells[0], None)
    else:
        yield from table(numerals, cells)
        yield from _long_exact_values(numerals, cells)
    if quantity.pattern.calculator:
        yield tree.Paragraph("With no digits cut off:")
        yield from answer(numerals, quantity._replace(pattern=quantity.pattern._replace(calculator=None)))
    yield from _ties(numerals, cells)
    yield from _cases(numerals, cells[0])


def table(numerals: Numerals, cells: Sequence[Cell]) -> Iterator[tree.Block]:
    """Values of one table. In Viterbi's, the nodes of the best paths are boxed."""
    paths = best_paths(numerals.solution, cells[-1].known) if cells[0].table == "omega" else []
    order = getattr(numerals.solution.model, "order", 1)
    on_path = {(t, path[max(0, t - order) : t]) for path in paths for t in range(1, len(path) + 1)}
    marked = {cell for cell in cells if (cell.time, cell.names) in on_path and not cell.calculator}
    caption = f"Boxed values lie on {'the' if len(paths) == 1 else 'a'} best path." * bool(marked)
    yield grid(numerals.typesetter, cells, lambda cell: tree.Cell(numerals.entry(cell), cell in marked), caption)


def _long_exact_values(numerals: Numerals, cells: Sequence[Cell]) -> Iterator[tree.Block]:
    question = numerals.key.asked.get(cells[0])
    room = float("inf") if question and question.exact else MAX_EXACT_EMS
    equations = []
    for cell in cells:
        if _is_too_long(numerals, cell, IN_TABLE):
            exact = numerals.exact(numerals.solution.number(cell))
            if not exact or (room := room - width(exact)) < 0:
                yield _elsewhere()
                return
            equations.append(tree.equation(numerals.typesetter.name(cell), exact))
    if equations:
        yield tree.Paragraph("The exact values that are too long for the table:")
        yield from equations


def _is_too_long(numerals: Numerals, cell: Cell, room: float | None) -> bool:
    value = numerals.solution.value(cell)
    return isinstance(value, Exact) and not cell.calculator and not numerals.exact(value, room)


def _elsewhere() -> tree.Paragraph:
    return tree.Paragraph(["Exact values this long are left out. ", tree.Code("hmmcheck solve"), " prints them."])


def _ties(numerals: Numerals, cells: Sequence[Cell]) -> Iterator[tree.Block]:
    choices = [value for value in map(numerals.solution.value, cells) if isinstance(value, Ties)]
    if any(each.moot for each in choices):
        yield tree.Paragraph(["Where it says ", tree.Emphasis("any"), ", no path gets there, so any state is right."])
    most = max((each.count for each in choices if not each.moot), default=1)
    if most > 1 and numerals.key.vocabulary.holds(cells[0]) == "path":
        about = "" if ending_decimal(Fraction(most)) else "About "
        shown = f" The first {MAX_TIES_SHOWN} are shown." * (most > MAX_TIES_SHOWN)
        count = m.number(approximate_text(Fraction(most)))
        yield tree.Paragraph([about, count, f" paths tie exactly, and each of them is right.{shown}"])
    elif most > 1:
        yield tree.Paragraph("Where states tie exactly, each of them is right.")


def _cases(numerals: Numerals, cell: Cell) -> Iterator[tree.Block]:
    """Which path a best probability belongs to, where that depends on an unknown."""
    path = Cell("path", known=cell.known)
    if cell.table == "path_probability" and not cell.rule and len(numerals.key.vocabulary.unknowns) == 1:
        with suppress(Undefined):
            if isinstance(numerals.solution.value(path), Cases):
                yield tree.Equation(numerals.typesetter.name(path), numerals.links(path, None))
