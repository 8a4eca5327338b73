"""Whole paths spelled out in prose, and what the words around one claim for it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import Cell, Tags
from hmmcheck.handouts import wording
from hmmcheck.handouts.excerpt import Excerpt
from hmmcheck.handouts.links import Link
from hmmcheck.handouts.subject import Statement, Subject
from hmmcheck.notation.paths import read_tags
from hmmcheck.notation.vocabulary import Names

_BETWEEN = r"(?:[\s,→⟶>&-]|\\[Rr]ightarrow){1,12}"
_OPTION_LABEL = re.compile(r"\s*\)\s+:")
_WITHIN_A_NAME = re.compile(r"(?:\w\(|_\{|\\in\s*\\\{|\\begin\{matrix\}(?!\s*$))(?:[^()}]|\([^()]*\))*\(?$")


def whole_path(text: str, subject: Subject) -> Tags:
    """The path that the whole of some text spells, if it does."""
    length = subject.vocabulary.length
    try:
        tags = read_tags(text.replace("&", " "), subject.vocabulary, range(length, length + 1))
    except Unreadable:
        return ()
    return tags if len(tags) == length > 1 else ()


def spelled_paths(text: str, subject: Subject) -> Iterator[tuple[re.Match[str], Tags]]:
    """Each whole path in some text, except one that is only an argument, as in `P(D, C, C | x)`."""
    if "path" in subject.vocabulary.named:
        for found in _run_of_states(subject.vocabulary.states, subject.vocabulary.length).finditer(text):
            tags = whole_path(found[0], subject)
            is_an_option = _OPTION_LABEL.match(text, found.end())
            if (
                tags
                and not is_an_option
                and not _WITHIN_A_NAME.search(text, max(0, found.start() - 200), found.start())
            ):
                yield found, tags


def read_paths(text: Excerpt, subject: Subject, heading: str, lead: str) -> Iterator[Statement]:
    """A path is held to be the best only if the words say so. Any other is passed if it is, and never flagged."""
    start = 0
    meant: list[str] = []
    for found, _ in spelled_paths(text.text, subject):
        *sentences, before = wording.sentences(text.text[max(start, found.start() - 400) : found.start()])
        after = wording.sentences(text.text[found.end() : found.end() + 200])[0]
        if not start and not wording.has_words(before):  # it stands alone, as the answer to what came before
            before = f"{(sentences or [lead])[-1]} {before}"
        is_tied_with_the_last = start and re.fullmatch(r"(?:\\[a-z]+|\W)*or(?:\\[a-z]+|\W)*", before)
        meant = (
            meant
            if is_tied_with_the_last
            else wording.paths_meant(before, found[0], after, f"{heading}. {lead} {'. '.join(sentences)}")
        )
        is_a_tagged_sentence = re.search(r"\w\\?[_/]", found[0])
        if meant or not is_a_tagged_sentence:
            doubt = "" if meant else "The text doesn't say that this is the best path."
            cells = [Cell(table) for table in meant or wording.PATH_CUES if table in subject.vocabulary.named]
            ways = [subject.statements([(cell, (Link(text.group(found)),))], doubt) for cell in cells]
            yield from max(ways, key=subject.score, default=[])
        start = found.end()


def read_predictions(text: Excerpt, subject: Subject) -> Iterator[Statement]:
    """Sentences such as "the MBR prediction for Y_2 is C"."""
    for found in wording.PREDICTION.finditer(text.text):
        cell = Cell("mbr", int(found["time"]))
        if subject.vocabulary.has(cell) and found["state"] in subject.vocabulary.states:
            yield Statement(cell, (Link(text.group(found, "state")),))


@lru_cache(maxsize=32)
def _run_of_states(states: Names, length: int) -> re.Pattern[str]:
    """Two or more states with something between them, or single letters run together, and any START and END."""
    longest_first = sorted(states, key=len, reverse=True)
    spellings = [re.sub(r"\\?([$#&_%])", r"\\\\?\\\1", re.escape(state)) for state in longest_first]
    state = f"(?{'i' * all(len(each) > 2 for each in states)}:{'|'.join(spellings)})"
    tagged = rf"(?:\w+\\?[_/])?{state}"
    glued = rf"|{state}{{{length}}}" if all(len(each) == 1 and not each.isdigit() for each in states) else ""
    run = rf"(?:{tagged}(?:{_BETWEEN}{tagged}(?!\w))+{glued})"
    return re.compile(rf"(?<![\w\\.])(?:(?i:START){_BETWEEN})?{run}(?:{_BETWEEN}(?i:END|STOP))?(?![\w(]|\.\d)")
