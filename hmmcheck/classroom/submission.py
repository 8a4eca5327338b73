"""One student's work as numbered statements, from a text, YAML or JSON file."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from pathlib import PurePath
from typing import Literal, NamedTuple

from yaml import MappingNode, Node, ScalarNode

from hmmcheck.errors import HmmcheckError
from hmmcheck.files import YamlError, compose_yaml, decode, line_of, written_text
from hmmcheck.formula.cell import quoted
from hmmcheck.notation.statements import logical_lines

MAX_SUBMISSION_BYTES = 2_000_000
MAX_LINES = 20_000
MAX_COMMAS = 100_000

Statement = tuple[int, str]
"""A line's number, and its `name = value`."""

_STUDENT = re.compile(r"(?i)student(?:[ _]?(?:id|number))?\s*[=:]([^#\n]*)")


class Identity(NamedTuple):
    """What is known of a student besides their id."""

    source: Literal["file name", "own word", "table", "Canvas", "Gradescope"] = "file name"
    """What the id comes from."""
    name: str = ""
    aliases: tuple[str, ...] = ()
    """Their other ids, by the word of a platform or of the instructor."""
    claimed: str = ""
    """The id that the work itself gives, where a platform gave another."""
    listed: str = ""
    """The id of their row in the gradebook."""


class Attempt(NamedTuple):
    """One handing-in, of which a student may make several."""

    form: str
    """What it is an attempt at. Only attempts at the same thing replace each other."""
    place: str
    """Its row or folder."""
    submitted: str = ""
    number: str = ""


class Submission(NamedTuple):
    """One file, or one row of a class table."""

    id: str
    origin: str
    """Where it came from, for a person who has to look at it."""
    statements: tuple[Statement, ...] = ()
    fault: str = ""
    """Why it can't be graded."""
    doubt: str = ""
    """Why what seems blank may not be."""
    zeros_dropped: bool = False
    """Whether it passed through a spreadsheet."""
    part: str = ""
    """The problem of a homework that the file is named for."""
    identity: Identity = Identity()
    attempt: Attempt | None = None
    late: bool = False


def read_submission(data: bytes, origin: str, parts: Collection[str]) -> Submission:
    """The student is whoever the work says, or else the file's name. `parts` names a homework's problems."""
    name, text = PurePath(origin), decode(data, origin)
    if text.count("\n") > MAX_LINES or text.count(",") > MAX_COMMAS:
        raise HmmcheckError(f"{origin}: has more than the limit of {MAX_LINES:,} lines or {MAX_COMMAS:,} commas.")
    named = [part for part in parts if part and re.search(rf"(?i)(^|[-_. ]){part}($|[-_. ])", name.stem)]
    submission = Submission(name.stem, origin, part=named[0] if len(named) == 1 else "")
    try:
        statements = _statements(text, name.suffix.lower(), parts)
    except YamlError as error:
        statements = [each for each in logical_lines(text) if _STUDENT.match(each[1])]
        submission = submission._replace(fault=f"{origin}:{error.line}: {error.reason}")
    naming = {each: found[1] for each in statements if each[1][0] in "sS" and (found := _STUDENT.match(each[1]))}
    given = filter(None, (each.strip().strip("\"'") for each in naming.values()))
    ids = list({each.casefold(): each for each in given}.values())
    statements = [each for each in statements if each not in naming]
    if len(ids) == 1:
        submission = submission._replace(id=ids[0], identity=Identity("own word"))
    if len(ids) > 1:
        fault = f"names more than one student: {', '.join(ids[:5])}."
    elif text.startswith("{\\rtf"):
        fault = "is rich text. Save it as plain text."
    elif text.strip() and not statements:
        fault = "is not empty, yet has no line of the form name = value."
    else:
        return submission._replace(statements=tuple(statements))
    return submission._replace(fault=submission.fault or f"{origin}: {fault}")


def _statements(text: str, suffix: str, parts: Collection[str]) -> list[Statement]:
    if suffix in (".html", ".htm"):
        from hmmcheck.classroom.intake.typed_in import typed_text

        return logical_lines(typed_text(text))
    root = compose_yaml(text) if suffix in (".yaml", ".yml", ".json") else None
    return logical_lines(text) if root is None or isinstance(root, ScalarNode) else list(_flattened(root, "", parts))


def _flattened(node: Node, name: str, parts: Collection[str]) -> Iterator[Statement]:
    """Nested keys are further indices, so `alpha_1: {C: 3/40}` says `alpha_1(C) = 3/40`."""
    if isinstance(node, MappingNode):
        for key_node, value in node.value:
            key = written_text(key_node)
            if name and not name.endswith("."):
                yield from _flattened(value, f"{name}({key if ',' in key.strip(',') else quoted(key)})", parts)
            elif isinstance(value, MappingNode) and (key in parts or key == "answers"):
                yield from _flattened(value, name + f"{key}." * (key in parts), parts)
            elif not key.startswith("#"):  # JSON has no comments of its own
                yield from _flattened(value, "" if key == "answers" else name + key, parts)
    elif name:
        yield line_of(node), f"{name} = {written_text(node)}"
    elif isinstance(node, ScalarNode):
        yield from logical_lines(node.value, line_of(node))
    else:
        for item in node.value:
            yield from _flattened(item, "", parts)
