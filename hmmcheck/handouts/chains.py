"""Chains such as `α₂(C) = 1/2 · 0.23 = 0.115`, picked out of the prose and the maths around them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from hmmcheck.handouts.excerpt import GAP, LINE, Excerpt
from hmmcheck.handouts.wording import ROUGHLY

FRACTIONAL = r"\d*\.\d|\d\{,\}\d|\b0,\d|\d\s*/\s*\d|\\frac\s*\{?\s*\d|\d\s*\\?%|\de-\d|[¼-¾⅐-⅞]"
"""What sets a probability apart from an index or a count."""

_TOKENS = re.compile(
    rf"""(?P<verb>(?:\b(?:is|are|equals|becomes|comes\s+to)\b|:(?=\s))\s*{ROUGHLY}(?=[-−]?\.?\d|\\frac|\\begin))
    |(?P<stop>(?:-\s*|(?<![\d.]))\d[\d.]{{0,4}}[ ]*(?:points?|marks?|pts?)\b
        |=>|<=|>=|!=|->|[<>≤≥≠∝→⇒⟹←•;?!]|[,.:](?!\d)(?<!\.\.)(?!\.)|(?<!\d)[,:]|\s--+\s
        |\\(?:[lg]eq?|neq?|ll|gg|propto|in|sim|[A-Za-z]*arrow|implies|iff|gets|therefore|forall|bullet|land)(?![a-zA-Z]))
    |(?P<equals>:?==?|[≈≃≅])
    |(?P<open>\\begin\{{[a-z]+\}}|\\?[(\[{{]|\\langle|⟨)|(?P<close>\\end\{{[a-z]+\}}|\\?[)\]}}]|\\rangle|⟩)
    |(?P<row>\\\\|{LINE})|(?P<gap>{GAP}|(?<!\\)&)
    |\\[A-Za-z]+|\\.|[_^]\s*[^\W_]+|(?P<word>[^\W\d_]{{2,}})""",
    re.X,
)
_FUNCTIONS = {"max", "min", "log", "ln", "exp", "arg", "argmax", "sum", "sqrt", "inf", "logsumexp", "diag", "Pr"}
_OPERATOR = r"[-+*/⊙]|\\(?:cdot|times|div)(?![a-z])"
_ENDS_OPEN = re.compile(rf"(?:{_OPERATOR})\s*$")
_STARTS_OPEN = re.compile(rf"\s*(?!- ?[\d.]+ [a-z]{{2}})(?:{_OPERATOR})(?!-)")  # unlike a rubric's "-0.5 if missing"
_GLUED = re.compile(r"[_(\[^\d]|\\_|[\s&]*[=≈]")
_NEXT_WORD = re.compile(r" [a-z]+")
_NO_VALUE = re.compile(r"[(\[]\w+(?: [a-z]+)?[)\]]|\\?[^\W\d]+(?:_\w|_\{[^{}]*\})?\([^()]*\)|\\[a-z]+_\S{1,5}")
_NEW_LINK = re.compile(r"[\s&]*[=≈]")
_TAKES_EQUATIONS = re.compile(r"(?:[_^]|(?<![A-Za-z])(?:[Pp]r?|Prob)|max(?:_\S+)?\s*(?:\\?[{(])?)\s*\Z")
_LABEL = re.compile(r"(?<![\w\\])[A-Za-z](?:_\{?\w+\}?)?\s*=\s*\w+\s*(?=&|\\\\)")


class Chain:
    def __init__(self, first: Excerpt, start: int) -> None:
        self.links, self.start, self.end = [first], start, start
        """Its ends are positions in its paragraph."""
        self.in_words = False
        """Whether a verb or a colon stands for its first sign."""


class _Mark(NamedTuple):
    kind: str
    start: int
    end: int


def chains_in(text: Excerpt, names: Container[str]) -> list[Chain]:
    """The chains of a paragraph, and what stands alone between them. A word that is not among `names` parts them."""
    gatherer, start = _Gatherer(), 0
    for mark in [*_marks(text.text, names), _Mark("stop", len(text), len(text))]:
        piece = text[start : mark.start]
        if re.search(r"[^\s&\\]", piece.text):
            if mark.kind in ("row", "gap") and _runs_on(piece.text, text.text, mark.end):
                continue
            gatherer.take_piece(_without_alignment(piece).stripped(), start, mark.start)
        gatherer.take_mark(mark, text.text[mark.start : mark.end] == "&")
        start = mark.end
    return gatherer.chains


class _Gatherer:
    """Joins pieces into chains. A line that starts with a sign carries on the chain above it, in its own column."""

    def __init__(self) -> None:
        self.chains: list[Chain] = []
        self._beside: Chain | None = None
        self._awaiting: Chain | None = None
        self._above: dict[int, Chain] = {}
        self._in_row: dict[int, Chain] = {}
        self._column = self._gaps = 0
        self._has_words = False

    def take_piece(self, piece: Excerpt, start: int, end: int) -> None:
        if self._gaps > 1 and _NO_VALUE.fullmatch(piece.text):  # the sign was followed by a blank to fill in
            self._awaiting = None
        if self._awaiting:
            self._awaiting.links.append(piece)
        else:
            self.chains.append(Chain(piece, start))
        self._beside, self._awaiting = self._awaiting or self.chains[-1], None
        self._beside.end = end

    def take_mark(self, mark: _Mark, is_a_tab: bool) -> None:
        self._column += is_a_tab
        self._gaps = self._gaps + {"gap": not is_a_tab, "row": 2}[mark.kind] if mark.kind in ("gap", "row") else 0
        if is_a_tab and self._beside and self._beside.links[1:] and self._is_under_another_chain():
            self._beside = None
        if mark.kind == "stop":
            self._beside, self._awaiting, self._has_words = None, None, True
        elif mark.kind == "row":
            if self._in_row or self._beside:
                self._above = self._in_row or {0: self._beside or self.chains[-1]}
            elif self._has_words:
                self._above = {column: chain for column, chain in self._above.items() if column}
            self._beside, self._in_row, self._column, self._has_words = None, {}, 0, False
        elif mark.kind == "verb":
            subject = self.chains.pop() if self._beside and len(self._beside.links) == 1 else None
            self._awaiting = subject or Chain(Excerpt(), mark.start)
            self._awaiting.in_words = True
            self.chains.append(self._awaiting)
        elif mark.kind == "equals":
            self._awaiting = self._in_row[self._column] = self._beside or self._carried_on(mark)

    def _is_under_another_chain(self) -> bool:
        """Whether the row above has a different chain in this column than over this row's last sign."""
        above = self._above.get(self._column)
        return bool(self._in_row and above and above is not self._above.get(max(self._in_row)))

    def _carried_on(self, mark: _Mark) -> Chain:
        if self._above and (self._column or not self._has_words):
            return self._above.get(self._column) or self._above[min(self._above)]
        self.chains.append(Chain(Excerpt(), mark.start))
        return self.chains[-1]


