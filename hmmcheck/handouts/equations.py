"""What a chain states: which cells it is about, its working and its result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from hmmcheck.errors import Undefined, Unreadable
from hmmcheck.formula.cell import END, START, Cell, Tags
from hmmcheck.handouts.arrays import Array, written_array
from hmmcheck.handouts.chains import FRACTIONAL
from hmmcheck.handouts.excerpt import Excerpt
from hmmcheck.handouts.findings import Unread
from hmmcheck.handouts.links import Link, Scope, read_link
from hmmcheck.handouts.subject import Reading, Statement, Subject
from hmmcheck.handouts.wording import BAUM_WELCH, GREEDY, MBR
from hmmcheck.models.memm import Memm

_A_QUANTITY = re.compile(r"\\(?:alpha|beta|gamma|delta|omega|xi|psi|pi)|[αβγδωξψπ]|[A-Za-z](?:_|\d?[(\[])")
_GENERAL = re.compile(r"[_({,=|:]\s*(?:[sqyx]_\{?)?[ijkst]'?\s*(?:[-+]\s*1\s*)?(?:[,)}(|=]|$)|_\{[ijk]{2}\}")
_A_VARIABLE = re.compile(r"[a-zA-Z]_(?:\w|\{[^{}]*\})")
_WHOLE_NUMBERS = re.compile(r"(?:[-\d\s,&\[\]()]|\\\\|\\(?:begin|end)\{matrix\})+")
_STAR = r"\^\{?\s*(?:\*|\\ast|\\star|\\dagger)\}?"
_DECODED = re.compile(rf"(?=.*(?:\\\^|{_STAR}))(?:\\\^\s*)?[yqszYQSZ](?:{_STAR})?_\{{?(\d{{1,6}})\}}?(?:{_STAR})?")
_GREEDY_CHOICE = re.compile(r"greedy_\{?(\d{1,6})\}? ?\( ?(\S+?) ?\)")
_NODE = re.compile(r"\\?(alpha|beta|omega|delta|v)_\{?(\d{1,6})\}? ?\((.+)\)")
_REMARK = rf"\s*(?:(?<=\s)\((?:\d+ )?[^()\d]*\)|{_STAR}|[-*✓✔]|\\?[)\]}}])\s*$"
_OPTION = r"(?<=[({,;])\s*[^\s(){},;:]+\s*:"
_INNER_MATRIX = re.compile(
    r"\\begin\{matrix\}[^\\]*(?:\\(?!begin|end)[^\\]*)*(\\begin\{matrix\}.*?\\end\{matrix\})", re.S
)


def read_chain(texts: Sequence[Excerpt], subject: Subject, context: str = "", doubt: str = "") -> Reading:
    """The statements of a chain, one for each cell of the vector or matrix that it is about."""
    if len(texts) < 2 or len(links := [subject.speller.respelled(text, context) for text in texts if text]) < 2:
        return []
    if re.search(FRACTIONAL, links[0].text) and _named(links[-1], subject):
        links.reverse()
    for at, link in enumerate(links[:-1]):
        if cells := _named(link, subject):
            meant = [cells, *_reestimates(cells, subject, context)]
            return max((about(each, links[:at] + links[at + 1 :], subject, doubt) for each in meant), key=subject.score)
    for at, link in reversed(list(enumerate(links[:-1]))):
        state = subject.vocabulary.states.find(str(links[-1])) or ""
        if deciding := list(_decoded(str(link), state, subject, context)):
            return max((about(Array([cell]), links[at + 1 :], subject, doubt) for cell in deciding), key=subject.score)
    return _nameless(links, subject, doubt)


def about(cells: Array[Cell], texts: Sequence[Excerpt], subject: Subject, doubt: str = "") -> Reading:
    """The statements that some links make about some cells."""
    first = cells.entries[0]
    if subject.vocabulary.holds(first) in ("path", "rule"):
        return []  # a path is found wherever it is spelled out, and a general rule is left alone
    if first.table == "backpointer" and first.time == 1 and not texts[-1].text.strip("0 ,()[]"):
        return []  # Rabiner's way to say that there is none
    if first.table == "omega" and first.time == 0 and first.names != (START,):
        doubt = "Before the first observation, books differ on what this is."
    scope = Scope(subject.vocabulary, not cells.shape, first.calculator)
    links: list[Array[Link]] = []
    reading: Reading = []
    for text in texts:
        is_a_choice = text is texts[-1] and not subject.holds_a_number(first) and "max" not in text.text
        try:
            link = _choices(text, first, subject) if is_a_choice else _numbers(text, scope)
            links += _aligned(link, cells, subject)
        except Unreadable as fault:
            if text is texts[-1] and (entries := _entry_by_entry(text, cells, subject, doubt)):
                reading += entries
                continue
            is_specific = not _GENERAL.search(text.text) if is_a_choice else _has_numbers(text)
            reading += [Unread(text, fault.reason)] * is_specific
    said = [(cell, tuple(link.entries[at] for link in links)) for at, cell in enumerate(cells.entries)]
    return [*reading, *subject.statements(said, doubt)] if links else reading


def read_pointer(score: Cell | None, state: Excerpt, subject: Subject, doubt: str = "") -> Reading:
    """The statement made by the state beside a Viterbi score."""
    if not (score and score.table == "omega" and score.time and subject.vocabulary.states.find(state.text)):
        return []
    return about(Array([score._replace(table="backpointer", log="", calculator=None)]), [state], subject, doubt)


def _entry_by_entry(text: Excerpt, cells: Array[Cell], subject: Subject, doubt: str) -> Reading:
    """A matrix in which some entries are left blank or can't be read."""
    with suppress(Unreadable):
        if cells.shape and (written := written_array(text)):
            ways = [written, written.transposed()] if cells.entries[0].time else [written]
            pairs = [zip(cells.entries, way.entries, strict=True) for way in ways if way.shape == cells.shape]
            readings = (
                [
                    said
                    for cell, entry in each
                    if re.search(r"\w", entry.text)
                    for said in about(Array([cell]), [entry], subject, doubt)
                ]
                for each in pairs
            )
            best = max(readings, key=subject.score, default=[])
            return best if 2 * subject.score(best) >= len(best) else []  # or else it is no such matrix at all
    return []


