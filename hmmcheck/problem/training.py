"""Tagged sentences, in the problem file or in a corpus file beside it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from yaml import MappingNode, Node, ScalarNode

from hmmcheck.errors import suggestion
from hmmcheck.files import line_of, read_text
from hmmcheck.models.estimation import Sentence
from hmmcheck.notation.vocabulary import Names
from hmmcheck.problem.source import Fault, Source, items, prose, text

Line = tuple[int, str]


def read_sentences(source: Source, node: Node, states: Names | None, symbols: Names | None) -> list[Sentence]:
    """The sentences, checked against the states and symbols if those are declared."""
    lines: Iterable[Line]
    origin = source
    if isinstance(node, MappingNode):
        name = source.fields(node, "training", ["file"]).required("file", "Write training: {file: corpus.txt}.")
        origin = Source(source.file.parent / text(name, "file"))
        with source.reading(name):
            lines = enumerate(read_text(origin.file).split("\n"), 1)
        source.stop_if_faulty()
    elif isinstance(node, ScalarNode):
        block = prose(node, "training")
        lines = enumerate(block.text.split("\n"), block.line)
    else:
        lines = [(line_of(item), text(item, "A training sentence")) for item in items(node, "training")]
    sentences: list[list[tuple[str, str]]] = [[]]
    for number, pair in _tagged(origin, list(lines)):
        if pair is None:
            sentences += [[]] * bool(sentences[-1])
            continue
        for name_used, names in zip(pair, (symbols, states), strict=True):
            if names is not None and name_used not in names:
                origin.report(number, f"{name_used} is not among the {names.noun}s. {suggestion(name_used, names)}")
        sentences[-1].append(pair)
    origin.stop_if_faulty()
    if not sentences[0]:
        raise Fault(node, "There are no training sentences. Write each as word_TAG word_TAG ...")
    return [sentence for sentence in sentences if sentence]


def _tagged(origin: Source, lines: list[Line]) -> Iterator[tuple[int, tuple[str, str] | None]]:
    """Each word with its tag, and None wherever a sentence ends."""
    first = next((line.strip() for _, line in lines if line.strip()), "")
    in_columns = "\t" in first and not all("_" in token for token in first.split())
    for number, line in lines:
        tokens = [line.strip()] * bool(line.strip()) if in_columns else line.split()
        for token in tokens:
            word, _, tag = token.rpartition("\t" if in_columns else "_")
            if word.strip() and tag and "\t" not in word.strip():
                yield number, (word.strip(), tag.strip())
            else:
                form = "a word, one tab and its tag" if in_columns else "word_TAG"
                origin.report(number, f"{token[:60]} is not a tagged word. Write it as {form}.")
        if not (in_columns and tokens):
            yield number, None
