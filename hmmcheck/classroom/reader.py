"""A submission's statements, sorted into the questions that they answer."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from hmmcheck.classroom.results import Mark, Unrecognised
from hmmcheck.classroom.spoilt import spoilt_answer
from hmmcheck.classroom.submission import Submission
from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import Cell
from hmmcheck.notation.answers import Answer
from hmmcheck.notation.statements import LIST_MARK, StatementReader, without_comment
from hmmcheck.problem.problem import OpenQuestion, Question, qualified
from hmmcheck.solution.key import Keys

MAX_ESSAY = 20_000
"""How many characters of an answer in words are kept."""

Slot = Cell | str
"""A cell, or the id of a multiple-choice or person-marked question."""

Said = tuple[str, list[tuple[Slot, Answer]]]
"""A part of the homework, and what one statement says for the slots that it asks."""

_LETTERHEAD = re.compile(r"(?i)(name|e-?mail|date|course|section)\s*[=:]")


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
        self._said: dict[tuple[bool, str], dict[str, Said | str]] = defaultdict(dict)
        questions = [
            (part, each) for part, key in keys.items() for each in key.questions if isinstance(each, OpenQuestion)
        ]
        ids = [question.id.lower() for _, question in questions]
        self._open = {
            question.id.lower(): (part, question) for part, question in questions if ids.count(question.id.lower()) == 1
        }
        self._open |= {qualified(part, question.id).lower(): (part, question) for part, question in questions}
        self._essays = {qualified(part, question.id) for part, question in questions if not question.choices}

    @cached_property
    def asked(self) -> list[str]:
        """The name of every slot, in order."""
        return [
            qualified(part, slot) for part, key in self.keys.items() for each in key.questions for slot in slots(each)
        ]

    def named(self, name: str) -> list[str]:
        """The slots that a name stands for, however it is spelt."""
        said = self._read(f"{name} =", False)
        if isinstance(said, str) or any(answer.text for _, answer in said[1]):
            return []
        return [qualified(said[0], slot) for slot, _ in said[1]]

    def can_answer(self, name: str, text: str) -> bool:
        """Whether some text reads as a number, state, path or choice for a slot, right or wrong."""
        said = self._read(f"{name} = {text}", True)
        return not isinstance(said, str) and any(answer.numbers or answer.choices for _, answer in said[1])

    def read(self, submission: Submission) -> Reading:
        answers: dict[str, dict[Slot, Answer]] = {part: {} for part in self.keys}
        unrecognised: list[Unrecognised] = []
        essay: tuple[dict[Slot, Answer], Slot] | None = None  # an answer in words may run on over several lines
        known = self._said[submission.zeros_dropped, submission.part]
        for line, text in submission.statements:
            if (said := known.get(text)) is None:
                said = known[text] = self._read(text, submission.zeros_dropped, submission.part)
            if isinstance(said, str):
                if essay:
                    given, slot = essay
                    given[slot] = Answer(f"{given[slot].text}\n{text}".strip()[:MAX_ESSAY])
                if ("=" in text or not essay) and not _LETTERHEAD.match(text):
                    unrecognised.append(Unrecognised(line, text[:200], said, submission.origin))
                continue
            part, pairs = said
            given, essay = answers[part], None
            for slot, answer in pairs:
                given[slot] = _together(slot, given[slot], answer) if slot in given else answer
                if isinstance(slot, str) and qualified(part, slot) in self._essays:
                    essay = given, slot
        return Reading(answers, tuple(unrecognised))

    def _read(self, text: str, zeros_dropped: bool, likely_part: str = "") -> Said | str:
        """What a statement says, or why it says nothing."""
        named = self._open and re.match(rf"(?:{LIST_MARK})?\s*([\w.-]+)\s*[=:](.*)", text, re.DOTALL)
        if named and named[1].lower() in self._open:
            part, question = self._open[named[1].lower()]
            return part, [(question.id, self._open_answer(part, question, named[2].strip()[:MAX_ESSAY]))]
        try:
            part, answers = self.keys.resolve(
                text,
                lambda statement, key: self._statements[id(key)].read(statement, zeros_dropped),
                lambda pairs: (cell for cell, _ in pairs),
            )
        except Unreadable as fault:
            said = likely_part and self._read(qualified(likely_part, text), zeros_dropped)
            return fault.reason.strip() if isinstance(said, str) else said
        key = self.keys[part]
        asked: list[tuple[Slot, Answer]] = [(cell, answer) for cell, answer in answers if cell in key.asked]
        if zeros_dropped and asked and (spoilt := spoilt_answer(text, key.vocabulary.holds(answers[0][0]))):
            return part, [(cell, spoilt) for cell, _ in asked]
        return part, asked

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


def slots(question: Question | OpenQuestion) -> Sequence[Slot]:
    return question.quantity.cells if isinstance(question, Question) else [question.id]


def question_name(part: str, question: Question | OpenQuestion) -> str:
    return qualified(part, question.quantity if isinstance(question, Question) else question.id)


def by_question(marks: Sequence[Mark], keys: Keys) -> Iterator[tuple[str, Question | OpenQuestion, list[Mark]]]:
    """Each question with its part of the homework and its marks."""
    remaining = iter(marks)
    for part, key in keys.items() if marks else ():
        for question in key.questions:
            size = question.quantity.size if isinstance(question, Question) else 1
            yield part, question, list(islice(remaining, size))
