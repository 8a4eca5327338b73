"""Lines of `name = value`, as answers and claims are written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import Cell
from hmmcheck.notation.answers import EQUALS, Answer, read_answer
from hmmcheck.notation.cursor import Cursor, compiled, plain
from hmmcheck.notation.names import take_quantity
from hmmcheck.notation.tables import split_table
from hmmcheck.notation.vocabulary import Quantity, Vocabulary

SEPARATOR = rf"&?\s*(?::=?|{EQUALS})"
LIST_MARK = r"[-*•>]\s|\(?(?:\d{1,3}[a-z]?|[a-z]|[ivx]{1,4})[.)]\s"

_ROW = r"[\[\]]|\\(?:end|frac)|(?!\d+[.)]\s)[-−(]?\.?\d[^:]*$"
_NEXT_STATEMENT = r"(?:[,;]|\sand\s|(?<=[\d\]])\s)\s*(?=[^\W\d]|\\)"


def logical_lines(text: str, first: int = 1) -> list[tuple[int, str]]:
    """The lines that say something, by number. A table or a chain that runs on over several is joined into one."""
    groups: list[tuple[int, list[str]]] = []
    awaits_rows = False
    for number, line in enumerate(text.split("\n"), first):
        if not (line := line.strip()) or line[0] == "#":
            continue
        if groups and (line[0] in "=≈" or (awaits_rows and "=" not in line and re.match(_ROW, line))):
            groups[-1][1].append(line)
        else:
            groups.append((number, [line]))
            awaits_rows = line[-1] in "=:" or (("[" in line or "\\" in line) and _opens_a_table(line))
    return [(number, "\n".join(lines)) for number, lines in groups]


def _opens_a_table(line: str) -> bool:
    return line.count("[") + line.count("\\begin") > line.count("]") + line.count("\\end")


class StatementReader:
    """Reads many statements about one problem, working out what each spelling of a name means only once."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._cells: dict[str, Cell] = {}

    def read(self, line: str, zeros_dropped: bool = False) -> list[tuple[Cell, Answer]]:
        name, sign, value = line.rpartition("=" if "=" in line else ":")
        is_simple = sign and "#" not in line and value[:1] != ">"
        if is_simple and (cell := self._cells.get(name + sign)):
            return [(cell, read_answer(value, self.vocabulary.holds(cell), self.vocabulary, zeros_dropped))]
        statements = list(split_statements(line, self.vocabulary))
        if is_simple and len(statements) == 1 and statements[0][1] == value and not statements[0][0].shape:
            self._cells[name + sign] = statements[0][0].cells[0]
        return [pair for each in statements for pair in read_values(*each, self.vocabulary, zeros_dropped)]


def read_statement(line: str, vocabulary: Vocabulary, zeros_dropped: bool = False) -> list[tuple[Cell, Answer]]:
    """The cells that a line answers. It raises `Unreadable` only if the line does not start with a quantity."""
    return StatementReader(vocabulary).read(line, zeros_dropped)


def split_statements(line: str, vocabulary: Vocabulary) -> Iterator[tuple[Quantity, str]]:
    """Each quantity that a line names with the text of its value. There are two in `pi(C) = 0.6, pi(D) = 0.4`."""
    cursor = Cursor(line)
    cursor.take(LIST_MARK)
    quantity = take_quantity(cursor, vocabulary)
    if not cursor.take(SEPARATOR):
        raise cursor.fault(f"Expected = and a value after {quantity}.")
    start = cursor.at
    last_sign = cursor.view.rfind("=", start, start + len(without_comment(line[start:], vocabulary)))
    for gap in islice(compiled(_NEXT_STATEMENT).finditer(cursor.view, start, last_sign), 200) if last_sign > 0 else ():
        cursor.at, value = gap.end(), cursor.view[start : gap.start()]
        if value.count("(") > value.count(")"):
            continue
        with suppress(Unreadable):
            following = take_quantity(cursor, vocabulary)
            if gap.start() >= start and cursor.take(EQUALS):
                yield quantity, line[start : gap.start()]
                quantity, start = following, cursor.at
    yield quantity, line[start:]


def read_values(
    quantity: Quantity, text: str, vocabulary: Vocabulary, zeros_dropped: bool = False
) -> list[tuple[Cell, Answer]]:
    """The answer that some text gives to each cell of a quantity."""
    holds, cells = vocabulary.holds(quantity.pattern), quantity.cells
    text = without_comment(text, vocabulary).strip()
    try:
        entries = _entries(quantity, text) if quantity.shape and plain(text).strip() else [text] * len(cells)
    except Unreadable as fault:
        return [(cell, Answer(text[:1000], fault=str(fault), is_whole_table=True)) for cell in cells]
    answers = (read_answer(entry, holds, vocabulary, zeros_dropped) for entry in entries)
    return list(zip(cells, answers, strict=True))


def without_comment(text: str, vocabulary: Vocabulary) -> str:
    """Text without what follows `#` on each line, unless `#` is in a state and only states follow it."""
    if "#" not in text:
        return text
    if not any("#" in state for state in vocabulary.states):
        return re.sub("#.*", "", text)
    tag_words = set(re.findall(r"\w+", " ".join([*vocabulary.states, "or", "END"]).lower()))
    for found in re.finditer("#([^#]*)", text):
        if not tag_words.issuperset(re.findall(r"\w+", found[1].lower())):
            return text[: found.start()]
    return text


def _entries(quantity: Quantity, text: str) -> list[str]:
    body = re.split(rf"(?<=[\])}}])\s*(?:{EQUALS})\s*(?=[\[(]|\\begin)", text)[-1]  # the last table of a chain
    try:
        return split_table(body, quantity.shape)
    except Unreadable:
        if quantity.table.name != "backpointer" or not quantity.spans_time:
            raise
    # The first row of backpointers can only be START, and people leave it out.
    rows, *others = quantity.shape
    later = split_table(body, (rows - 1, *others))
    return ["START"] * (quantity.size - len(later)) + later
