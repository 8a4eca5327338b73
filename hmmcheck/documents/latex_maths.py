"""Reading the LaTeX that instructors write into formulas and equations."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, replace

from hmmcheck.documents import maths as m
from hmmcheck.documents.latex_macros import ALIGNMENTS, CONSTANTS, FACES, IGNORED, MATRICES, NEGATED, ONE, TWO
from hmmcheck.documents.latex_tokens import ProseError, Token, tokens
from hmmcheck.documents.symbols import BRACKETS
from hmmcheck.documents.tree import Equation, Step

__all__ = ["ProseError", "read_display", "read_maths"]

_LINKS = frozenset("=≈≤≥<>≠∝≡≔≜⇒⟹⟺")
_DEEPEST = 40  # well within what every writer can follow
_NEXT_ROW, _NEXT_CELL = "\\\\", "&"


def read_maths(latex: str, line: int = 1) -> m.Math:
    """A formula, given without its dollar signs. Errors count lines from `line`."""
    with _nesting_limit(line):
        return _formula(tokens(latex, line))


def read_display(latex: str, line: int = 1) -> list[Equation]:
    """A display as chains of links, which keep the author's line breaks."""
    with _nesting_limit(line):
        found = tokens(latex, line)
        while len(solid := [t for t in found if not t.text.isspace()]) == 1 and solid[0].text.rstrip("*") in ALIGNMENTS:
            found = list(solid[0].inside)
        chains: list[list[Step]] = []
        for cells in _grid(found):
            spaced = [item for i, cell in enumerate(cells) for item in [m.Space()] * (i > 1) + m.flattened(cell)]
            first, *rest = _steps(spaced)
            continues = chains and (cells[0] == m.row() or first.value == m.row())
            steps = [first, *rest] if first.value != m.row() or not continues else rest
            if continues and steps:
                chains[-1] += [replace(steps[0], new_line=True), *steps[1:]]
            elif not continues:
                chains.append(steps)
        return [Equation(first.value, rest) for first, *rest in chains]


@contextmanager
def _nesting_limit(line: int) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise ProseError("This formula is nested too deeply.", line) from None


def _steps(items: list[m.Math]) -> list[Step]:
    """Cut at each relation, until a gap or a comma shows that a second statement has begun."""
    links: list[tuple[str, list[m.Math]]] = [("", [])]
    chained = True
    for item in items:
        if chained and isinstance(item, m.Operator) and item.text in _LINKS:
            links.append((item.text, []))
        else:
            links[-1][1].append(item)
            chained = chained and not (len(links) > 1 and item in (m.Operator(","), m.Space(1), m.Space(2)))
    return [Step(m.row(*value), relation) for relation, value in links]


def _grid(found: Iterable[Token]) -> list[list[m.Math]]:
    """The cells between & signs, in the rows between double backslashes."""
    rows: list[list[list[Token]]] = [[[]]]
    stream = deque(found)
    while stream:
        token = stream.popleft()
        if token.text == _NEXT_ROW:
            _option(stream)
            rows.append([[]])
        elif token.text == _NEXT_CELL:
            rows[-1].append([])
        else:
            rows[-1][-1].append(token)
    grid = [list(map(_formula, row)) for row in rows]
    return [row for row in grid if row != [m.row()]]


def _option(stream: deque[Token]) -> list[Token]:
    """The tokens of an argument in square brackets, if one comes next."""
    texts = [token.text for token in stream] if stream and stream[0].text == "[" else []
    return [stream.popleft() for _ in range(texts.index("]") + 1)][1:-1] if "]" in texts else []


def _formula(found: Iterable[Token]) -> m.Math:
    """Tokens as a row, with scripts on their bases and brackets paired where they can be."""
    stream = deque(token for token in found if not token.text.isspace())
    items: list[m.Math] = []
    opened: list[tuple[int, str, bool]] = []  # where a bracket is, its sign, and whether it came with \left
    while stream:
        token = stream.popleft()
        if token.text in ("_", "^", "'"):
            script = m.Operator("′") if token.text == "'" else _argument(token, stream)
            items.append(_scripted(items.pop() if items else m.row(), script, below=token.text == "_"))
        elif token.text == "\\left":
            opened.append((len(items), _delimiter(token, stream), True))
            items.append(m.row())
        elif token.text == "\\right":
            while opened and not opened[-1][2]:
                opened.pop()
            start, left, _ = opened.pop() if opened else (-1, "", True)
            items[max(start, 0) :] = [m.Fenced(m.row(*items[start + 1 :]), left, _delimiter(token, stream))]
        elif token.text not in IGNORED:
            item = _item(token, stream)
            sign = item.text if isinstance(item, m.Operator) else ""
            if opened and not opened[-1][2] and sign == BRACKETS[opened[-1][1]]:
                start, left, _ = opened.pop()
                items[start:] = [m.Fenced(m.row(*items[start + 1 :]), left, sign)]
                continue
            opened += [(len(items), sign, False)] * (sign in BRACKETS)
            items += [_whole_number(item, stream)] if item != m.row() or token.kind == "group" else []
    for start, left, sized in reversed(opened):
        if sized:
            items[start:] = [m.Fenced(m.row(*items[start + 1 :]), left, "")]
    formula = m.row(*items)
    if _depth(astuple(formula)) > _DEEPEST:
        raise RecursionError
    return formula


def _depth(fields: object) -> int:
    return 1 + max(map(_depth, fields), default=0) if isinstance(fields, (tuple, list)) else 0


