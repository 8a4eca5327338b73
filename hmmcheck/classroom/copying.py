"""Noticing a sheet that fits a classmate's key and not its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from hmmcheck.classroom.grader import Grader
from hmmcheck.classroom.results import Mark, Student, points_text, total
from hmmcheck.classroom.submission import Submission
from hmmcheck.errors import Undefined
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.precision import Precision, half_unit
from hmmcheck.formula.real import Exact, enclose
from hmmcheck.judging.judgement import ACCEPTED
from hmmcheck.notation.answers import Numeric
from hmmcheck.problem.problem import qualified
from hmmcheck.solution.key import Keys

KeyRecord = Mapping[str, float]
"""A key's numbers by name. It is plain data, so a class's records can be stored rather than solved again."""

_ENOUGH = 3
"""Fewer answers than this can fit some classmate's key by chance, unless the problem asks no more."""


class _Written(NamedTuple):
    name: str
    low: float
    high: float
    is_right: bool


def key_record(keys: Keys) -> dict[str, float]:
    values = {qualified(part, cell): key.solution.value(cell) for part, key in keys.items() for cell in key.asked}
    return {name: near for name, value in values.items() if (near := _float(value)) is not None}


def checked_for_copying(
    student: Student, work: Sequence[Submission], grader: Grader, classmates: Callable[[], Mapping[str, KeyRecord]]
) -> Student:
    """A graded student, put under review if most of what they wrote for some problem is a classmate's key instead."""
    missed = {mark.quantity for mark in student.answers if mark.written and mark.verdict not in ACCEPTED}
    if not missed:
        return student
    own, readings = key_record(grader.keys), [grader.reader.read(each).answers for each in work]
    for part, key in grader.keys.items():
        written = [
            _Written(name, *span, name not in missed)
            for reading in readings
            for cell, answer in reading[part].items()
            if isinstance(cell, Cell) and answer.numbers and (name := qualified(part, cell)) in own
            if (span := _span(answer.numbers[0], key.asked[cell].precision))
        ]
        asked = [name for cell in key.asked if (name := qualified(part, cell)) in own]
        if source := _source(written, asked, own, classmates()):
            return _held(student, *source)
    return student


def _held(student: Student, classmate: str, fits: int) -> Student:
    """Working that follows from someone else's numbers is no sign of method, so it carries no credit."""

    def uncarried(mark: Mark) -> Mark:
        return mark._replace(points=Fraction(0), message="This follows from numbers that are not on your paper.")

    marks = tuple(uncarried(mark) if mark.verdict == "carried" else mark for mark in student.answers)
    message = (
        f"{fits} of these answers are wrong for this student's numbers and right for those of {classmate}. "
        f"It may be copied, or the wrong paper. With no carried credit, it earns {points_text(total(marks))}."
    )
    return student._replace(score=None, answers=marks, message=message)


def _source(
    written: Sequence[_Written], asked: Sequence[str], own: KeyRecord, classmates: Mapping[str, KeyRecord]
) -> tuple[str, int] | None:
    """The classmate whose key fits best, and at how many cells, if that is most of those where the two keys differ."""
    wrong, found = [each for each in written if not each.is_right], []
    for classmate, theirs in classmates.items():
        fitting = [name for name, low, high, _ in wrong if name in theirs and low <= theirs[name] <= high]
        if not fitting:
            continue
        differing = {name for name in asked if theirs.get(name) != own[name]}
        fits, tried = len(differing.intersection(fitting)), sum(each.name in differing for each in written)
        if 2 * fits > tried and fits >= min(_ENOUGH, len(differing)):
            found.append((classmate, fits))
    return max(found, key=lambda each: each[1], default=None)


def _span(number: Numeric, asked: Precision) -> tuple[float, float] | None:
    """The values that a number could be a right answer for."""
    if (value := _float(number.value)) is None:
        return None
    margin = abs(value) * 1e-12
    if number.form != "whole" and value:
        place = asked.place(number.value)
        margin += float(half_unit(min(place, number.place) if number.form == "decimal" else place))
    return value - margin, value + margin


def _float(value: object) -> float | None:
    with suppress(Undefined):
        if isinstance(value, Exact):
            return float(enclose(value)[0])
    return None
