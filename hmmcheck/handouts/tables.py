"""What a table states. Its labels give the indices; its heading, or else its numbers, tell which quantity it holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from hmmcheck.formula.cell import Cell
from hmmcheck.handouts.arrays import Array
from hmmcheck.handouts.chains import FRACTIONAL, chains_in
from hmmcheck.handouts.equations import about, read_chain
from hmmcheck.handouts.excerpt import Excerpt
from hmmcheck.handouts.findings import Unread
from hmmcheck.handouts.grids import NUMBER, Entry, Layout, stacked
from hmmcheck.handouts.labels import cell_of, kinds_mentioned, quantity_in
from hmmcheck.handouts.passages import Grid
from hmmcheck.handouts.subject import Reading, Statement, Subject, in_doubt
from hmmcheck.handouts.wording import MARKS

_SAMPLE = 16
"""About how many entries are tried against each quantity, to tell which a table holds."""
_POINTER = (
    r"\s*(?:[(\[,/←]|\\(?:leftarrow|gets)|\s(?=from|via)|[_^]\{?\(?)\s*(?:from|via|←|\\leftarrow|bp?\s*[:=])?"
    r"\s*([^\s()\[\]{}]+)[\s)\]}]*$"
)


class _Value(NamedTuple):
    entry: Entry
    links: list[Excerpt]
    pointer: Excerpt | None
    """The state written beside a Viterbi score."""


class _Way(NamedTuple):
    kind: Cell
    is_turned: bool = False
    """Whether from-states are columns."""


def read_table(grid: Grid, subject: Subject, context: str, name: Cell | None = None) -> Reading:
    """`name` is the quantity that an equation sets the table equal to."""
    layouts = [Layout(each, subject, context) for each in stacked(grid, subject) if each]
    return [said for layout in layouts for said in _Table(layout, context, name).reading()]


class _Table:
    def __init__(self, layout: Layout, context: str, name: Cell | None) -> None:
        self.layout, self.subject, self.context = layout, layout.subject, context
        self.name = name or next(filter(None, (layout.label(cell).kind for cell in layout.corner)), None)
        self.corner = " ".join(map(str, layout.corner))

    def reading(self) -> Reading:
        reading: Reading = []
        unnamed: list[_Value] = []
        by_aside: dict[str, Reading] = {}
        for entry in self.layout.entries():
            if MARKS.search(entry.aside):
                continue
            text, pointer = self._without_pointer(entry.text)
            chains = [chain.links for chain in chains_in(text, self.subject.names)]
            own = [each for links in chains for each in read_chain(links, self.subject, self.context)]
            value = _Value(entry, list(filter(None, chains[0])) if len(chains) == 1 else [text], pointer)
            kinds = [label.kind for label in (*entry.row, *entry.column) if label.kind]
            if not value.links or any(isinstance(each, Statement) and each.cell for each in own):
                reading += own
            elif kinds:
                by_aside.setdefault(entry.aside, []).extend(self._placed([value], _Way(max(kinds, key=_indices))))
            else:
                unnamed.append(value)
        for aside, said in by_aside.items():
            is_other = aside and 2 * self.subject.score(said) < len(said)
            reading += in_doubt(said, f"This is headed {aside}, so it may be something else.") if is_other else said
        return reading + self._placed(unnamed, self._best_way(unnamed) if unnamed else None)

    def _without_pointer(self, text: Excerpt) -> tuple[Excerpt, Excerpt | None]:
        found = re.search(_POINTER, text.text[:500])
        if found and re.search(r"\d\W*$", text.text[: found.start()]) and not found[1][0].isdigit():
            state = text.group(found, 1)
            return (text[: found.start()], state) if self.layout.label(state).state else (text, None)
        return text, None

    def _best_way(self, values: list[_Value]) -> _Way | None:
        """The quantity that the table names, or that most of its numbers fit, or that is mentioned and some fit."""
        subject, sample = self.subject, values[:: 1 + len(values) // _SAMPLE]
        may_turn = not re.search(r"(?i)\bfrom\b.*\bto\b", self.corner)

        def scored(kinds: Sequence[Cell]) -> dict[_Way, int]:
            ways = [_Way(kind) for kind in kinds] + [
                _Way(k, True) for k in kinds if may_turn and "transition" in k.table
            ]
            readings = {way: [each for value in sample for each in self._said(value, way)] for way in ways}
            return {way: subject.score(reading) for way, reading in readings.items() if reading}

        if self.name and (named := scored([self.name])):
            return max(named, key=named.__getitem__)
        words = f"{self.context} {self.corner} {self.layout.grid[-1][0]}"
        events = (quantity_in(Excerpt().standing_for(each), subject) for each in re.findall(r"P\([^()]*\)", words))
        mentioned = scored([*kinds_mentioned(words, subject), *filter(None, events)])
        every = [subject.vocabulary.whole(table).pattern for table in subject.vocabulary.named]
        scores = mentioned | ({} if len(sample) in mentioned.values() else scored(every))
        best = max(scores, key=scores.__getitem__, default=None)
        fits = best and scores[best] > 1 and 2 * scores[best] > len(sample)
        return best if fits or (best in mentioned and best and scores[best]) else None

    def _placed(self, values: list[_Value], way: _Way | None) -> Reading:
        return [each for value in values for each in (way and self._said(value, way)) or self._unplaced(value)]

    def _said(self, value: _Value, way: _Way) -> Reading:
        (_, row, column, _), links, pointer = value
        if not (cell := cell_of(way.kind, column + row if way.is_turned else row + column, self.subject)):
            return []
        result = links[-1]
        is_a_number = bool(NUMBER.search(str(result)))
        is_a_choice = not re.search(FRACTIONAL, result.text) and (
            self.layout.label(result).state or " or " in result.text
        )
        if is_a_choice and not is_a_number if self.subject.holds_a_number(cell) else not is_a_choice:
            return []
        reading = about(Array([cell]), links, self.subject)
        if pointer and cell.table == "omega" and cell.time:
            reading += about(
                Array([cell._replace(table="backpointer", log="", calculator=None)]), [pointer], self.subject
            )
        return reading

    def _unplaced(self, value: _Value) -> Reading:
        """An entry of no known cell is unchecked if the table is about the problem, though its arithmetic is not."""
        labels = (*value.entry.row, *value.entry.column)
        if not self.name and not any(any(label._replace(time=None)) for label in labels):
            return []
        arithmetic: Reading = [each for each in read_chain(value.links, self.subject) if isinstance(each, Statement)]
        is_a_value = re.search(FRACTIONAL, value.links[-1].text)
        return arithmetic + [Unread(value.links[-1], "The table doesn't say which quantity this is.")] * bool(
            is_a_value
        )


def _indices(kind: Cell) -> int:
    return (kind.time is not None) + sum(map(bool, kind.names))
