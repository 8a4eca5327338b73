"""What a passage states about one problem."""

from __future__ import annotations

import re

from hmmcheck.formula.cell import Cell
from hmmcheck.handouts import wording
from hmmcheck.handouts.arrays import Array, bracketed
from hmmcheck.handouts.chains import FRACTIONAL, chains_in
from hmmcheck.handouts.equations import about, read_chain
from hmmcheck.handouts.excerpt import Excerpt
from hmmcheck.handouts.findings import Unread
from hmmcheck.handouts.grids import has_labels
from hmmcheck.handouts.labels import quantity_in
from hmmcheck.handouts.passages import BEGIN, Grid, Passage, grid_of
from hmmcheck.handouts.paths import read_paths, read_predictions, spelled_paths
from hmmcheck.handouts.subject import Reading, Subject, in_doubt
from hmmcheck.handouts.tables import read_table


def read_passage(passage: Passage, subject: Subject) -> Reading:
    context = f"{passage.heading}. {passage.lead}"
    if passage.kind == "table":
        return read_table(grid_of(passage.text), subject, context)
    text = passage.text
    if subject.part:
        text = text.sub(rf"(?<![\w.]){re.escape(subject.part)}\.(?=[^\s\d])", "")
    reading: Reading = [*read_paths(text, subject, passage.heading, passage.lead), *read_predictions(text, subject)]
    for chain in chains_in(text, subject.names) if re.search(r"[=≈\d]", text.text) else ():
        earlier = text.text[max(0, chain.start - 400) : chain.start]
        if matrices := _with_labelled_matrices(chain.links, subject, f"{context} {earlier}"):
            reading += matrices
            continue
        before = wording.sentences(earlier)[-1]
        is_in_words = chain.in_words or bool(re.match(r"[-.\d]|\\frac", chain.links[0].text))
        doubt = wording.doubt_about(before, text.text[chain.start : chain.start + 120], is_in_words)
        said = read_chain(chain.links, subject, f"{context} {earlier}", doubt)
        is_placed = any(isinstance(each, Unread) or each.cell for each in said)
        reading += said if is_placed else _in_words(chain.links, before, subject, doubt, said)
    if passage.kind == "quoted" and 2 * subject.score(reading) < len(reading):
        return in_doubt(reading, "This is set as code, and may be only an example.")
    return reading


def _in_words(links: list[Excerpt], before: str, subject: Subject, doubt: str, arithmetic: Reading) -> Reading:
    """A number whose quantity only the words before it could name."""
    is_worded = not links[0] or links[0].text.isalpha()
    values = links[is_worded:]
    is_a_constant = re.fullmatch(r"\\[a-z]+|[α-ω]", links[0].text)  # a learning rate, say
    if not values or is_a_constant or not re.search(rf"{FRACTIONAL}|^-\d+$", values[-1].text):
        return arithmetic
    if cells := _described(f"{before} {links[0] if is_worded else ''}", subject):
        return max((about(Array([cell]), values, subject, doubt) for cell in cells), key=subject.score)
    if not arithmetic and wording.PROBABILITY.search(before) and not wording.CROSS_REFERENCE.search(before):
        return [Unread(values[-1], "The sentence doesn't say plainly which quantity this is.")]
    return arithmetic


def _with_labelled_matrices(links: list[Excerpt], subject: Subject, context: str) -> Reading:
    """A chain in which some matrices have labels, and so are read as tables."""
    grids = [_labelled_matrix(link, subject) for link in links]
    if not any(grids):
        return []
    name = None if grids[0] else quantity_in(links[0], subject, context)
    others = [link for link, grid in zip(links, grids, strict=True) if not grid]
    tables = [each for grid in grids if grid for each in read_table(grid, subject, context, name)]
    return read_chain(others, subject, context) + tables


def _labelled_matrix(text: Excerpt, subject: Subject) -> Grid | None:
    opening = re.match(rf"[(\[\s]*(?={re.escape(BEGIN)})", text.text)
    found = opening and bracketed(text, opening.end())
    if not found or text.text[found.end :].strip(")] "):
        return None
    grid = grid_of(found.inside)
    return grid if has_labels(grid, subject) else None


def _described(words: str, subject: Subject) -> list[Cell]:
    """The cells that the words just before a number could mean, as in "the likelihood of the sentence is"."""
    tables = subject.vocabulary.named
    words = " ".join(words.split())
    for table, phrase in wording.NUMBERS.items():
        if table in tables and (
            found := re.search(rf"(?i)(?:^|\b(?:the|a|so|and|its) )(log.)?(?:{phrase})(?: of)?$", words)
        ):
            return [Cell(table, log="log" * bool(found[1]))]
    for spelled, tags in list(spelled_paths(words, subject))[-1:]:
        if found := wording.OF_THAT_PATH.fullmatch(words, spelled.end()):
            cells = [Cell("joint", None, tags), Cell("conditional", None, tags), Cell("path_probability")]
            return [cell._replace(log="log" * bool(found[1])) for cell in cells if cell.table in tables]
    return []
