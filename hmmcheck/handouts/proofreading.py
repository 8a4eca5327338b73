"""A handout from start to finish: read its statements, judge their results, and check their working."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path

from hmmcheck.errors import Undefined
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.digits import approximate_text
from hmmcheck.formula.interval import Interval
from hmmcheck.formula.real import Exact, enclose
from hmmcheck.handouts.claims import check_claims, expected_text
from hmmcheck.handouts.corrections import Correction, corrected_number, corrected_tags
from hmmcheck.handouts.excerpt import Excerpt, Files
from hmmcheck.handouts.findings import Checked, Edit, Unchecked, Unread, Verification
from hmmcheck.handouts.links import Link
from hmmcheck.handouts.parts import assigned
from hmmcheck.handouts.passages import read_passages
from hmmcheck.handouts.steps import Step
from hmmcheck.handouts.subject import Statement, Subject
from hmmcheck.handouts.working import Mend, Working
from hmmcheck.judging.messages import TO_AUTHOR
from hmmcheck.models.ties import Ties
from hmmcheck.notation.printing import formula_text, label
from hmmcheck.problem.problem import Claim, qualified
from hmmcheck.solution.key import Keys

MAX_NEIGHBOURS = 200
"""In a larger table, the cell that some working belongs to is not looked for."""


def proofread(keys: Keys, handout: Path) -> Verification:
    files = Files()
    passages, unread = read_passages(files, handout)
    readers = [_Proofreader(Subject(part, key), files, unread) for part, key in keys.items()]
    statements: dict[Subject, list[Statement]] = {reader.subject: [] for reader in readers}
    for subject, reading in assigned(passages, list(statements)):
        statements[subject] += [each for each in reading if isinstance(each, Statement)]
        unread += [each for each in reading if isinstance(each, Unread)]
    claims = [claim for reader in readers for claim in reader.check(statements[reader.subject])]
    order = {str(file.path): at for at, file in enumerate(files)}
    claims.sort(key=lambda claim: (order[claim.file], claim.line, claim.column))
    unread.sort(key=lambda each: each.text.start)
    unchecked = dict.fromkeys(Unchecked(*files.place(text.start), str(text)[:200], reason) for text, reason in unread)
    return Verification(tuple(claims), tuple(unchecked), keys.cross_check(), sum(reader.steps for reader in readers))


class _Proofreader:
    """Checks what a handout states about one problem."""

    def __init__(self, subject: Subject, files: Files, unread: list[Unread]) -> None:
        self.subject, self.solution, self.files, self.unread = subject, subject.solution, files, unread
        self.steps = 0
        self._has_faults = False
        self._printed: dict[Cell, Interval] = {}
        self._step = cache(lambda cell: Step(subject, cell, self._printed))
        self._flagged: set[tuple[int, str]] = set()

    def check(self, statements: list[Statement]) -> Iterator[Checked]:
        statements = [each for each in statements if self._is_settled(each)]
        results = [(at, each.cell, link) for at, each in enumerate(statements) if each.cell for link in _results(each)]
        claims = [
            Claim(self.files.place(link.text.start).line, cell, self.subject.answer(cell, link))
            for _, cell, link in results
        ]
        for _, cell, answer in reversed(claims):
            if answer.numbers:
                self._printed[cell] = enclose(answer.numbers[0].value)
        judged: dict[int, list[Checked]] = {}
        for (at, cell, link), claim in zip(
            results, check_claims(self.subject.part, self.solution, claims, ""), strict=True
        ):
            judged.setdefault(at, []).append(
                self._located(claim, link.text, None if claim.holds else self._correction(cell, link))
            )
        self._has_faults = not all(claim.holds for each in judged.values() for claim in each)
        for at, statement in enumerate(statements):
            yield from self._with_working(statement, judged.get(at, []))

    def _is_settled(self, statement: Statement) -> bool:
        """Whether a statement can be judged. One that is in doubt can only be passed."""
        cell, links, doubt = statement
        if doubt and not (
            self.subject.is_right(cell, links[-1])
            if cell
            else all(each.gives_result() for each in self._workings(statement))
        ):
            self.unread.append(Unread(links[-1].text, doubt))
            return False
        return True

    def _workings(self, statement: Statement, holds: bool = True) -> list[Working]:
        cell, links, _ = statement
        steps = [link for link in links if link.formula and not link.literal] if cell else links[:-1]
        workings = (Working(link, links[-1], self._step(cell), holds) for link in steps)
        return [each for each in workings if each.value]

    def _with_working(self, statement: Statement, results: list[Checked]) -> list[Checked]:
        """A statement's results, the last first, and the slips in its working."""
        holds = not results or results[0].holds
        workings = self._workings(statement, holds)
        self.steps += len(workings)
        if not statement.cell:
            return self._arithmetic(statement.links[-1], workings)
        if results and results[0].verdict == "wrong" and (other := self._other_cell(statement.cell, workings)):
            return [self._mislabelled(each, other) for each in results]
        if results and self._has_faults:
            copies = [edit for each in workings for mend in each.carried for edit in self._edits(self._mended(mend))]
            results[0] = results[0]._replace(edits=(*results[0].edits, *copies))
        for working in workings:
            is_judged = working.link is statement.links[-1] and working.link.is_numeric
            if (slip := working.slip()) and (slip.mend or holds or not is_judged):
                results += self._fault(statement.cell, working, slip.mend)
        return results

    def _other_cell(self, cell: Cell, workings: list[Working]) -> Cell | None:
        """Another cell of the table, if the working is that cell's from start to finish."""
        whole = self.subject.vocabulary.whole(cell.table)
        numeric = [each for each in workings if each.link.is_numeric]
        if not numeric or not cell.time or whole.size > MAX_NEIGHBOURS or any(each.gives_key() for each in numeric):
            return None
        for other in (cell._replace(time=each.time, names=each.names) for each in whole.cells):
            working = Working(numeric[0].link, numeric[0].result, self._step(other))
            if working.spells_out_its_step() and working.gives_result():
                return other
        return None

    def _mislabelled(self, claim: Checked, other: Cell) -> Checked:
        name = label(other, self.subject.vocabulary)
        message = f"The working and the result are those of {name}, so the label is the likely fault."
        return claim._replace(mistakes=("other-cell",), message=message, correction="", edits=())

    def _fault(self, cell: Cell, working: Working, mend: Mend | None) -> list[Checked]:
        vocabulary, correction = self.subject.vocabulary, Correction()
        text, written = (
            (mend.operand.parts[0], str(mend.operand)) if mend else (working.link.text, str(working.link.text))
        )
        if (text.start, written) in self._flagged:  # one entry of a vector goes into every entry of a product
            return []
        self._flagged.add((text.start, written))
        name = label(cell, vocabulary)
        if mend:
            right, wrong = mend.right.formula, mend.operand.formula
            expected, meant = expected_text(self.solution.evaluate(right), vocabulary), formula_text(right, vocabulary)
            if isinstance(wrong, Cell):
                message = f"The working for {name} has {label(wrong, vocabulary)} where it needs {meant}."
            else:
                correction = self._mended(mend)
                message = f"The working for {name} has {written} for {meant}, which is {correction.text or expected}."
        elif working.gives_key():
            expected = ", ".join(_shown(part.key) for part in working.step.candidates[0])
            message = f"These are not the candidates for {name}, which come to {expected}."
        else:
            expected = expected_text(self.solution.number(cell), vocabulary)
            message = f"This step comes to {_shown(working.value)}, but {name} is {_shown(working.step.key)}."
        claim = Checked("", 0, 0, qualified(self.subject.part, cell), written, "wrong", expected, (), message)
        return [self._located(claim, text, correction)]

    def _arithmetic(self, result: Link, workings: list[Working]) -> list[Checked]:
        """A chain about no one cell. If it is only numbers, it is reported only when it is wrong."""
        failing = [each for each in workings if not each.gives_result()]
        named = [each for each in workings if not each.link.is_numeric]
        if not (failing or named) or self.subject.point:
            return []
        first = (named or workings)[0]
        value = self.solution.evaluate(first.formula)
        claim = Checked(
            "", 0, 0, str(first.link.text), str(result.text), "wrong", expected_text(value, self.subject.vocabulary)
        )
        if not failing:
            is_exact = result.formula and self.solution.evaluate(result.formula) == value
            return [self._located(claim._replace(verdict="exact" if is_exact else "rounded"), result.text)]
        if len(failing) < len(workings):
            step = failing[0].link.text
            message = f"This step comes to {_shown(failing[0].value)}, and the others to {result.text}."
            return [self._located(claim._replace(written=str(step), message=message), step)]
        correction = corrected_number(result.literal, value) if result.literal and named else None
        message = f"It is printed as {result.text}, but {first.link.text} comes to {_shown(first.value)}."
        return [self._located(claim._replace(message=message), result.text, correction)]

    def _correction(self, cell: Cell, link: Link) -> Correction | None:
        with suppress(Undefined):
            key, written = self.solution.value(cell), self.subject.answer(cell, link).choices
            if isinstance(key, Ties) and len(written) == 1:
                right = max(
                    islice(key, 100), key=lambda tags: sum(a == b for a, b in zip(tags, written[0], strict=False))
                )
                return corrected_tags(link.text, written[0], right, self.subject.vocabulary.states)
            if isinstance(key, Exact) and link.literal:
                return corrected_number(link.literal, key)
        return None

    def _mended(self, mend: Mend) -> Correction:
        value = self.solution.evaluate(mend.right.formula)
        return corrected_number(mend.operand, value) if isinstance(value, Exact) else Correction()

    def _located(self, claim: Checked, text: Excerpt, correction: Correction | None = None) -> Checked:
        file, line, column = self.files.place(text.start)
        correction = correction or Correction()
        if correction.text:  # which is shown beside what is printed
            claim = claim._replace(message=claim.message.replace(f"{TO_AUTHOR.wrote} {claim.written}, and the", "The"))
        return claim._replace(
            file=file, line=line, column=column, correction=correction.text, edits=self._edits(correction)
        )

    def _edits(self, correction: Correction) -> tuple[Edit, ...]:
        """None, unless all that must change is typed in place. A macro's body may serve other places too."""
        edits = []
        for old, new in correction.changes:
            first, last = old.origins[0], old.origins[-1]
            if old.text == new:
                continue
            if min(old.origins) < 0:
                return ()
            file, (name, line, column) = self.files.holding(first), self.files.place(first)
            before = file.text[first - file.start - column + 1 : first - file.start]
            is_bare_argument = len(new) > 1 and re.search(r"frac\s*(?:\d|\{[^{}]*\})?\s*$", before)
            typed = file.text[first - file.start : last - file.start + 1]
            edits.append(Edit(name, line, before, typed, f"{{{new}}}" if is_bare_argument else new))
        return tuple(edits)


def _results(statement: Statement) -> list[Link]:
    """The last link, unless it is in symbols, and then any other that is a lone number."""
    *earlier, last = statement.links
    return [last] * (last.is_numeric or last.formula is None) + [link for link in earlier if link.literal]


def _shown(value: Interval | None) -> str:
    return (
        approximate_text(Fraction(value[1]), 4) if value and value[1].is_finite() and value[0].is_finite() else "-inf"
    )
