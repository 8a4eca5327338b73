"""From one submission to its marks."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from hmmcheck.classroom.reader import Reader, Slot
from hmmcheck.classroom.results import Mark, Student
from hmmcheck.classroom.submission import Submission
from hmmcheck.formula.cell import Cell
from hmmcheck.judging.judge import Judge
from hmmcheck.judging.judgement import Judgement
from hmmcheck.judging.messages import TO_STUDENT, Explainer
from hmmcheck.notation.answers import Answer
from hmmcheck.problem.problem import OpenQuestion, Question, qualified
from hmmcheck.solution.key import Key, Keys

_NOTHING, _BLANK = Answer(), Judgement("blank")


class Grader:
    """The grader of one problem or homework. It raises `CrossCheckError` rather than grade by a doubtful key."""

    def __init__(self, keys: Keys) -> None:
        self.keys, self.reader = keys, Reader(keys)
        self._markers = {part: _Marker(part, key) for part, key in keys.items()}
        self.max_score = total([question.points for key in keys.values() for question in key.questions])
        self.cross_check = keys.cross_check()
        self.cross_check.insist()

    def grade(self, submission: Submission) -> Student:
        answers, unrecognised = self.reader.read(submission)
        student = Student(submission.id, submission.origin, None, self.max_score, unrecognised=unrecognised)
        if submission.fault:
            return student._replace(message=submission.fault)
        if submission.statements and not any(answers.values()):
            hint = f" Line {unrecognised[0].line}: {unrecognised[0].reason}" if unrecognised else ""
            return student._replace(message=f"No line answers any of the questions.{hint}")
        marks = tuple(mark for part, marker in self._markers.items() for mark in marker.marks(answers[part]))
        if unrecognised and not any(mark.written for mark in marks):
            return student._replace(message=f"Every answer is blank, yet line {unrecognised[0].line} holds something.")
        return student._replace(score=total([mark.points for mark in marks]), answers=marks)


def total(points: list[Fraction]) -> Fraction:
    """Their sum, reduced once rather than at every term."""
    denominator = lcm(*{each.denominator for each in points})
    return Fraction(sum([each.numerator * (denominator // each.denominator) for each in points]), denominator)


class _Marker:
    """Marks one part of a homework."""

    def __init__(self, part: str, key: Key) -> None:
        self.part, self.key, self.judge = part, key, Judge.of_questions(key)
        self._explainer = Explainer(key.solution, TO_STUDENT)
        self._slots = [
            (slot, question)
            for question in key.questions
            for slot in (question.quantity.cells if isinstance(question, Question) else [question.id])
        ]
        self._marks: dict[tuple[Cell, str, Judgement], Mark] = {}

    def marks(self, answers: dict[Slot, Answer]) -> Iterator[Mark]:
        judged = self.judge.judge({slot: answer for slot, answer in answers.items() if isinstance(slot, Cell)})
        for slot, question in self._slots:
            answer = answers.get(slot, _NOTHING)
            if isinstance(slot, Cell) and isinstance(question, Question):
                known = slot, answer.text, judged.get(slot, _BLANK)
                yield self._marks.get(known) or self._marks.setdefault(
                    known, self._mark(slot, question, answer, known[2])
                )
            elif isinstance(question, OpenQuestion):
                yield self._open_mark(question, answer)

    def _mark(self, cell: Cell, question: Question, answer: Answer, judgement: Judgement) -> Mark:
        share, worth = judgement.share(self.key.problem.credit), question.points / question.quantity.size
        message = self._explainer.message(cell, answer, self.judge.asks[cell], judgement, full_marks=share == 1)
        return Mark(
            qualified(self.part, cell), answer.text, judgement.verdict, share * worth, worth, message, judgement
        )

    def _open_mark(self, question: OpenQuestion, answer: Answer) -> Mark:
        mark = Mark(qualified(self.part, question.id), answer.text, "unmarked", Fraction(0), question.points)
        if not answer.text:
            judgement, message = _BLANK, "Nothing was written."
        elif not question.choices:
            return mark._replace(message="A person marks this question.")
        elif answer.fault:
            judgement, message = Judgement("unreadable"), answer.fault
        elif answer.choices[0][0] in question.answers:
            judgement, message = Judgement("exact"), ""
        else:
            right = " or ".join(
                f"({label}) {text.text}" for label, text in question.choices if label in question.answers
            )
            judgement, message = (
                Judgement("wrong"),
                f"You chose ({answer.choices[0][0]}), and the right answer is {right}",
            )
        points = judgement.share(self.key.problem.credit) * question.points
        return mark._replace(verdict=judgement.verdict, points=points, message=message, judgement=judgement)
