"""Worked solutions: for each question its working, its answer and any figure."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from hmmcheck.documents import tree
from hmmcheck.formula.cell import Cell
from hmmcheck.notation.vocabulary import Quantity
from hmmcheck.problem.problem import OpenQuestion, Question
from hmmcheck.sheets import figures
from hmmcheck.sheets.answers import answer
from hmmcheck.sheets.glossary import listed
from hmmcheck.sheets.numerals import Numerals
from hmmcheck.sheets.plan import Plan, is_printed, training_of
from hmmcheck.sheets.statement import statement
from hmmcheck.sheets.working import Working

_VITERBI = ("omega", "backpointer", "path_probability")
_ANSWER = tree.Paragraph(tree.Strong("Answer:"))


class Solutions:
    def __init__(self, numerals: Numerals, numbers: Mapping[Question | OpenQuestion, int]) -> None:
        self.numerals, self.key, self.numbers = numerals, numerals.key, numbers
        self.plan = Plan(self.key)

    def statement(self) -> Iterator[tree.Block]:
        return statement(self.numerals)

    def answer(self, question: Question) -> Iterator[tree.Block]:
        quantity = question.quantity
        earlier = {self.numbers[self.plan.first_needed[cell]] for cell in quantity.cells} - {self.numbers[question]}
        if earlier and self.key.problem.model.given(quantity.cells[0]) is None:
            some = "Some of this is" if self.plan.working[question] else "This is"
            questions = [f"question{'s' * (len(earlier) > 1)} ", listed(map(str, sorted(earlier)))]
            yield tree.Paragraph([f"{some} worked out under ", questions, "."])
        if quantity.pattern.rule and quantity.pattern.log:
            yield from self._plain_rule(quantity.pattern)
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

    def _plain_rule(self, cell: Cell) -> Iterator[tree.Block]:
        yield tree.Paragraph(
            "Take the log of the plain rule. A product becomes a sum of logs, a max stays a max, "
            "and each term of a sum is written as a power:"
        )
        yield tree.Equation(self.numerals.asked_name(cell.plain), self.numerals.links(cell.plain, None))

    def _figures(self, question: Question) -> Iterator[tree.Block]:
        training = training_of(self.key.problem.model)
        if training and is_printed(training) and question == self._question_that_completes("initial", "transition"):
            yield from filter(None, [figures.state_diagram(self.numerals)])
        if table := self._table_on_trellis(question):
            too_large = tree.Paragraph("The trellis is too large to draw legibly, so the tables stand in for it.")
            yield figures.trellis(self.numerals, table) or too_large

    def _question_that_completes(self, *tables: str) -> Question | None:
        needs = [
            self.plan.first_needed.get(cell) for table in tables for cell in self.key.vocabulary.whole(table).cells
        ]
        return max(filter(None, needs), key=self.numbers.__getitem__) if all(needs) else None

    def _table_on_trellis(self, question: Question) -> Quantity | None:
        """The whole forward table where it is asked, and Viterbi's at each best path or else where it is last used."""
        vocabulary, pattern = self.key.vocabulary, question.quantity.pattern
        if pattern.table == "alpha" and question.quantity.shape == vocabulary.whole("alpha").shape:
            return None if pattern.calculator else question.quantity
        asked = {cell: each for cell, each in self.key.asked.items() if not (cell.calculator or cell.rule)}
        on_viterbi = [each for cell, each in asked.items() if cell.table in _VITERBI]
        drawn = [each for cell, each in asked.items() if cell.table == "path"] or on_viterbi[-1:]
        if question not in drawn or "omega" not in vocabulary.named:
            return None
        log = next((cell.log for cell in asked if cell.table == "omega"), "")
        whole = vocabulary.whole("omega")
        return whole._replace(pattern=whole.pattern._replace(known=pattern.known, log=log))
