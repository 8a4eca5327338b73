"""What a problem's prose says about its givens. A variant keeps the prose, so it must keep those too."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.real import Exact
from hmmcheck.notation.answers import Numeric, read_number
from hmmcheck.notation.names import read_quantity
from hmmcheck.notation.vocabulary import Vocabulary
from hmmcheck.problem.pinning import Pin, observation
from hmmcheck.problem.problem import OpenQuestion, Prose
from hmmcheck.solution.key import Key
from hmmcheck.variation.givens import givens_of
from hmmcheck.variation.numbers import bare, rows_of

_SMALL = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {word: str(n) for n, word in enumerate(_SMALL)} | {"half": "1/2", "quarter": "1/4"}
_COUNT = rf"(?:\d+|{'|'.join(_SMALL)})"
_NUMERAL = re.compile(
    rf"(?i)\\[dt]?frac\s*(?:\{{\d+\}}|\d)\s*(?:\{{\d+\}}|\d)|[¼-¾⅐-⅞]|\b(?:half|quarter)\b"
    rf"|\b{_COUNT}(?: \w+)? (?:in|out of) {_COUNT}\b"
    r"|(?<![\w.^])(?<![_^]\{)[-−]?(?:\d+/\d+|(?:\d*\.\d+|0,\d+|\d+)"
    r"(?:e-?\d+|\s*\\times\s*10\^\{?-\d+\}?|\s*\\?%| per ?cent)?)"
)
_FAIR = re.compile(r"(?i)\b(?:fair|unbiased)\b")
_EVEN = re.compile(r"(?i)\b(?:uniform(?:ly)?|equal(?:ly)?|equiprobable|at random)\b")
_SYMMETRIC = re.compile(r"(?i)\bsymmetric(?:al)?\b")
_RANKED = re.compile(
    r"(?i)\b(?:usually|mostly|often|occasionally|now and then|rarely|seldom|unlikely|likelier|more|fewer"
    r"|less (?!than)|tends?|favou?r\w*|prefer\w*|biased|loaded|persist\w*|sticky)\b"
)
_RESULT = re.compile(
    r"(?i)alpha|beta|omega|delta|gamma|[αβωδγ]|P\(x\)|\|\s*x\)|likelihood|posterior"
    r"|\b(?:show|check|verify|confirm) that"
)
_DEFINITION = re.compile(r"(?i)\b(?:whether|either)\b[^,;:]*|\S+ (?:means|denotes|stands for)\b[^,;:]*")
"""A clause that says what can be observed, and not what was."""


class Passage(NamedTuple):
    """A sentence of the instructor's, and where it is."""

    where: str
    text: str


class Quote(NamedTuple):
    where: str
    words: str
    pins: frozenset[Pin]
    """What has to stay as it is for the words to stay true."""


def passages(file: Path, prose: Iterable[Prose]) -> list[Passage]:
    return [
        Passage(f"{file}:{line + text.count(chr(10), 0, sentence.start())}", " ".join(sentence[0].split()))
        for text, line in prose
        for sentence in re.finditer(r"(?s)\S.*?(?:[.?!](?=\s)|\Z)", text)
    ]


