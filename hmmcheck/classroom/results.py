"""What grading gives. One record feeds the terminal, the JSON and every file that is written."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Literal, NamedTuple

from hmmcheck.judging.judgement import Judgement
from hmmcheck.problem.problem import Verdict
from hmmcheck.solution.crosscheck import CrossCheck


class Mark(NamedTuple):
    """The mark for one cell, or for one multiple-choice or person-marked question."""

    quantity: str
    written: str
    verdict: Verdict | Literal["unmarked"]
    points: Fraction
    max_points: Fraction
    message: str = ""
    judgement: Judgement | None = None

    @property
    def mistakes(self) -> tuple[str, ...]:
        return self.judgement.mistakes if self.judgement else ()

    def as_json(self) -> dict[str, Any]:
        return {
            "quantity": self.quantity,
            "written": self.written,
            "verdict": self.verdict,
            "points": json_number(self.points),
            "max_points": json_number(self.max_points),
            "mistakes": self.mistakes,
            "message": self.message,
        }


class Unrecognised(NamedTuple):
    """A line that answers nothing that could be asked."""

    line: int
    text: str
    reason: str


class Student(NamedTuple):
    id: str
    origin: str
    score: Fraction | None
    """None while the submission is under review."""
    max_score: Fraction
    answers: tuple[Mark, ...] = ()
    unrecognised: tuple[Unrecognised, ...] = ()
    message: str = ""

    @property
    def status(self) -> Literal["graded", "review"]:
        return "review" if self.score is None else "graded"

    @property
    def needs_a_person(self) -> bool:
        """Whether there is no final score yet."""
        return self.score is None or any(mark.verdict == "unmarked" for mark in self.answers)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "status": self.status,
            "score": None if self.score is None else json_number(self.score),
            "max_score": json_number(self.max_score),
            "message": self.message,
            "origin": self.origin,
            "answers": [mark.as_json() for mark in self.answers],
            "unrecognised": [line._asdict() for line in self.unrecognised],
        }


class Grades(NamedTuple):
    students: tuple[Student, ...]
    cross_check: CrossCheck

    def as_json(self) -> dict[str, Any]:
        return {"students": [each.as_json() for each in self.students], "cross_check": self.cross_check.as_json()}


def json_number(value: Fraction) -> int | float:
    return value.numerator if value.denominator == 1 else value.numerator / value.denominator
