"""The tables of a model as they are typed: names, rows, entries and their sums."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from yaml import MappingNode, Node

from hmmcheck.errors import suggestion
from hmmcheck.formula.cell import Tags
from hmmcheck.formula.digits import approximate_text, ending_decimal, exact_text
from hmmcheck.formula.real import Exact
from hmmcheck.formula.symbolic import Space, Symbolic
from hmmcheck.notation.answers import Numeric, numeric
from hmmcheck.notation.arithmetic import parse
from hmmcheck.notation.vocabulary import Names, Style, Vocabulary
from hmmcheck.problem.parameters import is_a_probability
from hmmcheck.problem.source import Fault, Fields, Source, is_empty, items, text, words

Kind = Literal["probabilities", "excerpt", "scores"]

MAX_STATES = 200
MAX_STEPS = 20_000


def declared_names(source: Source, fields: Fields, key: str, mentioned: Iterable[str]) -> Names:
    """The states or symbols that a file lists, or else those that it mentions, in order of appearance."""
    names: dict[str, None] = {}
    if key not in fields:
        names = dict.fromkeys(mentioned)
    else:
        for name, node in words(fields[key], key):
            if name in names:
                source.report(node, f"{name} is in {key} twice. Keep one.")
            names[name] = None
    where = fields.get(key, fields.node)
    if not names:
        raise Fault(where, f"No {key} are named. List them, as in {key}: [a, b].")
    if key == "states" and len(names) > MAX_STATES:
        raise Fault(where, f"There are {len(names):,} states, and the limit is {MAX_STATES}.")
    return Names(key.removesuffix("s"), names)


def observed(source: Source, fields: Fields, symbols: Names | None) -> tuple[str, ...]:
    """The observations, each of which must be one of the symbols if there are any."""
    found = words(fields["observations"], "observations") if "observations" in fields else []
    if len(found) > MAX_STEPS:
        raise Fault(fields["observations"], f"There are {len(found):,} observations, and the limit is {MAX_STEPS:,}.")
    for word, node in dict(found).items():
        if symbols is not None and word not in symbols:
            hint = (
                "Separate observations with spaces, or put them in [...]." if "," in word else suggestion(word, symbols)
            )
            source.report(node, f"The observation {word} is not a symbol of the model. {hint}")
    return tuple(word for word, _ in found)


def keys_of(node: Node | None) -> list[str]:
    """The names that a row or table mentions at its top level."""
    return [text(key, "A name") for key, _ in node.value] if isinstance(node, MappingNode) else []


def columns_of(node: Node | None) -> list[str]:
    """The names that a table's rows mention."""
    rows = [row for _, row in node.value] if isinstance(node, MappingNode) else getattr(node, "value", [])
    return [name for row in rows if isinstance(row, Node) for name in keys_of(row)]


