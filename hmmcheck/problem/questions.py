"""The parts of a problem file that name quantities: its questions, credit and claims."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from string import ascii_uppercase

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from hmmcheck.errors import Unreadable
from hmmcheck.files import line_of, written_text
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.precision import DEFAULT_PRECISION, Precision
from hmmcheck.notation.answers import Answer
from hmmcheck.notation.names import read_quantity
from hmmcheck.notation.statements import logical_lines, read_statement, read_values, split_statements
from hmmcheck.notation.vocabulary import Quantity, Vocabulary
from hmmcheck.problem.problem import DEFAULT_CREDIT, OpenQuestion, Question
from hmmcheck.problem.source import Fault, Fields, Source, amount, items, prose, text

MAX_DIGITS = 100
MAX_CELLS = 100_000

_ASKING = ("ask", "text", "points", "places", "figures", "exact", "accept")
_OPEN = ("id", "text", "points", "choices", "answer")


def read_questions(source: Source, node: Node, vocabulary: Vocabulary) -> tuple[Question | OpenQuestion, ...]:
    questions: list[Question | OpenQuestion] = []
    asked: dict[Cell | str, int] = {}
    for item in items(node, "questions"):
        with source.reading(item):
            question = _question(source, item, vocabulary)
            names = question.quantity.cells if isinstance(question, Question) else [question.id.lower()]
            if again := next((name for name in names if name in asked), None):
                raise Fault(item, f"{again} is already asked on line {asked[again]}, and would be marked twice.")
            asked |= dict.fromkeys(names, question.line)
            questions.append(question)
    return tuple(questions)


def read_credit(source: Source, node: Node) -> dict[str, Fraction]:
    from hmmcheck.models.mistakes import CAUSES

    credit = dict(DEFAULT_CREDIT)
    for name, value in source.fields(node, "credit", [*DEFAULT_CREDIT, *CAUSES]).items():
        with source.reading(value):
            credit[name] = amount(value, f"The credit for {name}")
            if credit[name] > 1:
                raise Fault(value, f"The credit for {name} is a share of the points, from 0 to 1, such as 1/2.")
    return credit


def read_claims(source: Source, node: Node, vocabulary: Vocabulary) -> tuple[tuple[int, Quantity, str], ...]:
    claims = []
    for line, statement in _statements(node):
        with source.reading(line):
            claims += [(line, quantity, value) for quantity, value in split_statements(statement, vocabulary)]
    return tuple(claims)


def _statements(node: Node) -> Iterator[tuple[int, str]]:
    """Claims are a list of lines, a block of them, or a mapping."""
    if isinstance(node, SequenceNode):
        for item in node.value:
            yield from _statements(item)
    elif isinstance(node, MappingNode):
        yield from ((line_of(key), f"{written_text(key)} = {written_text(value)}") for key, value in node.value)
    else:
        block = prose(node, "A claim")
        yield from logical_lines(block.text, block.line)


def _question(source: Source, node: Node, vocabulary: Vocabulary) -> Question | OpenQuestion:
    if isinstance(node, ScalarNode):
        quantity = _quantity(node, vocabulary)
        return Question(quantity, Fraction(quantity.size), line=line_of(node))
    is_open = isinstance(node, MappingNode) and {"id", "ask"} & {str(key.value) for key, _ in node.value} == {"id"}
    fields = source.fields(node, "A question", _OPEN if is_open else _ASKING)
    if is_open:
        return _open_question(source, fields, vocabulary)
    quantity = _quantity(
        fields.required("ask", "Name a quantity, or give an id for a question of your own."), vocabulary
    )
    return Question(
        quantity,
        amount(fields["points"], "points") if "points" in fields else Fraction(quantity.size),
        source.prose(fields, "text"),
        _precision(fields),
        source.word(fields, "exact", ("false", "true", "no", "yes")) in ("true", "yes"),
        tuple(_accepted(fields["accept"], quantity, vocabulary)) if "accept" in fields else (),
        line_of(node),
    )


def _quantity(node: Node, vocabulary: Vocabulary) -> Quantity:
    typed = text(node, "ask")
    try:
        quantity = read_quantity(typed, vocabulary)
    except Unreadable as fault:
        if typed.count("(") != typed.count(")"):
            fault.reason += " YAML splits text at a comma inside [...] or {...}: put quotes around the whole name."
        elif not vocabulary.length:
            fault.reason += " Without observations, only the tables can be asked."
        raise
    if quantity.size > MAX_CELLS:
        raise Fault(
            node, f"{quantity} has {quantity.size:,} cells, and the limit is {MAX_CELLS:,}. Ask for part of it."
        )
    return quantity


def _precision(fields: Fields) -> Precision:
    if "places" in fields and "figures" in fields:
        raise Fault(fields.node, "A question asks for places or for figures. Keep one.")
    for kind, least in (("places", 0), ("figures", 1)):
        if kind in fields:
            digits = amount(fields[kind], kind)
            if digits.denominator != 1 or not least <= digits <= MAX_DIGITS:
                raise Fault(fields[kind], f"{kind} is a whole number from {least} to {MAX_DIGITS}.")
            return Precision(int(digits), "places" if kind == "places" else "figures")
    return DEFAULT_PRECISION


def _accepted(node: Node, quantity: Quantity, vocabulary: Vocabulary) -> Iterator[tuple[Cell, Answer]]:
    """Further answers: to the whole question, or as `name = value` to some of its cells."""
    asked = set(quantity.cells)
    for item in node.value if isinstance(node, SequenceNode) else [node]:
        for _, typed in _statements(item) if isinstance(item, MappingNode) else [(0, written_text(item))]:
            try:
                answers = read_statement(typed, vocabulary)
            except Unreadable:
                answers = read_values(quantity, typed, vocabulary)
            for cell, answer in answers:
                if reason := _why_unacceptable(cell, answer, vocabulary) if cell in asked else f"{cell} is not asked.":
                    raise Fault(item, f"This can't be accepted for {quantity}. {reason}")
                yield cell, answer


def _why_unacceptable(cell: Cell, answer: Answer, vocabulary: Vocabulary) -> str:
    if vocabulary.holds(cell) == "path" and any(len(path) != vocabulary.length for path in answer.choices):
        return f"A path has {vocabulary.length} states. Put spaces between them, since a comma starts another answer."
    return answer.fault


def _open_question(source: Source, fields: Fields, vocabulary: Vocabulary) -> OpenQuestion:
    name = text(fields["id"], "id")
    if not re.fullmatch(r"\w[\w.-]*", name) or name.lower() == "student" or _is_a_quantity(name, vocabulary):
        raise Fault(fields["id"], f"{name} can't be an id. Use one word that does not name a quantity, such as q3.")
    fields.required("text", "It is the question that students read.")
    points = amount(fields["points"], "points") if "points" in fields else Fraction(1)
    question = OpenQuestion(name, points, source.prose(fields, "text"), line=line_of(fields.node))
    if "choices" not in fields and "answer" not in fields:
        return question
    node = fields.required("choices", "A question with an answer is multiple choice.")
    if isinstance(node, MappingNode):
        labelled = dict(source.fields(node, "choices"))
    else:
        choices = items(node, "choices")
        labelled = dict(zip(_labels([text(each, "A choice") for each in choices]), choices, strict=False))
    if not 2 <= len(labelled) == len(node.value):
        raise Fault(node, "Multiple choice needs from 2 to 26 choices.")
    question = question._replace(choices=tuple((label, prose(each, "A choice")) for label, each in labelled.items()))
    answer = fields.required("answer", "Say which choice is right, by its letter or its text.")
    if not answer.value:
        raise Fault(answer, "answer is empty. Say which choice is right, by its letter or its text.")
    labels = []
    for item in answer.value if isinstance(answer, SequenceNode) else [answer]:
        if not (label := question.chosen(text(item, "answer"))):
            raise Fault(
                item, f"{item.value} is not one of the choices. Give its text, or one of {', '.join(labelled)}."
            )
        labels.append(label)
    return question._replace(answers=tuple(labels))


def _labels(choices: list[str]) -> list[str]:
    """A, B, C, unless an answer such as C could then mean two choices: the third, and the state C."""
    spelled = [choice.strip("$*` ").upper() for choice in choices]
    schemes = [list(ascii_uppercase), [str(n) for n in range(1, 27)], [f"option{n}" for n in range(1, 27)]]
    for labels in schemes:
        used = labels[: len(choices)]
        if all(choice == label or choice not in used for choice, label in zip(spelled, used, strict=False)):
            break
    return labels


def _is_a_quantity(name: str, vocabulary: Vocabulary) -> bool:
    try:
        return bool(read_quantity(name, vocabulary))
    except Unreadable:
        return False
