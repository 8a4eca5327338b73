"""From a file to a problem or a homework, with every fault in it listed at once."""

from __future__ import annotations

import re
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from yaml import MappingNode

from hmmcheck.errors import ProblemError
from hmmcheck.files import YamlError, compose_yaml, read_text
from hmmcheck.formula.tree import Base
from hmmcheck.models.model import Model
from hmmcheck.models.product import Product
from hmmcheck.notation.vocabulary import LETTERS, Style
from hmmcheck.problem import hmm_file, memm_file
from hmmcheck.problem.entries import MAX_STEPS, Entries
from hmmcheck.problem.pinning import read_fixed
from hmmcheck.problem.problem import DEFAULT_CREDIT, Homework, OpenQuestion, Problem
from hmmcheck.problem.questions import read_claims, read_credit, read_questions
from hmmcheck.problem.source import Fault, Fields, Source, items, text

HEADING_KEYS = ("title", "text", "source")
COMMON_KEYS = (*HEADING_KEYS, "kind", "notation", "log_base", "questions", "credit", "claims", "fixed")

_BASES: tuple[Base, ...] = ("e", "2", "10")


ProblemLike: TypeAlias = Problem | Homework | str | PathLike[str]


def load(problem: ProblemLike) -> Problem | Homework:
    """Read and validate a problem file or a homework file. One that is already loaded is returned as it is."""
    if isinstance(problem, Problem | Homework):
        return problem
    return parse(read_text(Path(problem)), Path(problem))


def parse(content: str, file: Path, within_homework: bool = False) -> Problem | Homework:
    """The problem in some text. `file` is named in faults, and other files are looked for beside it."""
    source = Source(file)
    try:
        root = compose_yaml(content)
    except YamlError as error:
        raise ProblemError([f"{file}:{error.line}: {error.reason}"]) from None
    if not isinstance(root, MappingNode):
        raise ProblemError([f"{file}:1: This is not a problem file. Run `hmmcheck new` to see some to start from."])
    with source.reading(root):
        if all(key.value != "problems" for key, _ in root.value):
            return _problem(source, root)
        if not within_homework:
            return _homework(source, source.fields(root, "A homework", (*HEADING_KEYS, "problems")))
        raise Fault(root, "A homework can't be part of another. List its problems there instead.")
    raise ProblemError(source.faults)


def _read_product(source: Source, fields: Fields, style: Style) -> Product:
    reader = Entries(source, "probabilities", style)
    nodes = items(fields.required("factors", "List the probabilities to multiply."), "factors")
    if not 0 < len(nodes) <= MAX_STEPS:
        raise Fault(fields["factors"], f"factors lists from 1 to {MAX_STEPS:,} probabilities.")
    factors = []
    for node in nodes:
        with source.reading(node):
            factors.append(reader.entry(node, "A factor"))
    source.stop_if_faulty()
    return Product(factors, reader.style)


KINDS: dict[str, tuple[tuple[str, ...], Callable[[Source, Fields, Style], Model]]] = {
    "hmm": (hmm_file.KEYS, hmm_file.read_hmm),
    "memm": (memm_file.KEYS, memm_file.read_memm),
    "product": (("factors",), _read_product),
}
"""Each kind of problem, with its own keys and its reader."""


def _problem(source: Source, root: MappingNode) -> Problem:
    kind = source.word(source.fields(root, "A problem"), "kind", list(KINDS))
    keys, read_model = KINDS[kind]
    fields = source.fields(root, f"A problem of kind {kind}", (*keys, *COMMON_KEYS))
    style = Style(source.word(fields, "notation", list(LETTERS)), source.word(fields, "log_base", _BASES))
    title, statement, origin = (source.prose(fields, key) for key in HEADING_KEYS)
    credit = DEFAULT_CREDIT
    if "credit" in fields:
        with source.reading(fields["credit"]):
            credit = read_credit(source, fields["credit"])
    problem = Problem(source.file, read_model(source, fields, style), title.text, statement, origin.text, credit=credit)
    if "questions" in fields:
        with source.reading(fields["questions"]):
            problem = problem._replace(questions=read_questions(source, fields["questions"], problem.vocabulary))
    if "fixed" in fields:
        ids = [question.id for question in problem.questions if isinstance(question, OpenQuestion)]
        problem = problem._replace(fixed=read_fixed(source, fields["fixed"], problem.vocabulary, ids))
    if "claims" in fields:
        problem = problem._replace(claims=read_claims(source, fields["claims"], problem.vocabulary))
    source.stop_if_faulty()
    return problem


def _homework(source: Source, fields: Fields) -> Homework:
    listed = source.fields(fields["problems"], "problems")
    parts: dict[str, Problem] = {}
    faults: list[str] = []
    for name, node in listed.items():
        if not re.fullmatch(r"\w[\w-]*", name) or name.lower() in map(str.lower, parts):
            source.report(node, f"{name} can't name a problem. Use one word that no other has, such as q1.")
        try:
            with source.reading(node):
                file = source.file.parent / text(node, "A problem's file")
                parts[name] = parse(read_text(file), file, within_homework=True).parts[""]
        except ProblemError as error:
            faults += error.faults
    if not listed:
        source.report(listed.node, "problems is empty. Write problems: {q1: viterbi.yaml, q2: forward.yaml}.")
    title, statement, origin = (source.prose(fields, key) for key in HEADING_KEYS)
    if faults := [*source.faults, *faults]:
        raise ProblemError(faults)
    return Homework(source.file, parts, title.text, statement, origin.text)
