"""A submission's statements, sorted into the questions that they answer."""

from __future__ import annotations

import re
from typing import NamedTuple

from hmmcheck.classroom.results import Unrecognised
from hmmcheck.classroom.submission import Submission
from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import Cell
from hmmcheck.notation.answers import Answer
from hmmcheck.notation.statements import LIST_MARK, StatementReader, without_comment
from hmmcheck.problem.problem import OpenQuestion, qualified
from hmmcheck.solution.key import Keys

Slot = Cell | str
"""A cell, or the id of a multiple-choice or person-marked question."""

Said = tuple[str, list[tuple[Slot, Answer]]]
"""A part of the homework, and what one statement says for the slots that it asks."""


class Reading(NamedTuple):
    """What a submission says. Nothing in it depends on whether that is right."""

    answers: dict[str, dict[Slot, Answer]]
    """By part of the homework."""
    unrecognised: tuple[Unrecognised, ...]


class Reader:
    """A class repeats the same lines many times over, so each is read only once."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self._statements = {id(key): StatementReader(key.vocabulary) for key in keys.values()}
        self._said: dict[tuple[str, bool], Said | str] = {}
        questions = [
            (part, each) for part, key in keys.items() for each in key.questions if isinstance(each, OpenQuestion)
        ]
        ids = [question.id.lower() for _, question in questions]
        self._open = {
            question.id.lower(): (part, question) for part, question in questions if ids.count(question.id.lower()) == 1
        }
        self._open |= {qualified(part, question.id).lower(): (part, question) for part, question in questions}

    def read(self, submission: Submission) -> Reading:
        answers: dict[str, dict[Slot, Answer]] = {part: {} for part in self.keys}
        unrecognised: list[Unrecognised] = []
        essay: tuple[dict[Slot, Answer], Slot] | None = None
        for line, text in submission.statements:
            if (said := self._said.get((text, submission.zeros_dropped))) is None:
                said = self._said[text, submission.zeros_dropped] = self._read(text, submission.zeros_dropped)
            if not isinstance(said, str):
                slots = answers[said[0]]
                for slot, answer in said[1]:
                    slots[slot] = _together(slot, slots[slot], answer) if slot in slots else answer
                essay = (
                    (slots, slot)
                    if said[1] and isinstance(slot, str) and not answer.choices and not answer.fault
                    else None
                )
            elif essay and "=" not in text:  # an answer in words may run on over several lines
                essay[0][essay[1]] = Answer(f"{essay[0][essay[1]].text}\n{text}".strip())
            else:
                unrecognised.append(Unrecognised(line, text[:200], said))
        return Reading(answers, tuple(unrecognised))

    def _read(self, text: str, zeros_dropped: bool) -> Said | str:
        """What a statement says, or why it says nothing."""
        named = self._open and re.match(rf"(?:{LIST_MARK})?\s*([\w.-]+)\s*[=:](.*)", text, re.DOTALL)
        if named and named[1].lower() in self._open:
            part, question = self._open[named[1].lower()]
            return part, [(question.id, self._open_answer(part, question, named[2].strip()))]
        try:
            part, answers = self.keys.resolve(
                text,
                lambda statement, key: self._statements[id(key)].read(statement, zeros_dropped),
                lambda pairs: (cell for cell, _ in pairs),
            )
        except Unreadable as fault:
            return fault.reason
        return part, [(cell, answer) for cell, answer in answers if cell in self.keys[part].asked]

    def _open_answer(self, part: str, question: OpenQuestion, text: str) -> Answer:
        if not question.choices:
            return Answer(text)
        uncommented = without_comment(text, self.keys[part].vocabulary).strip()
        if not (label := question.chosen(text) or question.chosen(uncommented)):
            labels = ", ".join(label for label, _ in question.choices)
            return Answer(text, fault=f"Give one of the choices: {labels}.") if uncommented else Answer()
        return Answer(text, choices=((label,),))


def _together(slot: Slot, first: Answer, second: Answer) -> Answer:
    if isinstance(slot, str) and first.is_blank and second.is_blank:  # two pieces of an answer in words
        return Answer("\n".join(dict.fromkeys(filter(None, [first.text, second.text]))))
    return first.merged(second)
