"""Points that a person has set, from a table of student, cell, points and reason. It is only ever read."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from hmmcheck.classroom.graders import Graders
from hmmcheck.classroom.results import Student, points_text, total
from hmmcheck.classroom.roster import Roster, as_a_number
from hmmcheck.classroom.spreadsheet import Row, read_spreadsheet
from hmmcheck.errors import HmmcheckError, suggestion

WHOLE_SCORE = "*"


class Overrides:
    def __init__(self, path: Path) -> None:
        self._sheet = sheet = read_spreadsheet(path, "student")
        cell, points = sheet.column("cell", "quantity", "question"), sheet.column("points", "score")
        if cell is None or points is None:
            raise HmmcheckError(f"{path}: needs the headings student, cell, points and reason.")
        self._cell, self._points, self._reason = cell, points, sheet.column("reason")
        self._origin = sheet.column("origin")
        # In a copy of review.csv, a row with no points is one that is not settled yet.
        self._rows = [row for row in sheet.rows if row.cells[points] or row.fault or sheet.column("concern") is None]

    def applied(self, students: Sequence[Student], absent: Sequence[Student], graders: Graders) -> list[Student]:
        """The students with their new points, and any who were absent and now have a score. All faults are listed."""
        everyone = {str(at): student for at, student in enumerate([*students, *absent])}
        roster = Roster({at: [student.id, *student.identity.aliases] for at, student in everyone.items()})
        exactly = {student.id: [at] for at, student in everyone.items() if student.origin}
        # Saving a copy of review.csv drops an id's zeros, but its row still says whose file it is about.
        by_origin = {(as_a_number(student.id), student.origin): [at] for at, student in everyone.items()}
        named = cache(lambda reader, name: reader.named(name))
        settled: dict[str, dict[str, int]] = defaultdict(dict)
        faults = []
        for row in self._rows:
            try:
                copied = None if self._origin is None else by_origin.get((row.id, row.cells[self._origin]))
                at = _only(row, copied or exactly.get(row.id) or roster.find(row.id), roster)
                student, cell = everyone[at], row.cells[self._cell]
                reader = graders.of(student).reader
                cells = [cell] if cell == WHOLE_SCORE else named(reader, cell)
                if not cells:
                    fix = suggestion(cell, reader.asked) or "Name a cell as the results do."
                    raise HmmcheckError(f"{cell!r} is not asked. {fix} The whole score is {WHOLE_SCORE}.")
                if again := next((name for name in cells if name in settled[at]), None):
                    raise HmmcheckError(f"Line {settled[at][again]} already sets {again} for {student.id}. Keep one.")
                settled[at] |= dict.fromkeys(cells, row.line)
                everyone[at] = self._overridden(student, cells, row)
            except HmmcheckError as fault:
                faults.append(f"{self._sheet.name}:{row.line}: {fault}")
        if faults:
            raise HmmcheckError("\n".join(faults))
        return [student for student in everyone.values() if student.origin or student.score is not None]

    def _overridden(self, student: Student, cells: list[str], row: Row) -> Student:
        typed, reason = row.cells[self._points], "" if self._reason is None else row.cells[self._reason]
        if cells == [WHOLE_SCORE]:
            return student._replace(score=_points(typed, student.max_score), message="", override=reason)
        if student.score is None:
            why = "is under review" if student.origin else "handed in nothing"
            raise HmmcheckError(
                f"{student.id} {why}, so has no cells to mark. Set the whole score, with {WHOLE_SCORE}."
            )
        most = sum((mark.max_points for mark in student.answers if mark.quantity in cells), Fraction(0))
        share = _points(typed, most) / (most or 1)
        marks = tuple(
            mark._replace(
                verdict="marked" if mark.verdict == "unmarked" else mark.verdict,
                points=share * mark.max_points,
                message="" if mark.verdict == "unmarked" else mark.message,
                override=reason,
            )
            if mark.quantity in cells
            else mark
            for mark in student.answers
        )
        return student._replace(answers=marks, score=total(marks) if student.override is None else student.score)


def _only(row: Row, found: list[str], roster: Roster) -> str:
    if row.fault:
        raise HmmcheckError(row.fault)
    if len(found) > 1:
        raise HmmcheckError(f"More than one student goes by {row.id}. Use the id that the results give.")
    if not found:
        raise HmmcheckError(f"There is no student {row.id!r} in this class.{roster.hint(row.id)}")
    return found[0]


def _points(typed: str, most: Fraction) -> Fraction:
    """From 0 to the most that can be earned, which may be given as it is printed: 0.67 for 2/3."""
    allowed = f"Give a number from 0 to {points_text(most)}."
    found = re.fullmatch(r"([0-9]{0,9}[.,]?[0-9]{1,20})(?: ?/ ?([1-9][0-9]{0,8}))?", typed)
    if not found:
        raise HmmcheckError(f"{typed!r} can't be the points. {allowed}")
    points, divisor = Fraction(found[1].replace(",", ".")), int(found[2] or 1)
    if divisor == most != 1:
        raise HmmcheckError(f"{typed} could be a fraction of a point, or {found[1]} out of {divisor}. {allowed}")
    if points and typed.replace(",", ".") in (points_text(most), points_text(most, 4)):
        return most
    if points / divisor > most:
        raise HmmcheckError(f"{typed} is more than can be earned. {allowed}")
    return points / divisor