def _named(text: Excerpt, subject: Subject) -> Array[Cell] | None:
    """The cells that a link names, if it does nothing else."""
    if text.text[0] in "0123456789.-" or re.search(FRACTIONAL, text.text):
        return None
    if quantity := subject.speller.quantity(re.sub(r"^\((.*\|.*)\)$", r"\1", str(text))):
        return Array(quantity.cells, quantity.shape)
    with suppress(Unreadable):
        if re.match(r"[(\[]|\\begin|\\langle", text.text) or re.search(r"(?:T|\\top)\}?$", text.text):
            link = read_link(text, Scope(subject.vocabulary))
            cells = [each.formula for each in link.entries if isinstance(each.formula, Cell)]
            return Array(cells, link.shape) if len(cells) == len(link.entries) else None
    return None


def _reestimates(cells: Array[Cell], subject: Subject, context: str) -> Iterator[Array[Cell]]:
    """Where Baum-Welch is the topic, a new estimate often goes by the name of the entry that it replaces."""
    table = f"em_{cells.entries[0].table}"
    if table in subject.vocabulary.named and BAUM_WELCH.search(context):
        yield Array([cell._replace(table=table) for cell in cells.entries], cells.shape)


def _numbers(text: Excerpt, scope: Scope) -> Array[Link]:
    """A link, read again if need be without a remark or the labels of options, or with its last bracket closed."""
    try:
        return read_link(text, scope)
    except Unreadable:
        attempts = [text.sub(_REMARK, ""), text.sub(_OPTION, ""), Excerpt.joined([text, text.standing_for(")")])]
        if inner := _INNER_MATRIX.match(text.text):  # the labels of a matrix, set around it by hand
            attempts = [text.group(inner, 1)]
        for attempt in attempts:
            with suppress(Unreadable):
                return read_link(attempt, scope)
        raise


def _choices(text: Excerpt, cell: Cell, subject: Subject) -> Array[Link]:
    is_a_list = subject.vocabulary.holds(cell) == "state" and not text.text.startswith("\\{")  # braces hold a tie
    written = (is_a_list and written_array(text)) or Array([text])
    for entry in written.entries:
        if fault := subject.answer(cell, Link(entry)).fault:
            raise Unreadable(fault.partition("\n")[0])
    return Array([Link(entry) for entry in written.entries], written.shape)


