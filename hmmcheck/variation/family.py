"""All the variants of one problem, and each student's own run of draws from them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from hmmcheck.errors import HmmcheckError, ProblemError, Undefined
from hmmcheck.formula.cell import Cell
from hmmcheck.formula.digits import exact_text
from hmmcheck.formula.real import Exact
from hmmcheck.models.hmm import Hmm
from hmmcheck.models.ties import Ties
from hmmcheck.problem.pinning import Pin
from hmmcheck.problem.problem import OpenQuestion, Problem, Question
from hmmcheck.solution.key import Key
from hmmcheck.variation.dice import Dice
from hmmcheck.variation.form import Form
from hmmcheck.variation.givens import Givens, givens_of, model_with
from hmmcheck.variation.numbers import Numbers
from hmmcheck.variation.quotes import Passage, Quote, Quotes
from hmmcheck.variation.screening import ZERO, Screen
from hmmcheck.variation.sentences import Observations, Sentences

MAX_DRAWS = 2000
"""For one student, before the problem is said to have too little room."""
MAX_EDGES = 10_000
"""States squared, times observations."""
MAX_VARIED_WORDS = 200
"""More training words than this are a corpus, which nobody counts by hand and everyone shares."""

_SAMPLES = 50


class CannotVary(HmmcheckError):
    """A problem that has to be the same for everyone."""


class Variant(NamedTuple):
    givens: Givens
    key: Key


class Family:
    def __init__(self, original: Key, form: Form, preamble: Iterable[Passage] = ()) -> None:
        """It raises `CannotVary` if other numbers would change no answer, or would make the paper untrue."""
        self.original = Variant(givens_of(original.problem.model), original)
        self.notes: list[str] = []
        self.rejected: Counter[str] = Counter()
        self._problem, self._vocabulary = original.problem, original.vocabulary
        self._refuse_by_kind()
        quotes = Quotes(original, preamble)
        self._plan(form, quotes)
        self._samples = list(islice(self._unscreened(), _SAMPLES))
        self._refuse_by_samples(quotes)
        self._screen = Screen(original, self._samples)
        self.notes += [
            f"{self._problem.file}: No variant's answers would show the mistake {name}. Fix less, or ask for more."
            for name in self._screen.traps.blind_to
            if self._problem.fixed and "pseudocount" not in name  # one of 0 can't be left out
        ]
        self.stale = [
            at
            for at, question in enumerate(self._problem.questions)
            if isinstance(question, Question) and any(self._varies(cell) for cell, _ in question.accept)
        ]
        """Which questions have an `accept` that belongs to the old numbers."""

    def variants(self, *words: str) -> Iterator[Variant]:
        """The sound ones among the draws that some words, such as a seed and an id, lead to."""
        dice = Dice(self._digest, *words)
        for _ in range(MAX_DRAWS):
            givens = self._draw(dice)
            found = self._screen.passed(self._problem_with(givens))
            if isinstance(found, Key):
                yield Variant(givens, found)
            else:
                self.rejected[found] += 1

    def _plan(self, form: Form, quotes: Quotes) -> None:
        """Settle what is drawn and what is kept."""
        model, (numbers, sentences, observations) = self._problem.model, self.original.givens
        entries = numbers
        self._sentences = self._observations = None
        held = set(self._problem.fixed)
        if sentences and _are_few_and_plain(sentences):
            cells = (cell for table in model.entry_tables for cell in self._vocabulary.whole(table).cells)
            entries = {cell: self.original.key.solution.number(cell) for cell in cells}
            self._hold(held, quotes.of_training())
        else:
            held.add("training")
        held |= {cell for cell in numbers if _key_of(cell) in held}
        self._hold(held, quotes.of_entries(entries))
        self._entries = entries
        cells_held = {pin for pin in held if isinstance(pin, Cell) and pin.time is None}
        self._numbers = Numbers(numbers, form.typed, held, getattr(model, "scores", False), quotes.ranks_entries)
        if isinstance(model, Hmm):  # a MEMM's features and steps are written for its own sentence
            self._hold(held, quotes.of_observations(form.asks))
            self._observations = Observations(model, held, barred=set(quotes.words()) - set(observations))
            if model.training and "training" not in held:
                keeps_zeros = not model.training.pseudocount or bool(quotes.words())
                self._sentences = Sentences(sentences, model.conventions.stops, cells_held, keeps_zeros)
        self._digest = ascii(
            (sorted((str(cell), exact_text(x)) for cell, x in numbers.items()), sentences, observations)
        )

    def _hold(self, held: set[Pin], quotes: Iterable[Quote]) -> None:
        for where, words, pins in quotes:
            if new := sorted(map(str, pins - held)):
                listed = ", ".join(new[:4]) + f" and {len(new) - 4} more" * (len(new) > 4)
                self.notes.append(f'{where}: This says "{words}", so every paper keeps {listed}.')
                held |= pins

    def _draw(self, dice: Dice) -> Givens:
        _, sentences, observations = self.original.givens
        return Givens(
            self._numbers.draw(dice),
            self._sentences.draw(dice) if self._sentences else sentences,
            self._observations.draw(dice) if self._observations else observations,
        )

    def _problem_with(self, givens: Givens) -> Problem:
        return self._problem._replace(model=model_with(self._problem.model, givens))

    def _unscreened(self) -> Iterator[Key]:
        """Draws that are nobody's, which show what can differ between papers."""
        dice = Dice(self._digest)
        for _ in range(MAX_DRAWS):
            with suppress(ProblemError):
                yield Key(self._problem_with(self._draw(dice)))

    def _varies(self, cell: Cell) -> bool:
        def value(key: Key) -> object:
            with suppress(Undefined):
                found = key.solution.value(cell)
                return found.best if isinstance(found, Ties) else found
            return None

        return any(value(key) != value(self.original.key) for key in self._samples)

    def _refuse_by_kind(self) -> None:
        file, vocabulary = self._problem.file, self._vocabulary
        if vocabulary.unknowns:
            raise CannotVary(
                f"{file}: A problem in unknowns can't be varied: ties and mistakes depend on their values."
            )
        if len(vocabulary.states) ** 2 * vocabulary.length > MAX_EDGES:
            raise CannotVary(
                f"{file}: States squared times observations is past the limit for variants, {MAX_EDGES:,}."
            )

    def _refuse_by_samples(self, quotes: Quotes) -> None:
        file, key = self._problem.file, self.original.key
        if not self._samples:
            raise CannotVary(f"{file}: Every variant tried {ZERO}. Ask for figures rather than places.")
        if not any(map(self._varies, key.asked)):
            cause = "Nothing that is free to vary changes an answer, so there is too little room for variants."
            raise CannotVary("\n".join([*self.notes, f"{file}: {cause} Fix less, or ask for more."]))
        _work_main_tables(key)
        training = getattr(self._problem.model, "training", None)
        givens: list[Exact] = [*self._entries.values(), *([training.pseudocount] if training else [])]
        if found := quotes.result(givens, self._varies):
            (where, typed), cell = found
            raise CannotVary(f'{where}: "{typed}" is the value of {cell}, which differs in each variant. Take it out.')
        for question in self._problem.questions:
            is_unvouched = isinstance(question, OpenQuestion) and question.id not in self._problem.fixed
            if is_unvouched and isinstance(question, OpenQuestion) and quotes.is_about_this_model(question):
                raise CannotVary(
                    f"{file}:{question.line}: With other numbers, another choice may be right in {question.id}. "
                    f"Ask for a quantity instead or, if its answer always holds, add {question.id} to fixed."
                )


def _key_of(cell: Cell) -> str:
    """The key of the file that fixes a number along with all its like."""
    if cell.table == "local":
        return "initial" if cell.time == 1 else "steps"
    return {"weight": "features", "factor": "factors"}.get(cell.table, cell.table)


def _are_few_and_plain(sentences: Iterable[Iterable[tuple[str, str]]]) -> bool:
    """Whether they are counted by hand, and can be written as word_TAG."""
    tagged = [pair for sentence in sentences for pair in sentence]
    return len(tagged) <= MAX_VARIED_WORDS and not any(
        re.search(r"\s", word + tag) or "_" in tag for word, tag in tagged
    )


def _work_main_tables(key: Key) -> None:
    """The text may quote a result that no question asks for."""
    for table in set(key.problem.model.main_tables) - set(key.problem.model.entry_tables):
        with suppress(Undefined):
            for cell in key.vocabulary.whole(table).cells:
                key.solution.value(cell)