class Entries:
    """Reads the numbers of one model, and notices whether they are typed as decimals."""

    def __init__(self, source: Source, kind: Kind, style: Style, space: Space | None = None) -> None:
        self.source, self.kind, self.space = source, kind, space
        self._vocabulary = Vocabulary(style=style, unknowns=tuple(space.ranges) if space else ())
        self._read: dict[str, Numeric] = {}

    @property
    def style(self) -> Style:
        decimals = any(number.form != "whole" for number in self._read.values())
        return self._vocabulary.style._replace(decimals=decimals and not any("/" in typed for typed in self._read))

    def entry(self, node: Node, what: str) -> Exact:
        if is_empty(node):
            raise Fault(
                node, f"{what} has no value. Put a space after each colon, and use decimal points inside {{...}}."
            )
        typed = text(node, what)
        if typed not in self._read:
            number = numeric(parse(typed, self._vocabulary), typed, self.space and self.space.unknowns)
            value: Exact | Symbolic = number.value
            if isinstance(value, Symbolic) and (value.log or len(value.pieces) > 1):
                raise Fault(node, f"{what} may only add, multiply and divide its unknowns.")
            if self.kind != "scores" and not (
                is_a_probability(value) if isinstance(value, Symbolic) else 0 <= value <= 1
            ):
                fix = (
                    "Narrow the range."
                    if isinstance(value, Symbolic)
                    else "If the entries are logs or scores, add entries: scores."
                )
                raise Fault(node, f"{what} is {typed}, and a probability is from 0 to 1. {fix}")
            self._read[typed] = number
        return self._read[typed].value

    def by_name(self, node: Node, names: Names, what: str) -> dict[str, tuple[Node, Node]]:
        """The parts of a list in declared order, or of a mapping, each with the node where it starts."""
        if isinstance(node, MappingNode):
            fields = self.source.fields(node, what)
            for name, key in fields.key_nodes.items():
                if name not in names:
                    raise Fault(key, f"{name} is not a {names.noun}. {suggestion(name, names)}")
            return {name: (fields.key_nodes[name], value) for name, value in fields.items()}
        parts = items(node, what)
        if len(parts) != len(names):
            fix = (
                "Inside [...], write decimals with a point."
                if len(parts) > len(names)
                else "Write 0 where there is none."
            )
            raise Fault(node, f"{what} has {len(parts)} entries for {len(names)} {names.noun}s. {fix}")
        return {name: (part, part) for name, part in zip(names, parts, strict=True)}

    def row(self, node: Node, columns: Names, what: str) -> dict[str, Exact] | None:
        """A row's entries by name, or None once its faults are reported."""
        with self.source.reading(node):
            parts, row = self.by_name(node, columns, what), {}
            for name, (_, value) in parts.items():
                with self.source.reading(value):
                    row[name] = self.entry(value, f"The entry for {name}")
            return row if len(row) == len(parts) else None
        return None

    def distribution(self, node: Node, columns: Names, what: str) -> dict[str, Exact]:
        if (row := self.row(node, columns, what)) is not None:
            self.check_sum(node, what, row.values())
        return row or {}

    def table(
        self, node: Node, name: str, rows: Names, columns: Names, stops: dict[str, Exact] | None = None
    ) -> dict[Tags, Exact]:
        """A table with a distribution for each state. With stop probabilities, a row and its stop make one."""
        entries: dict[Tags, Exact] = {}
        with self.source.reading(node):
            typed = self.by_name(node, rows, name)
            for state in rows:
                where, value = typed.get(state, (node, MappingNode("", [])))
                what = f"The {name} row of {state}"
                if (row := self.row(value, columns, what)) is None:
                    continue
                what += " is missing, so it" * (state not in typed) + ", with its stop," * (
                    state in typed and bool(stops)
                )
                self.check_sum(where, what, [*row.values(), (stops or {}).get(state, Fraction(0))])
                entries |= {(state, column): entry for column, entry in row.items()}
        return entries

    def check_sum(self, node: Node, what: str, entries: Iterable[Exact]) -> None:
        total: Exact | Symbolic = sum(entries, Fraction(0))
        if self.kind == "scores" or total == 1:
            return
        if isinstance(total, Symbolic):
            if self.kind != "excerpt" or not is_a_probability(total):
                self.source.report(
                    node, f"{what} sums to {total}, which is not always {'at most ' * (self.kind == 'excerpt')}1."
                )
            return
        if self.kind == "excerpt" and total < 1:
            return
        if Fraction(98, 100) <= total <= Fraction(102, 100):
            fix = "If its entries were rounded, write them as fractions, such as 1/3."
        elif total < 1:
            fix = "Correct it or, if the table is part of a larger one, add entries: excerpt."
        else:
            fix = "Each row is one state's distribution: is the table transposed?"
        shown = ending_decimal(total) or exact_text(total) or approximate_text(total)
        self.source.report(node, f"{what} sums to {shown}, not {'at most ' * (self.kind == 'excerpt')}1. {fix}")