def _aligned(link: Array[Link], cells: Array[Cell], subject: Subject) -> list[Array[Link]]:
    """A link with its entries in the order of the cells. Time may run along either axis, but from-states are rows."""
    first = cells.entries[0]
    if cells.shape and not link.shape:
        if len(cells.shape) > 1 or first.time is None:
            return []  # the α of "α = 0.1" is some other α
        if first.table == "beta" and first.time == subject.vocabulary.length:
            return [Array([*link.entries] * len(cells.entries), cells.shape)]
    if link.shape == cells.shape and (len(link.shape) < 2 or first.time is None):
        return [link]
    if not (ways := [way for way in (link, link.transposed()) if way.shape == cells.shape]):
        wanted, found = (" by ".join(map(str, shape)) or "1" for shape in (cells.shape, link.shape))
        raise Unreadable(f"Expected {wanted} entries here, not {found}.")

    def fit(way: Array[Link]) -> int:
        said = zip(cells.entries, ((entry,) for entry in way.entries), strict=True)
        return subject.score(subject.statements(said))

    return [max(ways, key=fit)]


def _decoded(name: str, state: str, subject: Subject, context: str) -> Iterator[Cell]:
    """The cells that could decide one tag of a decoded path, as in `\\hat{y}_2 = C`, the likeliest first."""
    vocabulary, found = subject.vocabulary, _GREEDY_CHOICE.fullmatch(name) or _DECODED.fullmatch(name)
    if not found or not 0 < (time := int(found[1])) <= vocabulary.length or "backpointer" not in vocabulary.named:
        return
    if found.re is _GREEDY_CHOICE:
        yield from [Cell("greedy", time, (found[2],))] * (found[2] in (vocabulary.states if time > 1 else [START]))
        return

    def nearest(table: str) -> Tags:
        return START, *max(islice(subject.sample.ties(Cell(table)), 100), key=lambda tags: tags[time - 1] == state), END

    yield from [Cell("mbr", time)] * bool(MBR.search(context) and "mbr" in vocabulary.named)
    with suppress(Undefined):
        if GREEDY.search(context):
            yield Cell("greedy", time, (nearest("greedy_path")[time - 1],))
        yield Cell("backpointer", time + 1, (nearest("path")[time + 1],))


def _trellis_node(name: str, subject: Subject) -> Cell | None:
    """A value in a MEMM's trellis, which no question can ask for. A node is the last few tags."""
    found, model, vocabulary = _NODE.fullmatch(name), subject.solution.model, subject.vocabulary
    if not found or not isinstance(model, Memm):
        return None
    time, tags = int(found[2]), tuple(found[3].replace(",", " ").split())
    is_a_node = 0 < time <= vocabulary.length and len(tags) == min(time, model.order)
    table = found[1] if found[1] in ("alpha", "beta") else "omega"
    return Cell(table, time, tags) if is_a_node and all(tag in vocabulary.states for tag in tags) else None


def _nameless(texts: Sequence[Excerpt], subject: Subject, doubt: str) -> Reading:
    """A chain about no cell: its arithmetic can still be checked, though its quantity can't."""
    name = texts[0].text
    has_fractions = any(re.search(FRACTIONAL, text.text) for text in texts)
    if not (
        has_fractions or (_has_numbers(texts[-1]) and not _GENERAL.search(name) and not _A_VARIABLE.fullmatch(name))
    ):
        return []
    links: list[Array[Link]] = []
    reasons = []
    for text in texts:
        try:
            node = _trellis_node(str(text), subject)
            links.append(Array([Link(text, node)]) if node else _numbers(text, Scope(subject.vocabulary)))
        except Unreadable as fault:
            is_no_name = text is texts[0] and fault.position == 0 and fault.reason.startswith("Expected")
            reasons.append("The problem has no quantity by this name." if is_no_name else fault.reason)
    if len({link.shape for link in links}) > 1:
        reasons.append("The two sides differ in size.")
    reading: Reading = []
    if reasons and _A_QUANTITY.search(name):
        reading.append(Unread(Excerpt.joined([texts[0], texts[0].standing_for(" = "), texts[-1]]), reasons[0]))
    links = [link for link in links if link.shape == links[-1].shape]
    is_a_conversion = len(texts) == 2 and all(link.entries[0].literal for link in links)  # half of 0.6 = 0.3
    is_a_choice = any("argmax" in text.text for text in texts)
    if len(links) > 1 and links[-1].entries[0].is_numeric and not is_a_choice:
        is_named = not links[0].entries[0].is_numeric
        if is_named or (has_fractions and not (is_a_conversion and "frac" not in name and "/" not in name)):
            reading += [Statement(None, entry, doubt) for entry in zip(*(link.entries for link in links), strict=True)]
    return reading


def _has_numbers(text: Excerpt) -> bool:
    return bool(
        re.search(FRACTIONAL, text.text) or (_WHOLE_NUMBERS.fullmatch(text.text) and re.search(r"\d", text.text))
    )
