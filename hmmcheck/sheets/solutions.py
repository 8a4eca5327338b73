"""Worked solutions: for each question its working, its answer and any figure."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress

from hmmcheck.documents import tree
from hmmcheck.errors import Undefined
from hmmcheck.notation.vocabulary import Quantity
from hmmcheck.problem.problem import OpenQuestion, Question
from hmmcheck.sheets import figures
from hmmcheck.sheets.answers import answer
from hmmcheck.sheets.glossary import listed
from hmmcheck.sheets.numerals import Numerals
from hmmcheck.sheets.plan import Plan, is_printed, training_of
from hmmcheck.sheets.recurrences import derivation
from hmmcheck.sheets.statement import statement
from hmmcheck.sheets.values import brief_table
from hmmcheck.sheets.working import Working

_MOST_UNTABULATED = 24  # the working of a larger table has already fallen back to tabulating it
_ANSWER = tree.Paragraph(tree.Strong("Answer:"))


class Solutions:
    def __init__(self, numerals: Numerals, numbers: Mapping[Question | OpenQuestion, int]) -> None:
        self.numerals, self.key, self.numbers = numerals, numerals.key, numbers
        self.plan = Plan(self.key)

    def statement(self) -> Iterator[tree.Block]:
        return statement(self.numerals)

    def answer(self, question: Question) -> Iterator[tree.Block]:
        quantity = question.quantity
        yield from self._references(question)
        if quantity.pattern.rule:
            yield from derivation(self.numerals, quantity.pattern)
        yield from Working(self.numerals, quantity).blocks(self.plan.working[question])
        accepted = [[self.numerals.typesetter.name(cell), ": ", tree.Code(each.text)] for cell, each in question.accept]
        also = [tree.Paragraph(["Also accepted for ", each, "."]) for each in accepted]
        yield tree.Note([_ANSWER, *answer(self.numerals, quantity), *also], "good")
        yield from self._figures(question)

    def open_answer(self, question: OpenQuestion, choices: dict[str, tree.Text]) -> Iterator[tree.Block]:
        if not choices:
            yield tree.Note([tree.Paragraph("This question is marked by a person.")])
            return
        yield tree.bullets(*choices.values())
        right = [part for label in question.answers for part in (" or ", choices[label])][1:]
        yield tree.Note([_ANSWER, tree.Paragraph(right)], "good")

    def _references(self, question: Question) -> Iterator[tree.Block]:
        """Where the working is, if earlier questions needed some of the same cells."""
        firsts = {self.plan.first_needed[cell] for cell in question.quantity.cells if cell in self.plan.worked}
        if earlier := sorted(self.numbers[each] for each in firsts - {question}):
            some = "Some of this is" if question in firsts else "This is"
            yield tree.Paragraph(
                [f"{some} worked out under question{'s' * (len(earlier) > 1)} ", listed(map(str, earlier)), "."]
            )

    def _figures(self, question: Question) -> Iterator[tree.Block]:
        training = training_of(self.key.problem.model)
        if training and is_printed(training) and question == self._question_that_completes("initial", "transition"):
            yield from filter(None, [figures.state_diagram(self.numerals)])
        if table := self._table_on_trellis(question):
            with suppress(Undefined):  # a cell that no question needs may have a formula too large to work out
                yield from self._trellis(table)

    def _trellis(self, table: Quantity) -> Iterator[tree.Block]:
        if figure := figures.trellis(self.numerals, table):
            yield figure
            return
        yield tree.Paragraph("The trellis is too large to draw legibly, so the table of its values stands in for it.")
        is_asked = all(cell in self.key.asked for cell in table.cells)
        if not is_asked and table.size <= _MOST_UNTABULATED:
            yield brief_table(self.numerals, table.cells)

    def _question_that_completes(self, *tables: str) -> Question | None:
        needs = [
            self.plan.first_needed.get(cell) for table in tables for cell in self.key.vocabulary.whole(table).cells
        ]
        return max(filter(None, needs), key=self.numbers.__getitem__) if all(needs) else None

    def _table_on_trellis(self, question: Question) -> Quantity | None:
        """The whole forward table where it is asked, and Viterbi's at each best path or else where it is last used."""
        quantity, asked = question.quantity, self.key.asked
        viterbi = [cell for cell in asked if cell.table in figures.VITERBI and not (cell.calculator or cell.rule)]
        drawn = [asked[cell] for cell in [cell for cell in viterbi if cell.table == "path"] or viterbi[-1:]]
        is_forward = quantity.pattern.table == "alpha" and len(quantity.shape) == 2
        return figures.on_trellis(self.numerals, quantity.pattern) if is_forward or question in drawn else None