class Quotes:
    def __init__(self, key: Key, preamble: Iterable[Passage]) -> None:
        """`preamble` is the text of the problem's homework. A title is only a name, and is not read."""
        problem = key.problem
        self._key, self._givens, self._vocabulary = key, givens_of(problem.model), key.vocabulary
        choices = [text for each in problem.questions if isinstance(each, OpenQuestion) for _, text in each.choices]
        self._story = [*preamble, *passages(problem.file, [problem.text])]
        self._all = [*self._story, *passages(problem.file, [*(each.text for each in problem.questions), *choices])]

    @property
    def ranks_entries(self) -> bool:
        """Whether the story says that one thing is likelier than another."""
        return any(_RANKED.search(passage.text) for passage in self._story)

    def words(self) -> dict[str, str]:
        """Each symbol that is mentioned, with where. A bare list of them all says nothing about any one."""
        found: dict[str, str] = {}
        for where, text in self._all:
            text = _DEFINITION.sub("", self._without_the_list_of_symbols(text))
            found = {word: where for word in self._vocabulary.symbols if _mentions(text, word)} | found
        return found

    def of_observations(self, asks: dict[int, str]) -> Iterator[Quote]:
        observed = dict(enumerate(self._givens.observations, 1))
        for word, where in self.words().items():
            yield Quote(where, word, frozenset(observation(t) for t in observed if observed[t] == word))
        for line, ask in asks.items():
            times = [t for t in observed if not self._reads_the_same_without(t, ask)]
            yield Quote(f"{self._key.problem.file}:{line}", ask, frozenset(map(observation, times)))

    def of_training(self) -> Iterator[Quote]:
        tagged = {f"{word}_{tag}" for sentence in self._givens.sentences for word, tag in sentence}
        for where, text in self._all:
            for token in re.sub(r"[\\{}$`*]", "", text).split():
                if token in tagged or token.strip(".,;:()\"'“”") in tagged:
                    yield Quote(where, token, frozenset(["training"]))

    def of_entries(self, entries: dict[Cell, Exact]) -> Iterator[Quote]:
        even = [row for row in rows_of(entries) if len(row) > 1 and len({bare(entries[cell]) for cell in row}) == 1]
        dice = [cell for row in even for cell in row if cell.table == "emission"]
        has_whole_numbers = any((bare(value) or 0) > 1 for value in entries.values())
        for where, text in self._all:
            for typed, number in _numerals(text):
                if has_whole_numbers or not typed.isdigit():
                    yield Quote(where, typed, frozenset(cell for cell in entries if _is(number, entries[cell])))
            if said := _EVEN.search(text):
                yield Quote(where, said[0], frozenset(cell for row in even for cell in row))
            if said := _FAIR.search(text):
                yield Quote(where, said[0], frozenset(dice))
            if said := _SYMMETRIC.search(text):
                yield Quote(where, said[0], frozenset(cell for cell in entries if cell.table == "transition"))
        for state in filter(_FAIR.search, self._vocabulary.states):
            yield Quote(str(self._key.problem.file), state, frozenset(cell for cell in dice if cell.names[0] == state))

    def result(self, givens: Collection[Exact], varies: Callable[[Cell], bool]) -> tuple[Passage, Cell] | None:
        """A number in the prose that is worked out from the givens, and so can't be kept by keeping any one."""
        solution = self._key.solution
        results = {
            cell: value
            for cell, value in solution.worked.items()
            if isinstance(value, Exact) and cell.plain.table not in solution.model.entry_tables
            if solution.vocabulary.holds(cell) != "count"
        }
        for where, text in self._all:
            for typed, number in _numerals(text):
                is_given = any(_is(number, value) for value in givens) and not _RESULT.search(text)
                matches = (cell for cell, value in results.items() if _is(number, value) and varies(cell))
                if not (typed.isdigit() or is_given) and (cell := next(matches, None)):
                    return Passage(where, typed), cell
        return None

    def is_about_this_model(self, question: OpenQuestion) -> bool:
        """Whether multiple choice names a state or offers a probability, as that about the method does not."""
        choices = [choice.text for _, choice in question.choices]
        texts = [re.sub(r"\b(?:A|I) (?=[a-z]{2})|O\([^)]*\)", "", text) for text in (question.text.text, *choices)]
        names_a_state = any(_mentions(text, state) for text in texts for state in self._vocabulary.states)
        has_numbers = any(0 < number.value < 1 or number.value < 0 for text in choices for _, number in _numerals(text))
        return bool(choices) and (names_a_state or has_numbers)

    def _reads_the_same_without(self, time: int, ask: str) -> bool:
        """It does not in `emission(C, x_2)` or `P(Y_2 = C | x_2 = win)`."""
        words = self._givens.observations
        other = self._vocabulary._replace(observations=(*words[: time - 1], "\0", *words[time:]))
        with suppress(Unreadable):
            return read_quantity(ask, other) == read_quantity(ask, self._vocabulary)
        return False

    def _without_the_list_of_symbols(self, text: str) -> str:
        symbols = self._vocabulary.symbols.ordered
        if len(symbols) < 2 or symbols == self._givens.observations:
            return text
        listed = r"\W+(?:(?:and|or)\W+)?".join(map(re.escape, symbols))
        is_observed = " ".join(symbols) in " ".join(self._givens.observations)
        return re.sub(listed, lambda found: found[0] * (is_observed and not re.search(r"\bor\b|\}", found[0])), text)


def _mentions(text: str, name: str) -> bool:
    """A longer word may be inflected: walks, walked."""
    spelled = re.escape(name) + r"(?:s|es|\w?ed|\w?ing|d)?" * (len(name) > 3)
    return bool(re.search(rf"(?<![^\W_]){spelled}(?![^\W_])", text, re.IGNORECASE if len(name) > 1 else 0))


def _numerals(text: str) -> Iterator[tuple[str, Numeric]]:
    for found in _NUMERAL.finditer(text):
        typed = re.sub(r"(?: (?!out)\w+)? (?:in|out of) ", "/", re.sub(" per ?cent", "%", found[0].lower()))
        with suppress(Unreadable):
            yield found[0], read_number(re.sub(r"[a-z]+", lambda w: _SPELLED.get(w[0], w[0]), typed), Vocabulary())


def _is(number: Numeric, value: Exact) -> bool:
    """Whether a number is a value, what it is the log of, or a rounding too fine to be chance."""
    is_fine = number.figures > 1
    return bool(value) and (
        number.value in (value, bare(value)) or (is_fine and number.rounds(Numeric(value, "whole")))
    )
