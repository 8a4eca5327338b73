"""An HMM's tables from tagged sentences: count, add the pseudocount, and divide by the row's own total."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from hmmcheck.formula.cell import Cell
from hmmcheck.formula.tree import Formula, Number, add, divide, multiply
from hmmcheck.notation.vocabulary import Names, Table

Sentence = Sequence[tuple[str, str]]
"""Each word with its tag."""

PSEUDOCOUNT = Cell("pseudocount")
WIDE_ROW = 60
"""A row with more entries, such as a corpus's emissions, is totalled without a term for each."""


class Training:
    """Only the counts that are not zero are stored, so a large vocabulary costs nothing."""

    def __init__(
        self, sentences: Sequence[Sentence], pseudocount: Fraction, states: Names, symbols: Names, learns_final: bool
    ) -> None:
        self.sentences, self.pseudocount, self.learns_final = sentences, pseudocount, learns_final
        self._states, self._symbols = states, symbols
        self._counts: dict[str, Counter[tuple[str, ...]]] = {
            "initial": Counter((sentence[0][1],) for sentence in sentences),
            "transition": Counter((a[1], b[1]) for sentence in sentences for a, b in pairwise(sentence)),
            "emission": Counter((tag, word) for sentence in sentences for word, tag in sentence),
            "final": Counter((sentence[-1][1],) for sentence in sentences if learns_final),
        }
        self._row_counts: Counter[Cell] = Counter()
        for table, counts in self._counts.items():
            for names, count in counts.items():
                self._row_counts[_total(table, names)] += count

    def tables(self, entries: Sequence[Table]) -> list[Table]:
        """The working that leads to some tables of entries."""
        rows = [table for table in entries if table.name != "final"]
        return [
            Table(PSEUDOCOUNT.table, "count", named=False),
            *(table._replace(name=f"{table.name}_count", holds="count") for table in entries),
            *(table._replace(name=f"{table.name}_pseudocount", holds="count") for table in entries),
            *(Table(f"{table.name}_total", "count", axes=table.axes[:-1]) for table in rows),
        ]

    def is_empty(self, table: str, state: str) -> bool:
        """Whether a state's row would be 0/0."""
        return not self.pseudocount and not self._row_counts[_total(table, (state,))]

    def given(self, cell: Cell) -> Fraction | None:
        table, _, stage = cell.table.partition("_")
        if stage == "count":
            return Fraction(self._counts[table][cell.names])
        return self.pseudocount if cell == PSEUDOCOUNT else None

    def rules(self, cell: Cell) -> Iterator[Formula]:
        table, _, stage = cell.table.partition("_")
        if table not in self._counts:
            return
        if stage == "":
            yield divide(Cell(f"{table}_pseudocount", None, cell.names), _total(table, cell.names))
        elif stage == "pseudocount":
            yield add([Cell(f"{table}_count", None, cell.names), PSEUDOCOUNT])
        elif stage == "total":
            columns = self._symbols if table == "emission" else self._states
            stop = [Cell("final_pseudocount", None, cell.names)] if table == "transition" and self.learns_final else []
            if (width := len(columns) + len(stop)) > WIDE_ROW:
                yield add([Number(Fraction(self._row_counts[cell])), multiply(Number(Fraction(width)), PSEUDOCOUNT)])
            else:
                yield add([*(Cell(f"{table}_pseudocount", None, (*cell.names, name)) for name in columns), *stop])


def _total(table: str, names: tuple[str, ...]) -> Cell:
    """The total of the row that an entry is in. Stopping is one more column of the transitions."""
    if table == "initial":
        return Cell("initial_total")
    return Cell("emission_total" if table == "emission" else "transition_total", None, names[:1])
