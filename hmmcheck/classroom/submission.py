"""One student's work as numbered statements, from a text, YAML or JSON file."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from yaml import MappingNode, Node, ScalarNode

from hmmcheck.errors import HmmcheckError
from hmmcheck.files import compose_yaml, decode, line_of, read_bytes, written_text
from hmmcheck.formula.cell import quoted
from hmmcheck.notation.statements import logical_lines

MAX_SUBMISSION_BYTES = 2_000_000
MAX_STATEMENTS = 20_000

Statement = tuple[int, str]
"""A line's number, and its `name = value`."""

_STUDENT = re.compile(r"(?i)student(?:[ _]?id)?\s*[=:]([^#]*)")


class Submission(NamedTuple):
    id: str
    origin: str
    """Where it came from, for a person who has to look at it."""
    statements: tuple[Statement, ...] = ()
    fault: str = ""
    """Why it can't be graded."""
    zeros_dropped: bool = False
    """Whether it passed through a spreadsheet."""


def open_submission(file: Path, parts: Collection[str]) -> Submission:
    try:
        return read_submission(read_bytes(file, MAX_SUBMISSION_BYTES), str(file), parts)
    except HmmcheckError as error:
        return Submission(file.stem, str(file), fault=str(error))


def read_submission(data: bytes, origin: str, parts: Collection[str]) -> Submission:
    """The student is whoever the work says, or else the file's name. `parts` names a homework's problems."""
    name, text = PurePath(origin), decode(data, origin)
    root = compose_yaml(text) if name.suffix.lower() in (".yaml", ".yml", ".json") else None
    statements = (
        logical_lines(text) if root is None or isinstance(root, ScalarNode) else list(_flattened(root, "", parts))
    )
    if len(statements) > MAX_STATEMENTS:
        raise HmmcheckError(f"{origin}: has more than the limit of {MAX_STATEMENTS:,} lines.")
    naming = {
        each: found[1].strip(" \t\"'")
        for each in statements
        if each[1][0] in "sS" and (found := _STUDENT.match(each[1]))
    }
    ids = list(dict.fromkeys(filter(None, naming.values())))
    if len(ids) > 1:
        raise HmmcheckError(f"{origin}: names more than one student: {', '.join(ids)}.")
    return Submission(ids[0] if ids else name.stem, origin, tuple(each for each in statements if each not in naming))


def _flattened(node: Node, name: str, parts: Collection[str]) -> Iterator[Statement]:
    """Nested keys are further indices, so `alpha_1: {C: 3/40}` says `alpha_1(C) = 3/40`."""
    if isinstance(node, MappingNode):
        for key_node, value in node.value:
            key = written_text(key_node)
            if name and not name.endswith("."):
                yield from _flattened(value, f"{name}({key if ',' in key.strip(',') else quoted(key)})", parts)
            elif isinstance(value, MappingNode) and (key in parts or key == "answers"):
                yield from _flattened(value, name + f"{key}." * (key in parts), parts)
            else:
                yield from _flattened(value, "" if key == "answers" else name + key, parts)
    elif name:
        yield line_of(node), f"{name} = {written_text(node)}"
    elif isinstance(node, ScalarNode):
        yield from logical_lines(node.value, line_of(node))
    else:
        for item in node.value:
            yield from _flattened(item, "", parts)