def _runs_on(piece: str, text: str, end: int) -> bool:
    """Whether arithmetic goes on past the end of a line, or from one stretch of inline maths into the next."""
    following = re.sub(r"^(?:[\s&]|\\\\|\{\})*", "", text[end : end + 80])
    return bool(_ENDS_OPEN.search(re.sub(r"[&\\\s]+$", "", piece)[-12:]) or _STARTS_OPEN.match(following))


def _without_alignment(piece: Excerpt) -> Excerpt:
    if "&" not in piece.text and "\\\\" not in piece.text:
        return piece
    depth = 0

    def kept(found: re.Match[str]) -> Excerpt | str:
        nonlocal depth
        depth += {"\\begin": 1, "\\end": -1}.get(found[0], 0)
        return piece.group(found) if depth or found[0] not in ("&", "\\\\") else " "

    return piece.sub(r"\\begin|\\end|\\.|&", kept)


def _marks(text: str, names: Container[str]) -> Iterator[_Mark]:
    """What parts one piece from the next. Nothing does so inside the brackets of a formula."""
    tokens = list(_TOKENS.finditer(text))
    closers, equated = _paired(tokens)
    parting: dict[int, str] = {}
    skip_to, is_unclosed = -1, False
    for at, token in enumerate(tokens):
        kind = parting.get(at, token.lastgroup)
        if at <= skip_to or kind is None:
            continue
        if kind == "open" and closers.get(at, at) > at:
            if _is_in_a_formula(token, tokens[at + 1], tokens[closers[at]], at in equated, names):
                skip_to = closers[at]
                continue
            kind = parting[closers[at]] = "row" if "begin" in token[0] else "stop"
        elif kind == "word":
            kind = "stop" if _is_prose(token, names) else None
        elif kind == "open":
            is_unclosed = True
        if kind in ("equals", "verb", "row", "gap") or (kind == "stop" and not (is_unclosed and token[0] == ",")):
            is_unclosed = is_unclosed and kind == "gap"
            yield _Mark(kind, *token.span())


