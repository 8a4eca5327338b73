"""From one submission to its marks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from hmmcheck.classroom.reader import Reader, Reading, Slot, slots
from hmmcheck.classroom.results import Mark, Student, total
from hmmcheck.classroom.submission import Submission
from hmmcheck.errors import HmmcheckError
from hmmcheck.formula.cell import Cell
from hmmcheck.judging.judge import Judge
from hmmcheck.judging.judgement import Judgement
from hmmcheck.judging.messages import TO_STUDENT, Explainer
from hmmcheck.notation.answers import Answer
from hmmcheck.problem.problem import OpenQuestion, qualified
from hmmcheck.solution.key import Key, Keys

_NOTHING, _BLANK = Answer(), Judgement("blank")


class Grader:
    """The grader of one problem or homework. It raises `CrossCheckError` rather than grade by a doubtful key."""

    def __init__(self, keys: Keys) -> None:
        self.keys, self.reader = keys, Reader(keys)
        self._markers = {part: _Marker(part, key) for part, key in keys.items()}
        self.max_score = sum((question.points for key in keys.values() for question in key.questions), Fraction(0))
        self.cross_check = keys.cross_check()
        self.cross_check.insist()

    def grade(self, *work: Submission) -> Student:
        """One student's marks. They may hand in several files, provided that no two answer the same question."""
        readings = [(each, self.reader.read(each)) for each in work]
        usable = [(each, reading) for each, reading in readings if not _fault(each, reading)]
        faults = tuple(dict.fromkeys(filter(None, (_fault(*each) for each in readings))))
        student = ungraded(work, self.max_score)._replace(
            unrecognised=tuple(line for _, reading in usable or readings for line in reading.unrecognised)
        )
        if not usable:
            return student._replace(message=" ".join(faults[:5]))
        try:
            answers = _combined(usable)
            marks = tuple([mark for part, marker in self._markers.items() for mark in marker.marks(answers[part])])
        except HmmcheckError as fault:  # files that overlap, or a number too outlandish to judge
            return student._replace(message=str(fault))
        blanks = sum([not mark.written for mark in marks])
        if blanks and faults:
            return student._replace(message=f"Some answers are blank, and may be in a file not read. {faults[0]}")
        doubt = next((each.doubt for each in work if blanks and each.doubt), "")
        notes = (
            (f"{student.origin}: holds no answers, so it earns 0.",) if blanks == len(marks) and not doubt else faults
        )
        return student._replace(score=total(marks), answers=marks, message=doubt, notes=notes)


def ungraded(work: Sequence[Submission], max_score: Fraction, message: str = "") -> Student:
    """The record of a student under review."""
    first, origin = work[0], "; ".join(each.origin for each in work)
    submitted = first.attempt.submitted if first.attempt else ""
    late = any(each.late for each in work)
    return Student(
        first.id, origin, None, max_score, message=message, identity=first.identity, late=late, submitted=submitted
    )


def _fault(submission: Submission, reading: Reading) -> str:
    """Why a file can't be graded, if it can't. One that is empty, or is the blank template, can."""
    if submission.fault or not submission.statements:
        return submission.fault
    if any(answer.text for answers in reading.answers.values() for answer in answers.values()):
        return ""
    if reading.unrecognised:
        line = reading.unrecognised[0]
        return f"{submission.origin}: answers none of the questions. Line {line.line}: {line.reason}"
    return "" if any(reading.answers.values()) else f"{submission.origin}: answers none of the questions."


def _combined(readings: Sequence[tuple[Submission, Reading]]) -> dict[str, dict[Slot, Answer]]:
    if len(readings) == 1:
        return readings[0][1].answers
    combined: dict[str, dict[Slot, Answer]] = {part: {} for part in readings[0][1].answers}
    origins: dict[str, str] = {}
    for submission, reading in readings:
        for part, answers in reading.answers.items():
            for slot in (slot for slot, answer in answers.items() if answer.text):
                if (name := qualified(part, slot)) in origins:
                    both = f"{origins[name]} and {submission.origin} are both by {submission.id}"
                    raise HmmcheckError(f"{both}, and both answer {name}. Remove one, or correct its id.")
                origins[name], combined[part][slot] = submission.origin, answers[slot]
    return combined


class _Marker:
    """Marks one part of a homework. Students who give the same answer, with the same verdict, share one mark."""

    def __init__(self, part: str, key: Key) -> None:
        self.part, self.key, self.judge = part, key, Judge.of_questions(key)
        self._explainer = Explainer(key.solution, TO_STUDENT)
        self._open = {question.id: question for question in key.questions if isinstance(question, OpenQuestion)}
        self._marks: dict[Slot, dict[tuple[str, Judgement], Mark]] = {
            slot: {} for question in key.questions for slot in slots(question)
        }
        self._name = cache(lambda cell: qualified(part, cell))
        self._worth = cache(lambda cell: key.asked[cell].points / key.asked[cell].quantity.size)

    def marks(self, answers: dict[Slot, Answer]) -> Iterator[Mark]:
        judged = self.judge.judge({slot: answer for slot, answer in answers.items() if isinstance(slot, Cell)})
        for slot, marks in self._marks.items():
            answer = answers.get(slot, _NOTHING)
            if isinstance(slot, Cell):
                known = answer.text, judged.get(slot, _BLANK)
                yield marks.get(known) or marks.setdefault(known, self._mark(slot, answer, known[1]))
            else:
                yield self._open_mark(self._open[slot], answer)

    def _mark(self, cell: Cell, answer: Answer, judgement: Judgement) -> Mark:
        share, worth = judgement.share(self.key.problem.credit), self._worth(cell)
        is_full = share == 1
        message = self._explainer.message(cell, answer, self.judge.asks[cell], judgement, full_marks=is_full)
        points = worth if is_full else share * worth
        return Mark(self._name(cell), answer.text, judgement.verdict, points, worth, message, judgement)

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
            judgement = Judgement("wrong")
            message = f"You chose ({answer.choices[0][0]}), and the right answer is {right.rstrip('.')}."
        points = judgement.share(self.key.problem.credit) * question.points
        return mark._replace(verdict=judgement.verdict, points=points, message=message, judgement=judgement)
