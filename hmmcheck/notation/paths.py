"""States and paths as people write them: `D C C`, `D -> C -> C`, `<D, C, C>`, `DCC`, `START-D-C-C-END`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hmmcheck.errors import Unreadable
from hmmcheck.formula.cell import END, START, Tags
from hmmcheck.notation.cursor import Cursor, compiled
from hmmcheck.notation.vocabulary import Vocabulary

_SEPARATOR = r"""\\(?:[Ll]ong)?(?:to|[Rr]ightarrow|[lr]angle|[{}])|=>|[\s,;\-><→⟶⇒➔➜⟨⟩〈〉()\[\]{}'"“”‘’`*]|\.\s*$"""
_END_WORD = r"(?i)(?:(start|begin|bos)|end|stop|eos)(?![^\W_])|(<s>)|</s>"
_MAX_READINGS = 6


class _Reading(NamedTuple):
    """A way to read the text so far, as a linked list so that a long path takes linear time."""

    before: _Reading | None
    name: str


def read_tags(text: str, vocabulary: Vocabulary, lengths: range) -> Tags:
    """The states that text spells. Where it could be split in several ways, the expected lengths choose."""
    cursor = Cursor(text)
    readings, reached = _readings(cursor, vocabulary, glued=False)
    if not any(len(tags) in lengths for tags in readings):
        glued, _ = _readings(cursor, vocabulary, glued=True)
        # Any short word could be letters run together, so those must come out right or be spelled as declared.
        readings |= {tags for tags in glued if len(tags) in lengths or "".join(tags) == text.strip()}
    readings = {tags for tags in readings if len(tags) in lengths} or readings
    if len(readings) > 1:
        first, second, *_ = (" ".join(tags) for tags in sorted(readings))
        raise Unreadable(f"This could be {first} or {second}. Put spaces between the states.", text)
    if not readings:
        cursor.at = reached
        raise cursor.unknown_name(vocabulary.states)
    return readings.pop()


def take_tags(cursor: Cursor, vocabulary: Vocabulary, closer: str, lengths: range) -> Tags:
    """The tags up to a closing bracket, as in `joint(D,C,C)`."""
    start = cursor.at
    while not cursor.sees(closer) and not cursor.done:
        cursor.take_name(vocabulary.states) or cursor.take(".")
    end = cursor.expect(closer, "a closing bracket").start()
    try:
        tags = read_tags(cursor.text[start:end], vocabulary, lengths)
    except Unreadable as fault:
        raise cursor.fault(fault.reason, start + fault.position) from None
    if len(tags) not in lengths or not all(tag in vocabulary.states for tag in tags):
        wanted = lengths[0] if len(lengths) == 1 else f"{lengths[0]} to {lengths[-1]}"
        raise cursor.fault(f"Expected {wanted} states here, not {len(tags)}.", start)
    return tags


def _readings(cursor: Cursor, vocabulary: Vocabulary, glued: bool) -> tuple[set[Tags], int]:
    """Ways to split the whole text into states, and how far the best attempt got."""
    ways: dict[int, list[_Reading | None]] = {0: [None]}
    reached = 0
    for at in range(len(cursor.text)):
        if not (here := ways.pop(at, None)):
            continue
        reached = at
        for name, end in _pieces(cursor, at, vocabulary, glued):
            there = ways.setdefault(end, [])
            extended = [_Reading(way, name) for way in here] if name else here
            there.extend(extended[: _MAX_READINGS - len(there)])
    return {tags for way in ways.get(len(cursor.text), []) if (tags := _tags(way, vocabulary))}, reached


def _pieces(cursor: Cursor, at: int, vocabulary: Vocabulary, glued: bool) -> Iterator[tuple[str, int]]:
    """What could come next and where it ends: a state, START or END, or else (with no name) something to skip."""
    text, view = cursor.text, cursor.view

    def ends_a_word(end: int) -> bool:
        return not (view[end - 1].isalnum() and view[end : end + 1].isalnum())

    states = {*vocabulary.states.at(text, at), *vocabulary.states.at(view, at)}
    yield from sorted((state, end) for state, end in states if glued or ends_a_word(end))
    if found := compiled(_END_WORD).match(view, at):
        if not vocabulary.states.find(found[0]):
            yield START if found[1] or found[2] else END, found.end()
    elif found := compiled(_SEPARATOR).match(view, at):
        is_part_of_a_name = any(end > at + 1 for _, end in states) or (
            text[at] == "$" and "$" in "".join(vocabulary.states)
        )
        yield from [("", found.end())] * (not is_part_of_a_name)
    for _, end in vocabulary.symbols.at(text, at):  # the word of Liverpool_D
        if text[end : end + 1] in ("_", "/"):
            yield "", end + 1


def _tags(way: _Reading | None, vocabulary: Vocabulary) -> Tags:
    """A reading in order, without a START before it or an END after it. It is empty if either comes in between."""
    names = []
    while way:
        names.append(way.name)
        way = way.before
    names.reverse()
    if len(names) == 1:
        return tuple(names)
    first = int(names[:1] == [START] and START not in vocabulary.states)
    last = len(names) - (names[-1:] == [END] and END not in vocabulary.states)
    return tuple(names[first:last]) if all(name in vocabulary.states for name in names[first:last]) else ()