def _whole_number(item: m.Math, stream: deque[Token]) -> m.Math:
    """A digit with the digits and decimal point that follow it."""
    while isinstance(item, m.Number) and stream:
        point = stream[0].text == "." and len(stream) > 1 and stream[1].text.isdecimal()
        if not (point or stream[0].text.isdecimal()):
            break
        item = m.Number(item.text + stream.popleft().text)
    return item


def _scripted(base: m.Math, script: m.Math, below: bool) -> m.Math:
    if isinstance(base, m.Scripts) and not base.stacked and below and not base.below:
        return replace(base, below=script)
    if isinstance(base, m.Scripts) and not base.stacked and not below:
        return replace(base, above=m.row(base.above, script) if base.above else script)
    return m.Scripts(base, script) if below else m.Scripts(base, None, script)


def _next(macro: Token, stream: deque[Token]) -> Token:
    if not stream:
        raise ProseError(f"Something must follow {macro.text} in this formula.", macro.line)
    return stream.popleft()


def _argument(macro: Token, stream: deque[Token]) -> m.Math:
    return _item(_next(macro, stream), stream)


def _delimiter(macro: Token, stream: deque[Token]) -> str:
    sign = _argument(macro, stream)
    if not isinstance(sign, m.Operator) or sign.text not in "()[]{}⟨⟩⌊⌋⌈⌉|‖.<>":
        raise ProseError(f"A bracket or a full stop must follow {macro.text}.", macro.line)
    return {".": "", "<": "⟨", ">": "⟩"}.get(sign.text, sign.text)


def _item(token: Token, stream: deque[Token]) -> m.Math:
    """What a token stands for, with any arguments that it takes from the stream."""
    match token.kind, token.text:
        case "group" | "maths", _:
            return _formula(token.inside)
        case "environment", _:
            return _environment(token)
        case _, text if text in CONSTANTS:
            return CONSTANTS[text]
        case "character", text:
            return m.symbol(text)
        case _, text if text in ONE:
            return ONE[text](_argument(token, stream))
        case _, text if text in TWO:
            return TWO[text](_argument(token, stream), _argument(token, stream))
        case _, text if text in FACES:
            return _words(_next(token, stream), FACES[text], keeps_spaces=not text.startswith("\\math"))
        case _, "\\operatorname" | "\\tag" | "\\label" | "\\hspace" | "\\cline":
            return _worded(token, stream)
        case _, "\\sqrt":
            index, body = _option(stream), _argument(token, stream)
            return m.sup(m.Fenced(body), m.row(1, "/", _formula(index))) if index else m.Root(body)
        case _, "\\not" if (negated := NEGATED.get(_argument(token, stream))) is not None:
            return negated
    raise _unsupported(token)


def _unsupported(token: Token) -> ProseError:
    from difflib import get_close_matches

    known = [*CONSTANTS, *ONE, *TWO, *FACES]
    close = [macro for macro in get_close_matches(token.text[:40], known, 1, 0.8) if macro != token.text]
    advice = f"Did you mean {close[0]}?" if close else "Write it with standard LaTeX macros."
    return ProseError(f"The macro {token.text[:40]} is not supported here. {advice}", token.line)


def _worded(macro: Token, stream: deque[Token]) -> m.Math:
    """A macro whose argument is a word rather than a formula."""
    argument = _next(macro, stream)
    argument = _next(macro, stream) if argument.text == "*" else argument
    if macro.text in ("\\label", "\\cline"):
        return m.row()
    if macro.text == "\\hspace":
        return m.Space(0.9)
    words = _words(argument, m.Name, keeps_spaces=True)
    if macro.text == "\\tag":
        return m.row(m.Space(2), m.Fenced(words))
    return m.Function(words.text) if isinstance(words, m.Name) else words


def _words(argument: Token, face: Callable[[str], m.Math], keeps_spaces: bool) -> m.Math:
    """The argument of \\text or \\mathrm as runs of text, with any maths between them."""
    stream = deque(argument.inside if argument.kind == "group" else [argument])
    if not keeps_spaces and any(token.text in ("_", "^") for token in stream):
        return _formula(stream)
    items: list[m.Math] = []
    run = ""
    while stream:
        token = stream.popleft()
        if token.text.isspace():
            run += " " * (keeps_spaces and not run.endswith(" "))
        elif token.text in ("~", "\\ ", "\\,"):
            run += " "
        elif token.kind == "character":
            run += token.text
        elif token.text[1:] in (*"$%#&_{}", "textless", "textgreater", "textbackslash", "textbar"):
            run += {"less": "<", "greater": ">", "backslash": "\\", "bar": "|"}.get(token.text[5:], token.text[1:])
        elif token.kind != "group" or token.inside:
            inner = _words(token, face, keeps_spaces) if token.kind == "group" else _item(token, stream)
            items += [face(run), inner] if run else [inner]
            run = ""
    return m.row(*items, *([face(run)] if run else []))


def _environment(token: Token) -> m.Math:
    name, inside = token.text.rstrip("*"), list(token.inside)
    if name not in MATRICES and name not in ALIGNMENTS:
        advice = f"Use one of {', '.join([*MATRICES, *ALIGNMENTS])}."
        raise ProseError(f"The environment {token.text[:40]} is not supported. {advice}", token.line)
    if name == "array":
        inside = inside[next((i + 1 for i, columns in enumerate(inside) if columns.kind == "group"), 0) :]
    rows = _grid(inside) or [[m.row()]]
    count = max(map(len, rows))
    left, right = MATRICES.get(name, ("", ""))
    filled = [[*row, *[m.row()] * (count - len(row))] for row in rows]
    return m.Matrix(filled, left=left, right=right, flush_left="matrix" not in name and name != "array")