def _paired(tokens: list[re.Match[str]]) -> tuple[dict[int, int], set[int]]:
    """The closer of each opening bracket, and the brackets that hold an equals sign, by position among the tokens."""
    closers, equated = {}, set()
    unclosed: list[int] = []
    for at, token in enumerate(tokens):
        if token.lastgroup == "open":
            unclosed.append(at)
        elif token.lastgroup == "equals" and unclosed:
            equated.add(unclosed[-1])
        elif token[0] == LINE:  # a matrix that was never ended stops where its display does
            while any("begin" in tokens[each][0] for each in unclosed):
                closers[unclosed.pop()] = at - 1
        elif token[0].startswith("\\end") or (token.lastgroup == "row" and _NEW_LINK.match(token.string, token.end())):
            while unclosed and "begin" not in tokens[unclosed[-1]][0]:  # a bracket left open costs only its link
                unclosed.pop()
            if unclosed and token.lastgroup == "close":
                closers[unclosed.pop()] = at
        elif token.lastgroup == "close" and unclosed and "begin" not in tokens[unclosed[-1]][0]:
            closers[unclosed.pop()] = at
    return closers, equated


def _is_in_a_formula(
    opener: re.Match[str], first: re.Match[str], closer: re.Match[str], is_equated: bool, names: Container[str]
) -> bool:
    """Whether a pair of brackets is part of a formula, rather than around an aside or some aligned equations."""
    text, start = opener.string, opener.start()
    if _TAKES_EQUATIONS.search(text, max(0, start - 24), start):
        return True
    if "begin" in opener[0]:
        inside = text[opener.end() : closer.start()]
        return not is_equated or (
            "&" in inside and not re.search("[=≈]", _LABEL.sub("", re.sub(r"\([^()]*\)", "", inside)))
        )
    if opener[0] in "([" and text[start - 1 : start].isalnum():
        return True
    starts_with_words = first.lastgroup == "word" and first.start() <= opener.end() + 1 and _is_prose(first, names)
    is_an_argument = opener[0] == "{" and re.search(r"(?:\\frac|\})\s*\Z", text[max(0, start - 8) : start])
    is_a_name = "|" in text[start : closer.start()] and _NEW_LINK.match(text, closer.end())  # (path | Y_3 = C) =
    return bool(is_an_argument or is_a_name) or not (is_equated or starts_with_words)


def _is_prose(word: re.Match[str], names: Container[str]) -> bool:
    following = _NEXT_WORD.match(word.string, word.end())
    is_named = word[0] in names or word[0] in _FUNCTIONS or (following and word[0] + following[0] in names)
    return not (is_named or _GLUED.match(word.string, word.end()))
