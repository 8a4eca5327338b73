"""The names that textbooks use and answer sheets don't, respelled as the problem's own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import quoted
from hmmcheck.handouts.excerpt import Excerpt
from hmmcheck.handouts.wording import BAUM_WELCH
from hmmcheck.notation.names import read_quantity
from hmmcheck.notation.paths import read_tags
from hmmcheck.notation.vocabulary import Quantity, Vocabulary

_SCRIPT = r"(?:\s*_\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w+))"
_ENTRY = rf"(?:\\pi|π|[aAbB])(?![a-zA-Z]){_SCRIPT}?"
_NEW = r"\s*(?:\^\s*(?:\{\s*\(?\s*(?:new|1|\*|\\prime)\s*\)?\s*\}|\*|new)|')"
_REESTIMATED = (
    rf"\\(?P<accent>[\^=~])\s*(?P<entry>{_ENTRY})|(?<![\w\\])(?P<bare>{_ENTRY}){_NEW}"
    rf"|(?P<letter>\\pi|π|\b[aAbB]){_NEW}(?P<script>{_SCRIPT})"
)
_NUMBERED = rf"(?<![\w\\])(\\?[A-Za-zα-ω]+)({_SCRIPT}|(?=[(\[]))(\s*[(\[][^()\[\]]*[)\]])?"
_BEST = r"(?:\\\^\s*[yqszYQSZ]|[yqszYQSZ]\s*\^\s*\{?\s*(?:\*|\\ast|\\star)\s*\}?)(?:_\{1:\w+\})?"
_WORDS = r"[xoXOwW](?:_\{1:\w+\})?"
_GREEK = r"\\(?:alpha|beta|gamma|delta|omega)"
_INDEX = r"\{?(\w+)\}?"


def _listed(found: re.Match[str]) -> str:
    """A name with an index above it, with all of its indices in brackets."""
    letter, *indices = filter(None, found.groups())
    return f"{letter}({','.join(indices)})"


_PLAINLY: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<![\w\\])(?:\\\^\s*)?(?:[Pp]|\\?Pr)(?:\s*_\s*(?:\{[^{}]*\}|\\[a-z]+|[A-Z]+))?\s*(?=[(\[])", "P"),
    (r"(?<![\w\\])[tqe](?=\([^()|]*\|)", "P"),
    (r"\\\^\s*(?:\\alpha|α)", "filtered"),
    (rf"({_GREEK})(?:_{_INDEX})?\^(?!\s*\{{?\s*(?:T|\\top))\{{?\(?(\w+)\)?\}}?(?:_{_INDEX}|\((\w+)\))?", _listed),
    (r"(?<=[|,(])\s*[XO]\s*=\s*[xo]\s*(?=[,)\]])", "x"),
    (r"P\(([^()|→]+)→([^()|→]+)\)", lambda found: f"P({found[2]}|{found[1]})"),
    (r"(?<=[{(,])t\s*=\s*(?=\d)", ""),
    (r"(?<=[({,|])\s*(?:\\langle\s*s\s*\\rangle|<s>|\\emptyset|\\varnothing)", "START"),
    (r"\s*[;,]\s*(?:\\lambda|\\theta|λ|θ)\s*(?=\))", ""),
    (rf"P\(\s*(?:{_WORDS}\s*,\s*{_BEST}|{_BEST}\s*,\s*{_WORDS})\s*(?:\|\s*\\?\w+\s*)?\)", "path_probability"),
    (r"\\max_(?:\w|\{[^{}]*(?:\{[^{}]*\})?\})\s*P\(\s*[xoyqsXOYQS]\s*,\s*[xoyqsXOYQS]\s*\)", "path_probability"),
    (r"(?<![\w\\])[Pp]\s*\^\s*\{?\s*(?:\*|\\ast|\\star)\s*\}?(?!\s*\()", "path_probability"),
    (r"\\?(?<![a-z])arg\s*\\?max", "argmax"),
    (r"\{\s*\}", " "),
]
_ANY_PLAINLY = re.compile("|".join(pattern for pattern, _ in _PLAINLY))


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.quantity = cache(self._quantity)
        self._renamed = cache(self._rename)

    def respelled(self, text: Excerpt, context: str = "") -> Excerpt:
        """`context` tells whether a hat marks an estimate from counts or one from a Baum-Welch step."""
        for pattern, plainly in _PLAINLY if _ANY_PLAINLY.search(text.text) else ():
            text = text.sub(pattern, plainly)
        named = text.sub(r"P\((?:[^()]|\([^()]*\))*\)", lambda found: self._event(found[0]) or text.group(found))
        estimated = named.sub(_REESTIMATED, lambda found: self._estimate(found, context) or named.group(found))
        return estimated.sub(_NUMBERED, lambda found: self._renamed(*found.groups("")) or estimated.group(found))

    def _quantity(self, text: str) -> Quantity | None:
        try:
            return read_quantity(text, self.vocabulary)
        except Unreadable:
            return None

    def _event(self, text: str) -> str | None:
        """A probability with numbered states, or with a whole path in it."""
        if self.quantity(text):
            return None
        states, length = self.vocabulary.states.ordered, self.vocabulary.length
        numbered = re.sub(
            r"([yqszYQSZ]_(?:\w+|\{[^{}]*\})\s*=\s*)(?:[sSq]_)?\{?(\d)\}?(?=\s*[,|)])",
            lambda found: (
                found[1] + quoted(states[int(found[2]) - 1]) if 0 < int(found[2]) <= len(states) else found[0]
            ),
            text,
        )
        if self.quantity(numbered):
            return numbered
        seen = r"[\s,]*".join(map(re.escape, self.vocabulary.observations[:50]))
        words, tags = rf"(?:{_WORDS}\s*=\s*)?\(?(?:{seen}|{_WORDS})\)?", r"(?:[yqszYQSZ](?:_\{1:\w+\})?\s*=)?([^|=]+?)"
        given = r"\s*(?:\|\s*(?:\\lambda|λ)\s*)?"
        forms = [(rf"{words}\s*,\s*{tags}{given}", "joint"), (rf"{tags}\s*,\s*{words}{given}", "joint")]
        for form, table in [*forms, (rf"{tags}\s*\|\s*{words}", "conditional")]:
            if found := re.fullmatch(form, text[2:-1].strip()):
                try:
                    path = read_tags(found[1], self.vocabulary, range(length, length + 1))
                except Unreadable:
                    continue
                return f"{table}({','.join(map(quoted, path))})"
        return None

    def _estimate(self, found: re.Match[str], context: str) -> str | None:
        entry = found["entry"] or found["bare"] or found["letter"] + found["script"]
        is_learned = "initial_count" in self.vocabulary.tables
        if not BAUM_WELCH.search(context) and found["accent"] != "=" and "new" not in found[0]:
            return entry if is_learned and found["accent"] == "^" else None
        letter = re.match(r"\\pi|.", entry)
        assert letter
        table = self.quantity(letter[0].upper() if letter[0] in "ab" else letter[0])
        return f"em_{table.table.name}{entry[letter.end() :]}" if table else None

    def _rename(self, letter: str, script: str, arguments: str) -> str | None:
        """A name with states or symbols by number (`a_{12}`), a count (`N(C,D)`), or Durbin's `f_C(2)` and `e_C(a)`."""
        if (
            letter == "b"
            and self.vocabulary.style.notation != "cmu"
            and arguments.strip(" ()") not in self.vocabulary.states
        ):
            letter = "B"
        elif self.quantity(letter + script + arguments):
            return None
        tables = {
            "f": ["alpha" if script else "features"],
            "e": ["emission"],
            "b": ["b", "beta"] if self._names_a_state(script) else ["b"],
        }
        counts = ["transition_count", "emission_count"] if re.search("[,→]", arguments) else []
        choices = counts if letter.lower() in ("n", "c", "count") and not script else tables.get(letter, [letter])
        numberings = list(self._numberings(script, arguments))
        for table, indices in product(choices, numberings[::-1] if letter in "aABe" else numberings):
            if (quantity := self.quantity(table + indices)) and len(quantity.shape) < 2:
                return table + indices
        return None

    def _names_a_state(self, script: str) -> bool:
        return script.strip(" _{}") in self.vocabulary.states

    def _numberings(self, script: str, arguments: str) -> Iterator[str]:
        """The indices as they are, then with the last of their numbers taken as positions, then with all of them."""
        yield script + arguments
        listed = [each.strip() for each in re.split("[,→]", script.strip(" _").removeprefix("{").removesuffix("}"))]
        listed = list(listed[0]) if not arguments and re.fullmatch(r"\d\d", listed[0]) and len(listed) == 1 else listed
        listed = [each for each in [*listed, *map(str.strip, arguments.strip()[1:-1].split(","))] if each]
        states, symbols = self.vocabulary.states.ordered, self.vocabulary.symbols.ordered

        def named(index: str, names: tuple[str, ...]) -> str:
            found = re.fullmatch(r"(?:[qSv]_?)?\{?(\d{1,3})\}?", index)
            return quoted(names[int(found[1]) - 1]) if found and 0 < int(found[1]) <= len(names) else index

        if 0 < len(listed) <= 3:
            first, *rest = listed
            yield f"({','.join([first, *(named(each, states) for each in rest)])})"
            yield f"({','.join([named(first, states), *rest])})"
            for names in (states, symbols):
                yield f"({','.join([named(first, states), *(named(each, names) for each in rest)])})"
